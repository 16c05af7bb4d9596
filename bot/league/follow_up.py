"""What follows a change, or the passing of time: announcements, the live table and roles."""

from bot.league.announcements import announce
from bot.league.competitions.runs import lock_due_seeds
from bot.league.core import Core
from bot.league.timetable import next_time_to_look
from bot.league.workers import compute
from bot.store import outbox, posts, roles


async def follow_up(core: Core, league_id: int) -> None:
    """Doing this twice is harmless."""
    # Read first: a moment that passes while this runs must still be one to come back for.
    now = core.now()
    async with core.change_locks[league_id]:
        snapshot = await lock_due_seeds(core, await core.snapshot(league_id))
        await announce(core, snapshot)
        due_at = await compute(next_time_to_look, snapshot, now)
        async with core.write(league_id) as db:
            if await posts.live_table(db, league_id):
                # One that waits keeps waiting, as edits are spaced out.
                await outbox.put_once(db, league_id, "live-table", None, now)
            if await roles.are_in_use(db, league_id):
                # One that waits keeps waiting: Discord has refused it, or it is pacing itself.
                await outbox.put_once(db, league_id, "roles", None, now)
            if due_at is not None:
                await outbox.put(db, league_id, "follow-up", "later", now, due_at)
