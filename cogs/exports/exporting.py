"""/league export and /league delete."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from bot.delivery.permissions import Channel
from bot.delivery.posts.tables import unpin
from bot.league.base.context import LeagueContext
from bot.league.exports import deleting, exporting
from bot.league.exports.exporting import MOST_BYTES, Format
from bot.league.posts.scheduling import posting
from bot.rules.errors import Refusal
from bot.views.exports import delete_question, deleted_message, export_message
from bot.views.message import Message
from cogs.base.buttons import button
from cogs.base.common import Interaction, begin, reply
from cogs.base.errors import CUT_OFF
from cogs.base.groups import league_group
from cogs.base.options import league_option


@league_group.command(description="Download standings and results, or the whole league")
@app_commands.describe(
    format="csv or xlsx for a spreadsheet; json for the whole league",
    season="Only this season, in a spreadsheet",
)
@league_option
async def export(
    interaction: Interaction,
    format: Format = "xlsx",
    season: app_commands.Range[int, 1, 10_000] | None = None,
    league: str | None = None,
) -> None:
    context = await begin(interaction, league)
    _require_files(interaction, context)
    made = await exporting.export(context, format, season)
    await reply(interaction, await _within_limit(interaction, export_message(context.league, made)))


@league_group.command(description="Delete a league; asks first, and hands over an export")
@league_option
async def delete(interaction: Interaction, league: str | None = None) -> None:
    context = await begin(interaction, league)
    await reply(interaction, await _question(interaction, context))


@button("delete")
async def _delete(interaction: Interaction, context: LeagueContext, revision: str) -> Message:
    # The answer replaces the question and its file, so it has to carry the file too.
    _require_files(interaction, context)
    made = await exporting.checked_export(context)
    _, live = await posting(context)
    if not await deleting.delete(context, int(revision)):
        return await _question(interaction, context, is_renewed=True)
    # The league's outbox has gone with it, so this has one try.
    if live and live.channel_id and live.message_id:
        channel = interaction.client.get_channel(live.channel_id)
        with suppress(*CUT_OFF):
            if isinstance(channel, Channel):
                await unpin(channel, live.message_id, "Its league has been deleted.")
    return await _within_limit(interaction, deleted_message(context.league, made))


async def _question(
    interaction: Interaction, context: LeagueContext, is_renewed: bool = False
) -> Message:
    _require_files(interaction, context)
    made = await exporting.checked_export(context)
    return await _within_limit(
        interaction, delete_question(await context.snapshot(), made, is_renewed)
    )


def _require_files(interaction: Interaction, context: LeagueContext) -> None:
    context.require_organizer()
    if not interaction.app_permissions.attach_files:
        raise Refusal("I can't hand over an export here. Give me Attach Files in this channel.")


async def _within_limit(interaction: Interaction, message: Message) -> Message:
    """Files that are too much for one message follow it, one by one."""
    if sum(len(each.data) for each in message.attachments) <= MOST_BYTES:
        return message
    await reply(interaction, Message("Sending the export…"))
    for file in message.files():
        await interaction.followup.send(file=file, ephemeral=True)
    return replace(message, attachments=[])
