"""Posts and edits a result's card, and reads the reactions on it."""

from contextlib import suppress

import discord

from bot.delivery.context import JobContext, edit, nonce_of, send, shows
from bot.delivery.permissions import Channel, is_locked, missing_permissions
from bot.delivery.results.old_cards import digest
from bot.league.results import reactions
from bot.queries.results import match
from bot.queries.results.match import Card
from bot.store import outbox, results
from bot.store.results import OPEN, Result, State
from bot.views.message import Message
from bot.views.results.card import CROSS, TICK, card_message


async def sync_card(context: JobContext) -> None:
    card = await match.read_card(context, context.job.subject)
    result = card.match.result
    channel, message_id = await _channel_of(context, result), result.card_message_id
    if not (channel and message_id and await edit(channel, message_id, _render(card, channel))):
        # A card whose sending was cut short may be out there, so it is sent even if cancelled.
        if result.state is State.CANCELLED and message_id:
            return
        channel = await context.channel(context.league.channel_id)
        message_id = await _post(context, card, channel)
    await _store_digest(context, card)
    if result.state in OPEN and _can_react(channel):
        try:
            for emoji in TICK, CROSS:
                await channel.get_partial_message(message_id).add_reaction(emoji)
        except discord.Forbidden:
            await edit(channel, message_id, card_message(card, with_buttons=True))
        except discord.NotFound:
            pass  # deleted just now; /pending still offers the report


async def refresh_card(context: JobContext) -> None:
    """Only the figures are out of date, so a card that has been deleted is not posted again."""
    card = await match.read_card(context, context.job.subject)
    channel, message_id = (
        await _channel_of(context, card.match.result),
        card.match.result.card_message_id,
    )
    if channel and message_id and not is_locked(channel):
        await edit(channel, message_id, _render(card, channel))
    await _store_digest(context, card)


async def read_reactions(context: JobContext) -> None:
    """Counts an answer that came while the bot was not listening."""
    result = await match.find_result(context, context.job.subject)
    if result is None or result.state not in OPEN:
        return
    channel = await _channel_of(context, result)
    if not (channel and result.card_message_id):
        return
    if missing_permissions(channel, "read_message_history"):
        return
    with suppress(discord.NotFound):
        message = await channel.fetch_message(result.card_message_id)
        ticks, crosses = await _reactors(message, TICK), await _reactors(message, CROSS)
        await reactions.count_missed(context, result, ticks, crosses)


async def _channel_of(context: JobContext, result: Result) -> Channel | None:
    """Where the card is, if the bot can still see it. Editing needs no more than that."""
    channel = await context.find_channel(result.card_channel_id) if result.card_channel_id else None
    return channel if channel and not missing_permissions(channel, "view_channel") else None


async def _reactors(message: discord.Message, emoji: str) -> set[int]:
    users = set()
    for reaction in message.reactions:
        if str(reaction.emoji) == emoji and reaction.count > reaction.me:
            kinds = [discord.ReactionType.normal]
            kinds += [discord.ReactionType.burst] if reaction.burst_count else []
            for kind in kinds:
                users |= {user.id async for user in reaction.users(type=kind)}
    return users


async def _post(context: JobContext, card: Card, channel: Channel) -> int:
    result, message = card.match.result, _render(card, channel)
    # The same for every try, whichever job makes it; new for a card that replaces a deleted one.
    identity = result.league_id, result.game.id, result.reported_at, result.card_message_id
    sent = await send(channel, message, nonce_of(channel.id, *identity))
    services = context.services
    async with services.store.write() as db:
        await results.set_card(db, result, channel.id, sent.id)
        if result.state in OPEN:
            # A reaction made before this moment was on a message that the bot didn't know.
            await outbox.put(db, result.league_id, "reactions", result.game.id, services.now())
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
    return sent.id


async def _store_digest(context: JobContext, card: Card) -> None:
    shown = digest(card.match)
    async with context.store.write() as db:
        await results.set_card_digest(db, context.job.league_id, card.match.result.game.id, shown)


def _render(card: Card, channel: Channel) -> Message:
    return card_message(card, with_buttons=not _can_react(channel))


def _can_react(channel: Channel) -> bool:
    return not missing_permissions(channel, "add_reactions", "read_message_history")
