"""When tables are posted, and what the bot has already said."""

import json
from datetime import time
from typing import Any, NamedTuple

from bot.rules.schedule import Schedule
from bot.store import sql
from bot.store.sql import Db

# The subject of the league's own live table. Others are like "competition-3" and "series-12".
LEAGUE = ""


class LiveTable(NamedTuple):
    since: int
    channel_id: int | None = None
    message_id: int | None = None
    digest: str | None = None


class PostedTable(NamedTuple):
    id: int
    at: int
    ranks: dict[int, int]


async def schedule(db: Db, league_id: int) -> Schedule | None:
    found = await sql.row(db, "SELECT every, at, day FROM schedules WHERE league_id = ?", league_id)
    return Schedule(found[0], time.fromisoformat(found[1]), found[2]) if found else None


async def set_schedule(db: Db, league_id: int, schedule: Schedule, due_at: int) -> None:
    values = league_id, schedule.every, f"{schedule.at:%H:%M}", schedule.day, due_at
    await sql.run(db, "INSERT OR REPLACE INTO schedules VALUES (?, ?, ?, ?, ?)", *values)


async def clear_schedule(db: Db, league_id: int) -> None:
    await sql.run(db, "DELETE FROM schedules WHERE league_id = ?", league_id)


async def leagues_due(db: Db, now: int) -> list[int]:
    found = await sql.rows(db, "SELECT league_id FROM schedules WHERE due_at <= ?", now)
    return [league_id for (league_id,) in found]


async def live_tables(db: Db, league_id: int) -> dict[str, LiveTable]:
    """By subject, the oldest first."""
    query = """SELECT subject, since, channel_id, message_id, digest FROM live_tables
        WHERE league_id = ? ORDER BY since"""
    return {subject: LiveTable(*rest) for subject, *rest in await sql.rows(db, query, league_id)}


async def live_table(db: Db, league_id: int, subject: str = LEAGUE) -> LiveTable | None:
    return (await live_tables(db, league_id)).get(subject)


async def start_live_table(db: Db, league_id: int, revision: int, subject: str = LEAGUE) -> None:
    query = "INSERT OR IGNORE INTO live_tables (league_id, subject, since) VALUES (?, ?, ?)"
    await sql.run(db, query, league_id, subject, revision)


async def stop_live_table(db: Db, league_id: int, subject: str) -> None:
    query = "DELETE FROM live_tables WHERE league_id = ? AND subject = ?"
    await sql.run(db, query, league_id, subject)


async def mark_live_table_stale(db: Db, league_id: int, subject: str = LEAGUE) -> None:
    await sql.update(db, "live_tables", {"league_id": league_id, "subject": subject}, digest=None)


async def set_live_table(db: Db, league_id: int, subject: str, live: LiveTable) -> None:
    await sql.update(
        db, "live_tables", {"league_id": league_id, "subject": subject}, **live._asdict()
    )


async def live_table_in(db: Db, message_id: int) -> tuple[int, str] | None:
    """The league and the subject of the live table that is in this message."""
    query = "SELECT league_id, subject FROM live_tables WHERE message_id = ?"
    found = await sql.row(db, query, message_id)
    return (found[0], found[1]) if found else None


async def posted_table(
    db: Db, league_id: int, season: int, post_id: int | None = None
) -> PostedTable | None:
    """Without an id, the latest."""
    query = """SELECT id, at, ranks FROM posted_tables
        WHERE league_id = ? AND season = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1"""
    found = await sql.row(db, query, league_id, season, post_id)
    return PostedTable(found[0], found[1], dict(json.loads(found[2]))) if found else None


async def last_posted_id(db: Db, league_id: int) -> int:
    query = "SELECT max(id) FROM posted_tables WHERE league_id = ?"
    return await sql.value(db, query, league_id) or 0


async def add_ranks(db: Db, league_id: int, season: int, at: int, ranks: dict[int, int]) -> None:
    pairs = json.dumps(list(ranks.items()), separators=(",", ":"))
    await sql.insert(db, "posted_tables", league_id=league_id, season=season, at=at, ranks=pairs)


async def announced(db: Db, league_id: int) -> dict[tuple[str, str], Any]:
    query = "SELECT kind, key, value FROM announced WHERE league_id = ?"
    found = await sql.rows(db, query, league_id)
    # As one list: there can be a row for each player, and this runs on the event loop.
    values = json.loads(f"[{','.join(value for _, _, value in found)}]")
    return {(kind, key): value for (kind, key, _), value in zip(found, values, strict=True)}


async def set_announced(db: Db, league_id: int, values: dict[tuple[str, str], Any]) -> None:
    await db.executemany(
        "INSERT OR REPLACE INTO announced VALUES (?, ?, ?, ?)",
        [(league_id, kind, key, json.dumps(value)) for (kind, key), value in values.items()],
    )
