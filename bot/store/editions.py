"""Editions of competitions, and deductions of points."""

from fractions import Fraction
from functools import lru_cache

from bot.rules.competitions.edition import Edition
from bot.rules.points.ledger import Deduction
from bot.store import sql
from bot.store.sql import Db, Row

_DEDUCTION = "player_id, amount, reason, at, season, edition"


async def of_league(db: Db, league_id: int) -> dict[int, Edition]:
    return parsed(await rows_of(db, league_id))


async def rows_of(db: Db, league_id: int) -> list[Row]:
    """Raw, so that the caller can parse them away from the event loop."""
    query = "SELECT id, facts FROM editions WHERE league_id = ? ORDER BY id"
    return await sql.rows(db, query, league_id)


def parsed(rows: list[Row]) -> dict[int, Edition]:
    return {number: _parse(facts) for number, facts in rows}


async def save(db: Db, league_id: int, edition: Edition) -> None:
    query = "INSERT OR REPLACE INTO editions VALUES (?, ?, ?)"
    await sql.run(db, query, league_id, edition.id, edition.model_dump_json())


async def deductions(db: Db, league_id: int) -> list[Deduction]:
    query = f"SELECT {_DEDUCTION} FROM deductions WHERE league_id = ? ORDER BY id"
    found = await sql.rows(db, query, league_id)
    return [Deduction(player, Fraction(amount), *rest) for player, amount, *rest in found]


async def deduct(db: Db, league_id: int, deduction: Deduction) -> None:
    query = f"INSERT INTO deductions (league_id, {_DEDUCTION}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    await sql.run(db, query, league_id, deduction.player, str(deduction.amount), *deduction[2:])


async def drop_deduction(db: Db, league_id: int, index: int) -> None:
    """`index` is its position in the league's `deductions`."""
    wanted = "SELECT id FROM deductions WHERE league_id = ? ORDER BY id LIMIT 1 OFFSET ?"
    await sql.run(db, f"DELETE FROM deductions WHERE id = ({wanted})", league_id, index)


# Every change to a league reads its editions again, and few of them have changed.
@lru_cache(maxsize=512)
def _parse(facts: str) -> Edition:
    return Edition.model_validate_json(facts)
