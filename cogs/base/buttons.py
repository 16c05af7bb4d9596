"""Routes every button press by its id, so that no button depends on the bot's memory."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague
from bot.rules.errors import Refusal
from bot.turns import work_for_person
from bot.views.message import BUTTON_PREFIX, Message
from cogs.base import questions
from cogs.base.common import Context, Interaction, actor_of, reply
from cogs.base.errors import answer_error
from cogs.base.invocation import note_league

# Takes the context, and the button's arguments as text.
Handler = Callable[..., Awaitable[Message]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}
# For buttons of no league yet, whose league id is 0. They take the interaction, not a context.
SERVER_HANDLERS: dict[str, Handler] = {}


def button(action: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        HANDLERS[action] = handler
        return handler

    return register


def server_button(action: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        SERVER_HANDLERS[action] = handler
        return handler

    return register


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        custom_id = interaction.custom_id or ""
        if custom_id.startswith(f"{BUTTON_PREFIX}:"):
            work_for_person(interaction.guild_id)
            try:
                await _press(interaction, *custom_id.rstrip(":").split(":")[1:])
            except Exception as error:
                await answer_error(interaction, error)


async def _press(interaction: Interaction, league_id: str, action: str, *args: str) -> None:
    # A private message is replaced by the answer. A public one stays, and the answer is private.
    is_private = bool(interaction.message and interaction.message.flags.ephemeral)
    await interaction.response.defer(ephemeral=True, thinking=not is_private)
    if action in SERVER_HANDLERS:
        await reply(interaction, await SERVER_HANDLERS[action](interaction, *args))
        return
    found = await LeagueContext.on(interaction.client.services, int(league_id))
    context = Context(found.services, found.league, actor_of(interaction), interaction=interaction)
    if context.league.guild_id != interaction.guild_id:
        raise NoSuchLeague
    if action == "answer":  # the command that is run again makes its own reply
        await questions.answer(context, *args)
        return
    if action not in HANDLERS:
        raise Refusal("That button is out of date. Run the command again.")
    await note_league(interaction, context)
    await reply(interaction, await HANDLERS[action](context, *args))
