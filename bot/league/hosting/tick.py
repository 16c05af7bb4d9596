"""Queues the jobs that are due each minute. It only writes rows, so it is safe to repeat."""

import logging
from collections.abc import Collection

from bot.league.base.services import Services
from bot.league.hosting.clock_recovery import recover
from bot.league.posts.scheduling import queue_scheduled_post
from bot.rules.game import DAY
from bot.store import (
    challenges,
    drafts,
    leagues,
    meetings,
    outbox,
    posts,
    proofs,
    queues,
    results,
    roles,
)
from bot.store.database import StoreFault
from bot.store.results import OPEN, State
from bot.turns import Asker, work_for

log = logging.getLogger(__name__)

# Well under Discord's 50 requests a second, at up to five requests a card.
CARDS_READ_PER_SECOND = 8
# Of a league's confirmed cards, only so many are read again for a ❌.
CONFIRMED_CARDS_READ, CONFIRMED_DAYS_READ = 20, 14


async def tick(services: Services, now: int) -> None:
    work_for(Asker(is_scheduled=True))
    await recover(services, now)
    async with services.store.write() as db:
        for result in await results.waiting_longer_than(db, "expire_hours", now):
            await outbox.put_once(db, result.league_id, "expiry", result.game.id, now)
        for result in await results.waiting_longer_than(db, "remind_hours", now):
            if not result.is_reminded:
                await results.update(db, result, is_reminded=True)
                await outbox.put_once(db, result.league_id, "reminder", result.game.id, now)
        await challenges.expire_due(db, now)
        await roles.queue_checks(db, now, now + DAY)
        await meetings.queue_reminders(db, now)
        await drafts.drop_older(db, now - DAY)
        await proofs.drop_old(db, now)
        await queues.drop_old_games(db, now)
        scheduled = await posts.leagues_due(db, now)
    for league_id in scheduled:
        await _queue_post(services, league_id, now)
    async with services.store.read() as db:
        due = await outbox.leagues_due(db, now)
    for league_id in due:
        services.wake(league_id)
    services.forget_idle(now)


async def _queue_post(services: Services, league_id: int, now: int) -> None:
    """A transaction for each league, so that one that fails costs no other its post."""
    try:
        async with services.store.write() as db:
            await queue_scheduled_post(db, league_id, now)
    except StoreFault:
        raise
    except Exception:
        log.exception("Could not queue the scheduled post of league %s", league_id)


async def catch_up(services: Services, guild_ids: Collection[int]) -> None:
    """Queues checks for servers whose events the bot may have missed.

    Reactions made meanwhile sent no event, so every card that takes them is read again. Nor did
    the mending of whatever held a job up, so those are tried again.
    """
    async with services.store.read() as db:
        ours = await leagues.ids_in_guilds(db, guild_ids)
    if not ours:
        return
    now = services.now()
    since = now - CONFIRMED_DAYS_READ * DAY
    async with services.store.read() as db:
        reports = await results.recent_cards_of_many(db, ours, since, CONFIRMED_CARDS_READ)
    async with services.store.write() as db:
        for league_id in ours & await outbox.leagues_held_up(db):
            await outbox.retry_by(db, league_id, now)
        reports += await results.unconfirmed(db, None, *OPEN)
        cards = [each for each in reports if each.card_message_id and each.league_id in ours]
        cards.sort(key=lambda result: (result.state is not State.PENDING, -result.reported_at))
        for place, result in enumerate(cards):
            due_at = now + place // CARDS_READ_PER_SECOND
            await outbox.put(db, result.league_id, "reactions", result.game.id, now, due_at)
        due = await outbox.leagues_due(db, now + len(cards) // CARDS_READ_PER_SECOND)
    for league_id in due:
        services.wake(league_id)
