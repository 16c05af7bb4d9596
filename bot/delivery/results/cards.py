"""Posts and edits a result's card, and reads the reactions on it."""

from contextlib import suppress

import aiohttp
import discord

from bot.delivery.context import Blocked, JobContext, edit, nonce_of, send, shows
from bot.delivery.permissions import Channel, is_locked, missing_permissions
from bot.delivery.results.old_cards import digest
from bot.delivery.threads import thread_or_channel
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.results import reactions
from bot.league.site.access import site_link
from bot.queries.meetings import thread_of
from bot.queries.results import match
from bot.queries.results.match import Card
from bot.store import outbox, proofs, results
from bot.store.results import OPEN, Result, State
from bot.views.message import Attachment, Message
from bot.views.results.card import CROSS, TICK, card_message
from bot.views.results.disputes import proof_files


async def sync_card(context: JobContext) -> None:
    card = await match.read_card(context, context.job.subject)
    result = card.match.result
    channel, message_id = await _channel_of(context, result), result.card_message_id
    if not (channel and message_id and await _edit(context, card, channel, message_id)):
        # A card whose sending was cut short may be out there, so it is sent even if cancelled.
        if result.state is State.CANCELLED and message_id:
            return
        thread_id = await thread_of(context, result.game) if result.state in OPEN else None
        channel = await thread_or_channel(context, thread_id)
        message_id = await _post(context, card, channel)
    await _store_digest(context, card)
    if result.state in OPEN and _can_react(channel):
        try:
            for emoji in TICK, CROSS:
                await channel.get_partial_message(message_id).add_reaction(emoji)
        except discord.Forbidden:
            await edit(channel, message_id, card_message(card, with_buttons=True), keeps_files=True)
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
        await _edit(context, card, channel, message_id)
    await _store_digest(context, card)


async def read_missed_first(
    client: discord.Client, services: Services, message_id: int, user_id: int, is_behind: bool
) -> None:
    """Reads a card that may hold a missed ❌, so that this user's new ✅ can't overtake it."""
    async with services.store.read() as db:
        result = await results.of_card(db, message_id)
        if result is None or result.state not in OPEN:
            return
        league_id, number = result.league_id, result.game.id
        if not (is_behind or await outbox.has(db, league_id, "reactions", number)):
            return
    context = await LeagueContext.on(services, league_id)
    job = outbox.Job(0, league_id, "reactions", number, context.now(), context.now(), 0)
    # The ✅ must not be lost to a failure here. The outbox reads the card later in any case.
    with suppress(Blocked, discord.DiscordException, aiohttp.ClientError, OSError):
        await read_reactions(JobContext(**vars(context), client=client, job=job), user_id)


async def read_reactions(context: JobContext, live_tick_of: int | None = None) -> None:
    """Counts an answer that came while the bot was not listening."""
    result = await match.find_result(context, context.job.subject)
    if result is None or not reactions.takes_reactions(result):
        return
    channel = await _channel_of(context, result)
    if not (channel and result.card_message_id):
        return
    if missing_permissions(channel, "read_message_history"):
        return
    with suppress(discord.NotFound):
        message = await channel.fetch_message(result.card_message_id)
        ticks, crosses = await _reactors(message, TICK), await _reactors(message, CROSS)
        ticks = ticks - {live_tick_of} if result.state in OPEN else set()
        if ticks or crosses:  # so that checking every card after a restart loads few leagues
            with_roles = await reactions.organizers_answer(context, result)
            members = {user: await _member(context, user, with_roles) for user in ticks | crosses}
            yes, no = ([members[user] for user in sorted(users)] for users in (ticks, crosses))
            await reactions.count_missed(context, result, yes, no)


def as_member(member: discord.Member) -> Member:
    roles = frozenset(role.id for role in member.roles)
    manages = member.guild_permissions.manage_guild
    return Member(member.id, member.display_name, member.bot, roles, manages)


async def _member(context: JobContext, user_id: int, with_roles: bool) -> Member:
    if with_roles:
        with suppress(discord.NotFound):
            return as_member(await context.guild.fetch_member(user_id))
    return Member(user_id, "")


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
                users |= {user.id async for user in reaction.users(type=kind) if not user.bot}
    return users


async def _post(context: JobContext, card: Card, channel: Channel) -> int:
    result, message = card.match.result, _render(context, card, channel)
    message.attachments = await _proof(context, card)
    # The same for every try, whichever job makes it; new for a card that replaces a deleted one.
    identity = result.league_id, result.game.id, result.reported_at, result.card_message_id
    sent = await send(channel, message, nonce_of(channel.id, *identity))
    services = context.services
    async with services.store.write() as db:
        await results.set_card(db, result, channel.id, sent.id)
        if result.state in OPEN:
            # A reaction made before this moment was on a message that the bot didn't know.
            await outbox.put(db, result.league_id, "reactions", result.game.id, services.now())
        if result.proof_id and sent.attachments:
            await proofs.set_shown(db, result.proof_id, sent.id)
        if result.state is State.PENDING and card.match.needs_organizer:
            await outbox.put(db, result.league_id, "tell-organizers", result.game.id, context.now())
    if not shows(sent, channel, message):
        await edit(channel, sent.id, message)
    return sent.id


async def _edit(context: JobContext, card: Card, channel: Channel, message_id: int) -> bool:
    """The card keeps the image that it has, unless the result has a new one."""
    proof_id, message = card.match.result.proof_id, _render(context, card, channel)
    if proof_id and not missing_permissions(channel, "attach_files"):
        async with context.store.read() as db:
            is_shown = await proofs.is_shown(db, proof_id, message_id)
        message.attachments = [] if is_shown else await _proof(context, card)
    keeps_files = bool(proof_id) and not message.attachments
    is_there = await edit(channel, message_id, message, keeps_files)
    if is_there and proof_id and message.attachments:
        async with context.store.write() as db:
            await proofs.set_shown(db, proof_id, message_id)
    return is_there


async def _proof(context: JobContext, card: Card) -> list[Attachment]:
    result = card.match.result._replace(statements=())
    found = await match.read_proofs(context, result) if result.proof_id else {}
    return proof_files(card.match.info, result, found)


async def _store_digest(context: JobContext, card: Card) -> None:
    shown = digest(card.match)
    async with context.store.write() as db:
        await results.set_card_digest(db, context.job.league_id, card.match.result.game.id, shown)


def _render(context: JobContext, card: Card, channel: Channel) -> Message:
    message, result = card_message(card, with_buttons=not _can_react(channel)), card.match.result
    if result.state is State.CONFIRMED:  # the site shows no other
        page = f"matches/{result.game.id}"
        message.linked_to(site_link(context.services, card.match.info.league, page))
    if result.proof_id and missing_permissions(channel, "attach_files"):
        message.content += "\n⚠️ To show the proof, I need Attach Files in this channel."
    return message


def _can_react(channel: Channel) -> bool:
    return not missing_permissions(channel, "add_reactions", "read_message_history")
