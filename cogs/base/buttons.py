"""Routes every button press by its id, so that no button depends on the bot's memory."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from discord import InteractionType
from discord.ext import commands

from bot.league.base.context import LeagueContext
from bot.league.base.loading import NoSuchLeague
from bot.rules.errors import Refusal
from bot.turns import work_for_person
from bot.views.forms import Form
from bot.views.message import BUTTON_PREFIX, Message
from cogs.base import questions
from cogs.base.common import Context, Interaction, actor_of, reply
from cogs.base.errors import answer_error
from cogs.base.invocation import note_league

# Takes the context, and the button's arguments as text.
Handler = Callable[..., Awaitable[Message]]
FormMaker = Callable[[LeagueContext], Awaitable[Form]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}
# For buttons of no league yet, whose league id is 0. They take the interaction, not a context.
SERVER_HANDLERS: dict[str, Handler] = {}
FORMS: dict[str, FormMaker] = {}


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


def form(action: str) -> Callable[[FormMaker], FormMaker]:
    """The action's button opens a form. Its handler gets what was typed, after its arguments."""

    def register(maker: FormMaker) -> FormMaker:
        FORMS[action] = maker
        return maker

    return register


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
            return
        custom_id = interaction.custom_id or ""
        if custom_id.startswith(f"{BUTTON_PREFIX}:"):
            work_for_person(interaction.guild_id)
            try:
                await _press(interaction, *custom_id.rstrip(":").split(":")[1:])
            except Exception as error:
                await answer_error(interaction, error)


async def _press(interaction: Interaction, league_id: str, action: str, *args: str) -> None:
    if interaction.type is InteractionType.modal_submit:
        data: Any = interaction.data
        args += tuple(row["component"]["value"] for row in data["components"])
    elif action in FORMS:  # a form can't follow a deferred answer
        shown = await FORMS[action](await _context(interaction, league_id))
        await interaction.response.send_modal(shown.modal(interaction.custom_id or ""))
        return
    # A private message is replaced by the answer. A public one stays, and the answer is private.
    is_private = bool(interaction.message and interaction.message.flags.ephemeral)
    await interaction.response.defer(ephemeral=True, thinking=not is_private)
    if action in SERVER_HANDLERS:
        await reply(interaction, await SERVER_HANDLERS[action](interaction, *args))
        return
    context = await _context(interaction, league_id)
    if action == "answer":  # the command that is run again makes its own reply
        await questions.answer(context, *args)
        return
    if action not in HANDLERS:
        raise Refusal("That button is out of date. Run the command again.")
    await note_league(interaction, context)
    await reply(interaction, await HANDLERS[action](context, *args))


async def _context(interaction: Interaction, league_id: str) -> Context:
    found = await LeagueContext.on(interaction.client.services, int(league_id))
    if found.league.guild_id != interaction.guild_id:
        raise NoSuchLeague
    return Context(found.services, found.league, actor_of(interaction), interaction=interaction)
