"""What is remembered about a command while it runs."""

from typing import Any, NamedTuple

import discord

from bot.league.base.choosing import leagues_of
from bot.league.base.context import LeagueContext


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
        interaction.client.services.now(),
    )


async def note_league(interaction: discord.Interaction[Any], context: LeagueContext) -> None:
    """In a server with several leagues, the answer or the error will name this one."""
    if len(await leagues_of(context.services, context.league.guild_id)) > 1:
        interaction.extras["league"] = context.league.name
