"""The one place that sorts errors. Whoever asked always gets a private answer."""

import logging
from contextlib import suppress

import aiohttp
import discord
from discord import InteractionResponseType, app_commands

from bot.league.base.context import NeedsConsent
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.turns import work_for_person
from bot.views.questions import naming_league
from bot.views.text import escape_refusal
from cogs.base import questions
from cogs.base.common import Host, Interaction
from cogs.base.which_league import WhichLeague

log = logging.getLogger(__name__)

# Discord's error codes for an interaction's first answer.
ALREADY_ACKNOWLEDGED, TOO_LATE = 40060, 10062
CUT_OFF = (aiohttp.ClientError, ConnectionError, discord.DiscordServerError, discord.RateLimited)


class Tree(app_commands.CommandTree[Host]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        work_for_person(interaction.guild_id)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await answer_error(interaction, error)


async def answer_error(interaction: Interaction, error: Exception) -> None:
    error = getattr(error, "original", error)
    if isinstance(error, WhichLeague | NeedsConsent) and questions.can_ask(interaction):
        try:
            await questions.ask(interaction, error)
            return
        except Exception as failure:
            error = failure
    words = f"⚠️ {escape_refusal(_explain(error))}"
    words = naming_league(words, interaction.extras.get("league"), words)
    # The answer can't be sent if the interaction has lapsed, and nothing more can be done then.
    with suppress(discord.HTTPException, *CUT_OFF):
        if not interaction.response.is_done():
            await _answer_first(interaction, words)
        elif "invocation" in interaction.extras:  # its question is spent
            await interaction.edit_original_response(content=words, view=None)
        elif interaction.response.type is InteractionResponseType.deferred_message_update:
            await interaction.followup.send(words, ephemeral=True)
        else:
            await interaction.edit_original_response(content=words)


async def _answer_first(interaction: Interaction, words: str) -> None:
    try:
        await interaction.response.send_message(words, ephemeral=True)
    except discord.HTTPException as error:
        if error.code != ALREADY_ACKNOWLEDGED:
            raise
        # The defer got through though its reply did not, and the user sees "thinking…".
        await interaction.followup.send(words, ephemeral=True)


def _explain(error: Exception) -> str:
    match error:
        case Refusal() | StoreFault():
            return str(error)
        case app_commands.TransformerError():
            return f"I can't use {error.value} there. Pick one of this server's from the list."
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has just been updated. Restart Discord and try again."
        case discord.HTTPException(code=code) if code in (ALREADY_ACKNOWLEDGED, TOO_LATE):
            log.warning("A command could not be started: %s", error)
            return "Discord dropped that before I could start, so nothing was done. Try again."
        case _ if isinstance(error, CUT_OFF):
            log.warning("Lost touch with Discord during a command: %s", error)
            return (
                "I lost touch with Discord for a moment. "
                "Check whether it took effect before you try again."
            )
    log.error("A command failed", exc_info=error)
    return (
        "Something went wrong on my side, and it has been logged. "
        "Check whether it took effect before you try again."
    )
