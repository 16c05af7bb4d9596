"""Keeps the message of each queue and of each of its games up to date."""

from contextlib import suppress

import discord

from bot.delivery.context import Blocked, JobContext, edit, nonce_of, send, shows
from bot.delivery.permissions import Channel, missing_permissions
from bot.league.queue import lobby, playing
from bot.queries.queue import queue_page
from bot.rules.queue.games import WAITS_FOR_PRESS
from bot.store import queues
from bot.store.queues import Post, Stored
from bot.views.message import Message
from bot.views.queue.games import game_message
from bot.views.queue.waiting import queue_message

TOO_MANY_EDITS = 30046  # to messages that are over an hour old
LATE_SECONDS = 10


async def sync_queue(context: JobContext) -> None:
    page = await queue_page(context)
    for queue in page.lobby.queues:
        if queue.id == context.job.subject:
            await _sync(context, queue, queue_message(page, queue))


async def sync_game(context: JobContext) -> None:
    await playing.make_sides(context, context.job.subject)
    page = await queue_page(context, game_id=context.job.subject)
    for game in page.lobby.games:
        if game.id == context.job.subject:
            has_pinged = await _sync(context, game, game_message(page, game))
            is_late = context.now() > game.since + LATE_SECONDS
            if has_pinged and is_late and game.phase in WAITS_FOR_PRESS:
                await playing.restart_clock(context, game.id)


async def do_what_is_due(context: JobContext) -> None:
    listening_since = context.services.listening_since.get(context.league.guild_id)
    if listening_since is None:
        raise Blocked("I was cut off from this server.")
    await lobby.do_what_is_due(context, listening_since)


async def _sync(context: JobContext, item: Stored, message: Message) -> bool:
    """Edits the message. One that must ping again is replaced, as is a live one that is gone.

    Says whether it sent a new one.
    """
    async with context.store.read() as db:
        post = await queues.post_of(db, item)
    old = await context.find_channel(post.channel_id) if post.channel_id else None
    if old and missing_permissions(old, "view_channel"):
        old = None
    # A post that is still owed may have been sent just before a crash, so it is never skipped.
    has_moved = item.is_live and post.channel_id != context.league.channel_id
    if post.posted == item.post and not has_moved:
        is_there = old and post.message_id and await _edit(old, post.message_id, message)
        if is_there or not item.is_live:
            return False
    channel = await context.channel(context.league.channel_id)
    # The same until the new message is stored, whatever changes meanwhile.
    identity = context.job.kind, context.league.created_at, item.id, channel.id, post.message_id
    sent = await send(channel, message, nonce_of(*identity))
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
    if old and post.message_id:
        with suppress(discord.NotFound, discord.Forbidden):
            await old.get_partial_message(post.message_id).delete()
    async with context.store.write() as db:
        await queues.set_post(db, item, Post(channel.id, sent.id, item.post))
    return True


async def _edit(channel: Channel, message_id: int, message: Message) -> bool:
    try:
        return await edit(channel, message_id, message)
    except discord.HTTPException as error:
        if error.code != TOO_MANY_EDITS:
            raise
        return False
