"""Posts the table, and keeps the live one up to date."""

import hashlib
from collections.abc import Awaitable

import discord

from bot.delivery.context import JobContext, can_draw, edit, nonce_of, send
from bot.delivery.permissions import Channel, is_locked, missing_permissions
from bot.league.base.workers import compute
from bot.league.posts.scheduling import posting, retire_live_table
from bot.league.site.access import site_link
from bot.queries.tables.table import read_table
from bot.store import outbox, posts
from bot.store.posts import LiveTable
from bot.views.tables.table import table_message

# Discord rations edits to messages that are over an hour old. Times are whole seconds, so it
# takes 31 to be sure that 30 have passed.
SECONDS_BETWEEN_EDITS = 31


async def post_table(context: JobContext) -> None:
    channel = await context.channel(context.league.posts_channel)
    table = await read_table(context)
    message = await compute(table_message, table, can_draw=can_draw(channel))
    message.linked_to(site_link(context.services, table.info.league))
    await send(channel, message, context.job.nonce)
    # Together, or a second try would show no movement.
    async with context.store.write() as db:
        await posts.add_ranks(db, context.league.id, table.season, table.at, table.ranks)
        await outbox.finish(db, context.job)
    context.services.changed(context.league.id)  # the site's arrows now count from this post


async def sync_live_table(context: JobContext) -> None:
    league_id = context.league.id
    _, live = await posting(context)
    if live is None:
        return
    channel = await context.channel(context.league.posts_channel)
    table = await read_table(context)
    words = (await compute(table_message, table, can_draw=False)).as_text()
    link = site_link(context.services, table.info.league)
    digest = hashlib.sha256((words + (link or "")).encode()).hexdigest()
    message_id = live.message_id if live.channel_id == channel.id else None
    if message_id and digest == live.digest:
        return
    message = await compute(table_message, table, can_draw=can_draw(channel))
    message.linked_to(link)
    message.content = "🔴 Live table: this message keeps itself up to date."
    # Until the edit is known to have worked or failed, what the message shows is unknown.
    async with context.store.write() as db:
        await posts.mark_live_table_stale(db, league_id)
    if not (message_id and await edit(channel, message_id, message)):
        identity = "live", league_id, live.since, channel.id, live.message_id
        sent = await send(channel, message, nonce_of(*identity))
        message_id = sent.id
        # Discord answers a repeated nonce with the first message, which may be out of date.
        await edit(channel, message_id, message)
        if not missing_permissions(channel, "pin_messages"):
            await _try(sent.pin())
    async with context.store.write() as db:
        if live.channel_id != channel.id:
            await retire_live_table(db, league_id, live, context.now())
        # A newer job may be there because the message was deleted a moment ago.
        shown = digest if await outbox.finish(db, context.job) else None
        await posts.set_live_table(
            db, league_id, LiveTable(live.since, channel.id, message_id, shown)
        )
        # Changes until then join this job, which does nothing if there are none.
        now = context.now()
        if shown:
            await outbox.put(db, league_id, "live-table", None, now, now + SECONDS_BETWEEN_EDITS)


async def unpin_live_table(context: JobContext) -> None:
    channel_id, message_id = context.job.subject
    await unpin(await context.find_channel(channel_id), message_id, "/table is.")


async def unpin(channel: Channel | None, message_id: int, remark: str) -> None:
    if channel is None or is_locked(channel) or missing_permissions(channel, "view_channel"):
        return
    message = channel.get_partial_message(message_id)
    await _try(message.edit(content=f"This table is no longer kept up to date. {remark}"))
    if not missing_permissions(channel, "pin_messages"):
        await _try(message.unpin())


async def _try(request: Awaitable[object]) -> None:
    try:
        await request
    except discord.HTTPException as error:
        # A deleted message, or a channel with no pins left, is no reason to retry. An outage is.
        if error.status >= 500:
            raise
