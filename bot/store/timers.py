"""Finds and repairs what was dated wrongly while the host's clock was ahead."""

from bot.store import sql
from bot.store.exports import HIDDEN
from bot.store.sql import Db


async def latest_change(db: Db, by: int) -> int:
    """The time of the latest change to any league, leaving out those after `by`."""
    query = """SELECT max(at) FROM leagues CROSS JOIN audit
               ON (audit.league_id, audit.revision) = (leagues.id, leagues.revision)
               WHERE guild_id != ? AND at <= ?"""
    return await sql.value(db, query, HIDDEN, by) or 0


async def wind_back(db: Db, now: int) -> None:
    """Has jobs, reminders and previews wait no longer than they were meant to."""
    for statement in (
        "DELETE FROM outbox WHERE created_at > ?1 AND kind IN ('reminder', 'expiry')",
        "UPDATE outbox SET due_at = ?1 + max(0, due_at - created_at) WHERE created_at > ?1",
        "UPDATE outbox SET due_at = min(due_at, ?1) WHERE attempts > 0",
        """UPDATE meetings SET remind_at = agreed_for - 3600
           WHERE remind_at IS NULL AND agreed_for - 3600 > ?1""",
        "UPDATE drafts SET at = ?1 WHERE at > ?1",
        """UPDATE results SET is_reminded = 0
           WHERE state != 'confirmed' AND state = 'pending' AND is_reminded AND ?1 <
           reported_at + 3600 * (SELECT remind_hours FROM leagues WHERE id = league_id)""",
    ):
        await sql.run(db, statement, now)


async def schedules_due(db: Db) -> dict[int, int]:
    return {row[0]: row[1] for row in await sql.rows(db, "SELECT league_id, due_at FROM schedules")}


async def shown_leagues(db: Db) -> list[int]:
    found = await sql.rows(db, "SELECT id FROM leagues WHERE guild_id != ?", HIDDEN)
    return [league_id for (league_id,) in found]


async def expired_early(db: Db, league_id: int, now: int) -> list[int]:
    """The reports that the bot gave up on, or confirmed by itself, and that still have time."""
    found = await sql.rows(
        db,
        """SELECT r.id FROM audit a CROSS JOIN results r USING (league_id, revision)
           WHERE league_id = ?1 AND action = 'no answer' AND at > ?2 AND reported_at <= ?2
           AND ?2 < reported_at + 3600 * (SELECT expire_hours FROM leagues WHERE id = ?1)""",
        league_id,
        now,
    )
    return [number for (number,) in found]


async def locked_early(db: Db, league_id: int, now: int) -> list[int]:
    """The runs of nonstop titles that started by themselves at a time that is yet to come."""
    found = await sql.rows(
        db,
        """SELECT id FROM editions WHERE league_id = ?1
           AND json_extract(facts, '$.follows.confirmed_at') <= ?2
           AND json_extract(facts, '$.started_at') > ?2""",
        league_id,
        now,
    )
    return [number for (number,) in found]


async def forget_draw(db: Db, league_id: int, edition: int) -> None:
    """So that it is announced when it is made again, even if it comes out the same."""
    query = """DELETE FROM announced WHERE league_id = ?1 AND kind IN ('draw', 'next')
               AND (key = ?2 OR key LIKE ?2 || ':%')"""
    await sql.run(db, query, league_id, str(edition))
