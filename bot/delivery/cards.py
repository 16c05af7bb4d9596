"""Brings a result's card into line with the result, and reads the reactions on it."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.errand import Channel, Errand, edit, missing_permissions, send
from bot.league import answers, lookups
from bot.league.lookups import Card
from bot.league.member import Member
from bot.rules.errors import Refusal
from bot.store import results
from bot.store.results import OPEN, Result, State
from bot.views.card import CROSS, TICK, card_message
from bot.views.message import Message


async def sync_card(errand: Errand) -> None:
    card = await lookups.card(errand.call, errand.job.subject)
    result = card.result
    channel, message_id = None, result.card_message_id
    if result.card_channel_id and await errand.find_channel(result.card_channel_id):
        channel = await errand.channel(result.card_channel_id)
    if not (
        channel and message_id and await edit(channel, message_id, await _render(card, channel))
    ):
        # A card whose sending was cut short may be out there, so it is sent even if cancelled.
        if result.state is State.CANCELLED and message_id:
            return
        channel = await errand.channel(errand.call.league.channel_id)
        message_id = await _post(errand, card, channel)
    if result.state in OPEN and _can_react(channel):
        try:
            for emoji in TICK, CROSS:
                await channel.get_partial_message(message_id).add_reaction(emoji)
        except discord.Forbidden:
            await edit(channel, message_id, card_message(card, with_buttons=True))


async def read_reactions(errand: Errand) -> None:
    """Counts an answer that came while the bot was not listening."""
    result = await _stored(errand)
    if result is None or result.state not in OPEN:
        return
    if not (result.card_channel_id and result.card_message_id):
        return
    channel = await errand.find_channel(result.card_channel_id)
    if channel is None or missing_permissions(channel, "view_channel", "read_message_history"):
        return
    with suppress(discord.NotFound):
        await _count_answer(errand, result, await channel.fetch_message(result.card_message_id))


async def _count_answer(errand: Errand, result: Result, message: discord.Message) -> None:
    ticks, crosses = await _reactors(message, TICK), await _reactors(message, CROSS)
    users = await answers.users_of(errand.call, result)
    if answer := answers.missed_answer(result.state, users, ticks, crosses):
        user_id, is_yes = answer
        call = replace(errand.call, actor=Member(user_id, ""))
        with suppress(Refusal):  # someone else got there first
            await (answers.confirm if is_yes else answers.reject)(call, result.game.id)


async def _reactors(message: discord.Message, emoji: str) -> set[int]:
    users = set()
    for reaction in message.reactions:
        if str(reaction.emoji) == emoji and reaction.count > reaction.me:
            kinds = [discord.ReactionType.normal]
            kinds += [discord.ReactionType.burst] if reaction.burst_count else []
            for kind in kinds:
                users |= {user.id async for user in reaction.users(type=kind)}
    return users


async def _post(errand: Errand, card: Card, channel: Channel) -> int:
    result, message = card.result, await _render(card, channel)
    # The same for every try, whichever job makes it; new for a card that replaces a deleted one.
    identity = f"{result.league_id}:{result.game.id}:{result.reported_at}:{result.card_message_id}"
    sent = await send(channel, message, hashlib.sha256(identity.encode()).hexdigest()[:25])
    async with errand.call.core.store.write() as db:
        await results.set_card(db, result, channel.id, sent.id)
    # Discord answers a repeated nonce with the first message, which may be out of date by now.
    if message.embed and sent.embeds and sent.embeds[0].description != message.embed.description:
        await edit(channel, sent.id, message)
    if sent.reactions and result.state in OPEN:
        await _count_answer(errand, result, sent)
    return sent.id


async def _render(card: Card, channel: Channel) -> Message:
    return await asyncio.to_thread(card_message, card, not _can_react(channel))


def _can_react(channel: Channel) -> bool:
    return not missing_permissions(channel, "add_reactions", "read_message_history")


async def _stored(errand: Errand) -> Result | None:
    async with errand.call.core.store.read() as db:
        return await results.get(db, errand.job.league_id, errand.job.subject)
