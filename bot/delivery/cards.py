"""Brings a result's card into line with the result, and reads the reactions on it."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.errand import Errand, edit, nonce_of, send, shows
from bot.delivery.old_cards import digest
from bot.delivery.permissions import Channel, is_locked, missing_permissions
from bot.league import answers, lookups
from bot.league.lookups import Card
from bot.league.member import Member
from bot.league.workers import compute
from bot.rules.errors import Refusal
from bot.store import cards, outbox, results
from bot.store.results import OPEN, Result, State
from bot.views.card import CROSS, TICK, card_message
from bot.views.message import Message


async def sync_card(errand: Errand) -> None:
    card = await lookups.card(errand.call, errand.job.subject)
    result = card.result
    channel, message_id = await _channel_of(errand, result), result.card_message_id
    if not (
        channel and message_id and await edit(channel, message_id, await _render(card, channel))
    ):
        # A card whose sending was cut short may be out there, so it is sent even if cancelled.
        if result.state is State.CANCELLED and message_id:
            return
        channel = await errand.channel(errand.call.league.channel_id)
        message_id = await _post(errand, card, channel)
    await _note_shown(errand, card)
    if result.state in OPEN and _can_react(channel):
        try:
            for emoji in TICK, CROSS:
                await channel.get_partial_message(message_id).add_reaction(emoji)
        except discord.Forbidden:
            await edit(channel, message_id, card_message(card, with_buttons=True))
        except discord.NotFound:
            pass  # deleted just now; /pending still offers the report


async def refresh_card(errand: Errand) -> None:
    """Only the figures are out of date, so a card that has been deleted is not posted again."""
    card = await lookups.card(errand.call, errand.job.subject)
    channel, message_id = await _channel_of(errand, card.result), card.result.card_message_id
    if channel and message_id and not is_locked(channel):
        await edit(channel, message_id, await _render(card, channel))
    await _note_shown(errand, card)


async def read_reactions(errand: Errand) -> None:
    """Counts an answer that came while the bot was not listening."""
    result = await _stored(errand)
    if result is None or result.state not in OPEN:
        return
    channel = await _channel_of(errand, result)
    if not (channel and result.card_message_id):
        return
    if missing_permissions(channel, "read_message_history"):
        return
    with suppress(discord.NotFound):
        await _count_answer(errand, result, await channel.fetch_message(result.card_message_id))


async def _channel_of(errand: Errand, result: Result) -> Channel | None:
    """Where the card is, if the bot can still see it. Editing needs no more than that."""
    channel = await errand.find_channel(result.card_channel_id) if result.card_channel_id else None
    return channel if channel and not missing_permissions(channel, "view_channel") else None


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
    identity = result.league_id, result.game.id, result.reported_at, result.card_message_id
    sent = await send(channel, message, nonce_of(channel.id, *identity))
    core = errand.call.core
    async with core.store.write() as db:
        await results.set_card(db, result, channel.id, sent.id)
        if result.state in OPEN:
            # A reaction made before this moment was on a message that the bot didn't know.
            await outbox.put(db, result.league_id, "reactions", result.game.id, core.now())
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
    return sent.id


async def _note_shown(errand: Errand, card: Card) -> None:
    shown = await compute(digest, card.snapshot, card.result)
    async with errand.call.core.store.write() as db:
        await cards.set_digest(db, errand.job.league_id, card.result.game.id, shown)


async def _render(card: Card, channel: Channel) -> Message:
    return await compute(card_message, card, not _can_react(channel))


def _can_react(channel: Channel) -> bool:
    return not missing_permissions(channel, "add_reactions", "read_message_history")


async def _stored(errand: Errand) -> Result | None:
    async with errand.call.core.store.read() as db:
        return await results.get(db, errand.job.league_id, errand.job.subject)
