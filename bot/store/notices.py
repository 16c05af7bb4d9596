"""Posted messages that ask for an answer, kept so that their buttons can go once it has come."""

from typing import NamedTuple

from bot.store import sql
from bot.store.sql import Db


class Notice(NamedTuple):
    kind: str
    subject: int  # a claim's id if the kind is "claim", or else a match number
    channel_id: int
    message_id: int
    revision: int = 0  # of the league, when the message was last written


_SELECT = f"SELECT {', '.join(Notice._fields)} FROM notices n WHERE league_id = ?1"


async def of_match(db: Db, league_id: int, number: int) -> list[Notice]:
    query = f"{_SELECT} AND subject = ?2 AND kind != 'claim'"
    return [Notice(*each) for each in await sql.rows(db, query, league_id, number)]


async def outdated(db: Db, league_id: int) -> list[Notice]:
    """Those whose claim is settled, or whose match has changed since."""
    query = f"""{_SELECT} AND iif(kind = 'claim',
        NOT EXISTS (SELECT 1 FROM claims WHERE id = n.subject AND state = 'waiting'),
        EXISTS (SELECT 1 FROM results r
                WHERE (r.league_id, r.id) = (?1, n.subject) AND r.revision > n.revision))"""
    return [Notice(*each) for each in await sql.rows(db, query, league_id)]


async def save(db: Db, league_id: int, notice: Notice) -> None:
    query = "INSERT OR REPLACE INTO notices VALUES (?, ?, ?, ?, ?, ?)"
    await sql.run(db, query, league_id, *notice)


async def forget(db: Db, league_id: int, notice: Notice) -> None:
    query = "DELETE FROM notices WHERE league_id = ? AND kind = ? AND subject = ?"
    await sql.run(db, query, league_id, notice.kind, notice.subject)
