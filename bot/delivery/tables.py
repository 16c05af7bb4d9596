"""Posts the table, and keeps the live one up to date."""

import asyncio
import hashlib
from contextlib import suppress

import discord

from bot.delivery.errand import Errand, can_draw, edit, missing_permissions, send
from bot.league import tables
from bot.league.posts import posting
from bot.store import outbox, posts
from bot.store.posts import LiveTable
from bot.views.table import table_message


async def post_table(errand: Errand) -> None:
    call = errand.call
    channel = await errand.channel(call.league.posts_channel)
    table = await tables.table(call)
    message = await asyncio.to_thread(table_message, table, can_draw=can_draw(channel))
    await send(channel, message, errand.job.nonce)
    # Together, or a second try would show no movement.
    async with call.core.store.write() as db:
        await posts.add_ranks(db, call.league.id, table.season, table.at, table.ranks)
        await outbox.finish(db, errand.job)


async def sync_live_table(errand: Errand) -> None:
    call = errand.call
    _, live = await posting(call)
    if live is None:
        return
    channel = await errand.channel(call.league.posts_channel)
    table = await tables.table(call)
    words = (await asyncio.to_thread(table_message, table, can_draw=False)).as_text()
    digest = hashlib.sha256(words.encode()).hexdigest()
    message_id = live.message_id if live.channel_id == channel.id else None
    # Discord limits edits to old messages, so none is spent on a table that has not changed.
    if message_id and digest == live.digest:
        return
    message = await asyncio.to_thread(table_message, table, can_draw=can_draw(channel))
    message.content = "🔴 Live table: this message keeps itself up to date."
    if not (message_id and await edit(channel, message_id, message)):
        identity = f"live:{call.league.id}:{live.since}:{channel.id}:{live.message_id}"
        sent = await send(channel, message, hashlib.sha256(identity.encode()).hexdigest()[:25])
        message_id = sent.id
        # Discord answers a repeated nonce with the first message, which may be out of date.
        await edit(channel, message_id, message)
        if not missing_permissions(channel, "pin_messages"):
            with suppress(discord.HTTPException):  # the channel may have no pins left
                await sent.pin()
    async with call.core.store.write() as db:
        await posts.set_live_table(
            db, call.league.id, LiveTable(live.since, channel.id, message_id, digest)
        )
