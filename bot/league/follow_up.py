"""What follows a change, or the passing of time: announcements and the live table."""

from bot.league.announcements import announce
from bot.league.core import Core
from bot.league.snapshot import Snapshot
from bot.rules.game import DAY
from bot.store import outbox, posts


async def follow_up(core: Core, league_id: int) -> None:
    """Doing this twice is harmless."""
    # Read first: a moment that passes while this runs must still be one to come back for.
    now = core.now()
    async with core.change_locks[league_id]:
        snapshot = await core.snapshot(league_id)
        await announce(core, snapshot)
        async with core.write(league_id) as db:
            if await posts.live_table(db, league_id):
                await outbox.put(db, league_id, "live-table", None, now)
            if (due_at := _next_time_to_look(snapshot, now)) is not None:
                await outbox.put(db, league_id, "follow-up", "later", now, due_at)


def _next_time_to_look(snapshot: Snapshot, now: int) -> int | None:
    """When the league next changes with nobody touching it."""
    times = [snapshot.season.dates.ends]
    if snapshot.rules.table.hide_after_days:
        times.append(now + DAY)
    return min((time for time in times if time is not None and time > now), default=None)
