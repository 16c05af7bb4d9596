"""/league export and /league delete."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from discord.app_commands import Range

from bot.delivery.permissions import Channel
from bot.delivery.posts.tables import unpin
from bot.league.exports import deleting, exporting
from bot.league.exports.competitions import export_competition
from bot.league.exports.exporting import MOST_BYTES, Format
from bot.league.posts.scheduling import live_tables
from bot.queries.base import league_info
from bot.rules.errors import Refusal
from bot.views.exports import delete_question, deleted_message, export_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.commands import command
from cogs.base.common import Context, Interaction, reply
from cogs.base.errors import CUT_OFF
from cogs.base.groups import league_group
from cogs.competitions.options import standings_option


@command("Download standings and results, or the whole league", league_group)
async def export(
    context: Context,
    format: Annotated[
        Format | None, "csv or xlsx for a spreadsheet; json for the whole league"
    ] = None,
    season: Annotated[Range[int, 1, 10_000] | None, "Only this season, in a spreadsheet"] = None,
    competition: Annotated[
        str | None, standings_option("Only this competition, or series", only_if_given=True)
    ] = None,
) -> Message:
    _require_files(context)
    if competition is None:
        made = await exporting.export(context, format or "xlsx", season)
    else:
        made = await export_competition(context, competition, format or "csv", season)
    return await _within_limit(context.interaction, export_message(context.league, made))


@command("Delete a league; asks first, and hands over an export", league_group)
async def delete(context: Context) -> Message:
    return await _question(context)


@button("delete")
async def _delete(context: Context, revision: str) -> Message:
    # The answer replaces the question and its file, so it has to carry the file too.
    _require_files(context)
    made = await exporting.checked_export(context)
    pinned = await live_tables(context)
    if not await deleting.delete(context, int(revision)):
        return await _question(context, is_renewed=True)
    # The league's outbox has gone with it, so this has one try.
    for live in pinned.values():
        channel = context.interaction.client.get_channel(live.channel_id or 0)
        with suppress(*CUT_OFF):
            if isinstance(channel, Channel) and live.message_id:
                await unpin(channel, live.message_id, "Its league has been deleted.")
    return await _within_limit(context.interaction, deleted_message(context.league, made))


async def _question(context: Context, is_renewed: bool = False) -> Message:
    _require_files(context)
    made = await exporting.checked_export(context)
    return await _within_limit(
        context.interaction, delete_question(await league_info(context), made, is_renewed)
    )


def _require_files(context: Context) -> None:
    context.require_organizer()
    if not context.interaction.app_permissions.attach_files:
        raise Refusal("I can't hand over an export here. Give me Attach Files in this channel.")


async def _within_limit(interaction: Interaction, message: Message) -> Message:
    """Files that are too much for one message follow it, one by one."""
    if sum(len(each.data) for each in message.attachments) <= MOST_BYTES:
        return message
    await reply(interaction, Message("Sending the export…"))
    for file in message.files():
        await interaction.followup.send(file=file, ephemeral=True)
    return replace(message, attachments=[])
