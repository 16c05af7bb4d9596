"""Brings in a whole league from its JSON export."""

from bot.files.exports.reading import is_archive
from bot.league.base.workers import compute
from bot.league.exports import moving_in
from bot.queries.exports import moving_in_page
from bot.rules.errors import Refusal
from bot.views.exports import moved_in_message, moving_in_question
from bot.views.message import Message
from cogs.base.buttons import server_button
from cogs.base.common import Interaction, actor_of, guild_id_of

__all__ = ["is_archive", "offer_archive"]


async def offer_archive(interaction: Interaction, data: bytes, league: str | None) -> Message:
    """The interaction is deferred. The server need not have a league yet."""
    if interaction.channel_id is None:
        raise Refusal("Import the league in the server channel where results will be reported.")
    place = moving_in.Place(guild_id_of(interaction), interaction.channel_id)
    services, actor = interaction.client.services, actor_of(interaction)
    preview = await moving_in.preview(services, actor, place, data, league)
    return moving_in_question(await compute(moving_in_page, preview))


@server_button("move-in")
async def _confirm(interaction: Interaction, league: str, draft: str) -> Message:
    services, actor = interaction.client.services, actor_of(interaction)
    await moving_in.confirm(services, actor, guild_id_of(interaction), int(league), int(draft))
    snapshot = await services.snapshot(int(league))
    return moved_in_message(snapshot.league, len(snapshot.games))


@server_button("no-move-in")
async def _cancel(interaction: Interaction, league: str, draft: str) -> Message:
    services, actor = interaction.client.services, actor_of(interaction)
    await moving_in.cancel(services, actor, guild_id_of(interaction), int(league), int(draft))
    return Message("Nothing was imported.")
