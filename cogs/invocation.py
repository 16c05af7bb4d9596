"""What is remembered about a command while it runs."""

from typing import Any, NamedTuple

import discord

from bot.league.call import Call
from bot.league.choosing import leagues_of


class Invocation(NamedTuple):
    """A command as it was typed. It can be stored, and run again after a question."""

    data: dict[str, Any]  # as Discord sent it
    options: dict[str, Any]  # members and the like are ids
    at: int
    is_sure: bool = False


def invocation_of(interaction: discord.Interaction[Any]) -> Invocation:
    earlier: Invocation | None = interaction.extras.get("invocation")
    return earlier or Invocation(
        dict(interaction.data or {}),
        {name: getattr(value, "id", value) for name, value in interaction.namespace},
        interaction.client.core.now(),
    )


async def note_league(interaction: discord.Interaction[Any], call: Call) -> None:
    """In a server with several leagues, the answer or the error will name this one."""
    if len(await leagues_of(call.core, call.league.guild_id)) > 1:
        interaction.extras["league"] = call.league.name
