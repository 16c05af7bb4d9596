"""Who has checked in for a competition that is yet to start."""

from collections.abc import Iterable

from bot.store import sql
from bot.store.sql import Db


async def of_edition(db: Db, league_id: int, edition: int) -> set[int]:
    query = "SELECT player_id FROM check_ins WHERE league_id = ? AND edition = ?"
    return {player for (player,) in await sql.rows(db, query, league_id, edition)}


async def add(db: Db, league_id: int, edition: int, players: Iterable[int]) -> None:
    new = set(players) - await of_edition(db, league_id, edition)
    query = "INSERT INTO check_ins (league_id, edition, player_id) VALUES (?, ?, ?)"
    await db.executemany(query, [(league_id, edition, player) for player in sorted(new)])


async def remove(db: Db, league_id: int, edition: int, players: Iterable[int]) -> None:
    query = "DELETE FROM check_ins WHERE league_id = ? AND edition = ? AND player_id = ?"
    await db.executemany(query, [(league_id, edition, player) for player in players])


async def clear(db: Db, league_id: int, edition: int) -> None:
    query = "DELETE FROM check_ins WHERE league_id = ? AND edition = ?"
    await sql.run(db, query, league_id, edition)
