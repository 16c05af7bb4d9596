"""What the bot still has to do in Discord. A row is rendered when it is sent."""

import json
from typing import Any, NamedTuple

from bot.store import sql
from bot.store.sql import Db


class Job(NamedTuple):
    id: int
    league_id: int
    kind: str
    subject: Any
    created_at: int
    due_at: int
    attempts: int

    @property
    def nonce(self) -> str:
        return f"{self.created_at}-{self.id}"


# Among jobs that are due, the lowest number goes first. Any other kind is 0: news, notices and
# the like, which people wait for.
PRIORITIES = {
    "card": -1,
    "fixture-threads": 1,
    "live-table": 1,
    "retire-live-table": 1,
    "roles": 1,
    "standings": 1,
    "table": 1,
    "old-card": 2,
    "check-roles": 2,
    "tidy-imports": 2,
    "purge": 2,
}

_INTO = "INTO outbox (league_id, kind, subject, created_at, due_at) VALUES (?, ?, ?, ?, ?)"


async def put(
    db: Db, league_id: int, kind: str, subject: object, now: int, due_at: int | None = None
) -> None:
    """Replaces the same job with one of a new id, so that one under way can't cancel it."""
    values = league_id, kind, json.dumps(subject), now, now if due_at is None else due_at
    await sql.run(db, f"INSERT OR REPLACE {_INTO}", *values)


async def put_once(db: Db, league_id: int, kind: str, subject: object, now: int) -> None:
    """Leaves the same job as it is, with its nonce and its place in the retries."""
    await sql.run(db, f"INSERT OR IGNORE {_INTO}", league_id, kind, json.dumps(subject), now, now)


async def has(db: Db, league_id: int, kind: str, subject: object) -> bool:
    query = "SELECT 1 FROM outbox WHERE league_id = ? AND kind = ? AND subject = ?"
    return bool(await sql.row(db, query, league_id, kind, json.dumps(subject)))


async def next_job(db: Db, league_id: int, now: int) -> Job | None:
    """The most urgent job that is due, or else the one due soonest.

    News waits for earlier news of the same subject, so that the last word is the true one.
    """
    found = await sql.row(
        db,
        f"""SELECT {", ".join(Job._fields)} FROM outbox WHERE id IN (
                SELECT min(id) FROM outbox WHERE league_id = ?
                GROUP BY iif(kind = 'announcement', json_extract(subject, '$[0]', '$[1]'), id)
            )
            ORDER BY max(due_at, ?), coalesce(json_extract(?, '$."' || kind || '"'), 0), id
            LIMIT 1""",
        league_id,
        now,
        json.dumps(PRIORITIES),
    )
    return Job(*found)._replace(subject=json.loads(found[3])) if found else None


async def finish(db: Db, job: Job) -> bool:
    """Says whether the job was still there, rather than replaced by a newer one."""
    return bool(await sql.rows(db, "DELETE FROM outbox WHERE id = ? RETURNING 1", job.id))


async def postpone(db: Db, job: Job, due_at: int, problem: str) -> None:
    await sql.update(
        db, "outbox", {"id": job.id}, due_at=due_at, attempts=job.attempts + 1, problem=problem
    )


async def retry_by(db: Db, league_id: int, time: int) -> None:
    query = "UPDATE outbox SET due_at = min(due_at, ?) WHERE league_id = ? AND problem IS NOT NULL"
    await sql.run(db, query, time, league_id)


async def problems(db: Db, league_id: int) -> dict[str, int]:
    """What holds jobs up, and how many."""
    query = "SELECT problem, count(*) FROM outbox WHERE league_id = ? AND problem IS NOT NULL"
    return {row[0]: row[1] for row in await sql.rows(db, f"{query} GROUP BY 1", league_id)}


async def leagues_held_up(db: Db) -> set[int]:
    found = await sql.rows(db, "SELECT league_id FROM outbox WHERE problem IS NOT NULL")
    return {league_id for (league_id,) in found}


async def leagues_due(db: Db, by: int) -> list[int]:
    found = await sql.rows(db, "SELECT DISTINCT league_id FROM outbox WHERE due_at <= ?", by)
    return [league_id for (league_id,) in found]
