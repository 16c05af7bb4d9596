"""The one place that sorts errors. Whoever asked always gets a private answer."""

import logging
from contextlib import suppress

import discord
from discord import InteractionResponseType, app_commands

from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.views.text import clip, escape
from cogs.common import Host, Interaction

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[Host]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await answer_error(interaction, getattr(error, "original", error))


async def answer_error(interaction: Interaction, error: Exception) -> None:
    words = clip(f"⚠️ {escape(_explain(error))}", 2000)
    # The answer can't be sent if the interaction has lapsed, and nothing more can be done then.
    with suppress(discord.HTTPException):
        if not interaction.response.is_done():
            await interaction.response.send_message(words, ephemeral=True)
        elif interaction.response.type is InteractionResponseType.deferred_message_update:
            await interaction.followup.send(words, ephemeral=True)
        else:
            await interaction.edit_original_response(content=words)


def _explain(error: Exception) -> str:
    match error:
        case Refusal() | StoreFault():
            return str(error)
        case app_commands.TransformerError():
            return f"I can't use {error.value} there. Pick one of this server's from the list."
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has just been updated. Restart Discord and try again."
    log.error("A command failed", exc_info=error)
    return (
        "Something went wrong on my side, and it has been logged. "
        "Check whether it took effect before you try again."
    )
