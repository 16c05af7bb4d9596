"""Brings in a whole league from its JSON export."""

from bot.files.archive.reading import is_archive
from bot.league.archives import moving_in
from bot.league.workers import compute
from bot.rules.errors import Refusal
from bot.views.archives import moved_in_message, moving_in_question
from bot.views.message import Message
from cogs.buttons import server_button
from cogs.common import Interaction, actor_of, guild_id_of

__all__ = ["is_archive", "offer_archive"]


async def offer_archive(interaction: Interaction, data: bytes, league: str | None) -> Message:
    """The interaction is deferred. The server need not have a league yet."""
    if interaction.channel_id is None:
        raise Refusal("Import the league in the server channel where results will be reported.")
    place = moving_in.Place(guild_id_of(interaction), interaction.channel_id)
    core, actor = interaction.client.core, actor_of(interaction)
    preview = await moving_in.preview(core, actor, place, data, league)
    return await compute(moving_in_question, preview)


@server_button("move-in")
async def _confirm(interaction: Interaction, league: str, draft: str) -> Message:
    core, actor = interaction.client.core, actor_of(interaction)
    await moving_in.confirm(core, actor, guild_id_of(interaction), int(league), int(draft))
    return moved_in_message(await core.snapshot(int(league)))


@server_button("no-move-in")
async def _cancel(interaction: Interaction, league: str, draft: str) -> Message:
    core, actor = interaction.client.core, actor_of(interaction)
    await moving_in.cancel(core, actor, guild_id_of(interaction), int(league), int(draft))
    return Message("Nothing was imported.")
