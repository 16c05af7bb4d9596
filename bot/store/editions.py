"""Editions of competitions, and conduct deductions."""

from fractions import Fraction
from functools import lru_cache

from bot.rules.competitions.edition import Edition
from bot.rules.points.ledger import Deduction
from bot.store import sql
from bot.store.sql import Db, Row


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
    query = "SELECT player_id, amount, reason, at FROM deductions WHERE league_id = ? ORDER BY id"
    return [
        Deduction(player, Fraction(amount), reason, at)
        for player, amount, reason, at in await sql.rows(db, query, league_id)
    ]


async def deduct(db: Db, league_id: int, deduction: Deduction) -> None:
    player, amount, reason, at, *_ = deduction
    columns = {"player_id": player, "amount": str(amount), "reason": reason, "at": at}
    await sql.insert(db, "deductions", league_id=league_id, **columns)


async def drop_latest_deduction(db: Db, player: int) -> None:
    latest = "SELECT max(id) FROM deductions WHERE player_id = ?"
    await sql.run(db, f"DELETE FROM deductions WHERE id = ({latest})", player)


# Every change to a league reads its editions again, and few of them have changed.
@lru_cache(maxsize=512)
def _parse(facts: str) -> Edition:
    return Edition.model_validate_json(facts)
