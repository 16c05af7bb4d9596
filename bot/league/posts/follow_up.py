"""What follows a change, or the passing of time: announcements, the live table and roles."""

from collections.abc import Iterator

from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.challenges.timers import advance_ladders
from bot.league.competitions.rolling_titles import lock_due_seeds
from bot.league.competitions.round_news import clock_calls
from bot.league.competitions.rounds import pair_due_rounds
from bot.league.competitions.seeding import due_to_lock
from bot.league.posts.announcements import announce
from bot.rules.calendar import instant, local
from bot.rules.competitions.challenge_ladder.timers import next_due
from bot.rules.game import DAY
from bot.rules.points.ledger import next_expiry
from bot.store import outbox, posts, roles


async def before_change(services: Services, snapshot: Snapshot, is_silent: bool) -> Snapshot:
    """Does what is due before a league changes, and gives the league as it then is."""
    # Seeds that are due lock first, so that nothing done after their time can reach them.
    snapshot = await lock_due_seeds(services, snapshot)
    if is_silent or snapshot.league.is_silent:
        # Announce what came before, so that only the silent change goes unannounced.
        await announce(services, snapshot)
    return snapshot


async def follow_up(services: Services, league_id: int) -> None:
    """Queues announcements, the live table, roles and the next follow-up. Safe to repeat."""
    # Read first, so that a due time that passes while this runs still gets its follow-up.
    now = services.now()
    async with services.change_locks[league_id]:
        snapshot = await lock_due_seeds(services, await services.snapshot(league_id))
        await announce(services, snapshot)
        # After the news, which a silent change keeps quiet. A new round queues its own follow-up.
        snapshot = await pair_due_rounds(services, snapshot)
        snapshot = await advance_ladders(services, snapshot)
        due_at = await compute(_next_due_time, snapshot, now)
        async with services.write(league_id) as db:
            for subject in await posts.live_tables(db, league_id):
                # A queued job keeps its due time, as edits are spaced out.
                await outbox.put_once(db, league_id, "live-table", subject or None, now)
            if await roles.are_in_use(db, league_id):
                # A queued job keeps its due time: Discord refused it, or it is pacing itself.
                await outbox.put_once(db, league_id, "roles", None, now)
            if due_at is not None:
                await outbox.put(db, league_id, "follow-up", "later", now, due_at)


def _next_due_time(snapshot: Snapshot, now: int) -> int | None:
    """When the league next changes by the clock alone, such as at a deadline."""
    times = _due_times(snapshot, now)
    return min((at for at in times if at is not None and at > now), default=None)


def _due_times(snapshot: Snapshot, now: int) -> Iterator[int | None]:
    rules, zone = snapshot.rules, snapshot.zone
    yield from snapshot.season.dates
    if rules.table.hide_after_days:
        yield now + DAY
    if rules.points:
        yield next_expiry(rules.points, snapshot.games, snapshot.facts.deductions, now, zone)
    for title in rules.titles:
        if title.opens:
            latest = title.opens.latest(local(now, zone).date())
            yield instant(latest.replace(year=latest.year + 1), zone)
    yield from due_to_lock(snapshot).values()
    for state in snapshot.competitions.states.values():
        yield from clock_calls(state).values()
        yield next_due(state)
    for edition in snapshot.facts.editions.values():
        for deadline in edition.deadlines:
            yield from (deadline.reminds_at, deadline.at)
