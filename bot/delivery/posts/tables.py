"""Posts the league table and standings, and keeps the live ones up to date."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.context import JobContext, can_draw, edit, nonce_of, send
from bot.delivery.permissions import Channel, is_locked, missing_permissions
from bot.league.base.workers import compute
from bot.league.posts.scheduling import live_tables, retire_live_table, stop_live_table
from bot.league.posts.standings import Subject
from bot.league.site.access import site_link
from bot.queries.competitions.series import series_of
from bot.queries.competitions.standings import standings_of
from bot.queries.tables.table import read_table
from bot.rules.errors import Refusal
from bot.store import outbox, posts
from bot.store.posts import LiveTable
from bot.views.competitions.series import series_message
from bot.views.competitions.standings import standings_message
from bot.views.message import Message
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


async def post_standings(context: JobContext) -> None:
    channel = await context.channel(context.league.posts_channel)
    with suppress(Refusal):  # a series can be gone by now
        render = await _renderer(context, context.job.subject)
        message = await compute(render, can_draw=can_draw(channel))
        message.linked_to(_link(context, context.job.subject))
        await send(channel, message, context.job.nonce)


async def _renderer(context: JobContext, key: str) -> Callable[..., Message]:
    """Reads a table, and gives what makes its message. That takes `can_draw`."""
    if key == posts.LEAGUE:
        return partial(table_message, await read_table(context))
    snapshot, subject = await context.snapshot(), Subject.of(key)
    if subject.is_series:
        series = await compute(series_of, snapshot, subject.number)
        return lambda can_draw: series_message(series)
    return partial(standings_message, await compute(standings_of, snapshot, subject.number))


def _link(context: JobContext, key: str) -> str | None:
    """The link to a table's page on the league's site."""
    page = ""
    if key != posts.LEAGUE:
        subject = Subject.of(key)
        page = f"{'series' if subject.is_series else 'competitions'}/{subject.number}"
    return site_link(context.services, context.league, page)


async def sync_live_table(context: JobContext) -> None:
    league_id, subject = context.league.id, context.job.subject or posts.LEAGUE
    live = (await live_tables(context)).get(subject)
    if live is None:
        return
    channel = await context.channel(context.league.posts_channel)
    try:
        render = await _renderer(context, subject)
    except Refusal:  # a series has lost its last night
        async with context.store.write() as db:
            await stop_live_table(db, league_id, subject, context.now())
        return
    words = (await compute(render, can_draw=False)).as_text()
    link = _link(context, subject)
    digest = hashlib.sha256((words + (link or "")).encode()).hexdigest()
    message_id = live.message_id if live.channel_id == channel.id else None
    if message_id and digest == live.digest:
        return
    message = await compute(render, can_draw=can_draw(channel))
    message.linked_to(link)
    message.content = "🔴 Live table: this message keeps itself up to date."
    # Until the edit is known to have worked or failed, what the message shows is unknown.
    async with context.store.write() as db:
        await posts.mark_live_table_stale(db, league_id, subject)
    if not (message_id and await edit(channel, message_id, message)):
        identity = "live", league_id, subject, live.since, channel.id, live.message_id
        sent = await send(channel, message, nonce_of(*identity))
        message_id = sent.id
        # Discord answers a repeated nonce with the first message, which may be out of date.
        await edit(channel, message_id, message)
        if not missing_permissions(channel, "pin_messages"):
            await _try(sent.pin())
    async with context.store.write() as db:
        if live.channel_id != channel.id:
            await retire_live_table(db, league_id, subject, live, context.now())
        # A newer job may be there because the message was deleted a moment ago.
        shown = digest if await outbox.finish(db, context.job) else None
        await posts.set_live_table(
            db, league_id, subject, LiveTable(live.since, channel.id, message_id, shown)
        )
        # Changes until then join this job, which does nothing if there are none.
        now = context.now()
        if shown:
            due_at = now + SECONDS_BETWEEN_EDITS
            await outbox.put(db, league_id, "live-table", context.job.subject, now, due_at)


async def unpin_live_table(context: JobContext) -> None:
    channel_id, message_id, *subject = context.job.subject  # an older database has no subject
    remark = "/standings is." if any(subject) else "/table is."
    await unpin(await context.find_channel(channel_id), message_id, remark)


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
