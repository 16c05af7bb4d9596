"""Ratings set by organizers."""

from typing import Literal, NamedTuple

from bot.rules.game import Adjustment
from bot.store import sql
from bot.store.sql import Db

Kind = Literal["start", "provisional", "realignment"]


class SetRating(NamedTuple):
    player_id: int
    kind: Kind
    rating: float
    holds_at: int
    holds_after: int
    set_at: int
    revision: int
    merit: str | None = None
    merit_at: int | None = None
    import_id: int | None = None
    deviation: float | None = None  # None keeps the one that the player has

    @property
    def adjustment(self) -> Adjustment:
        moment = self.holds_at, self.holds_after
        return Adjustment(moment, self.player_id, self.rating, self.deviation)


_SELECT = f"SELECT {', '.join(SetRating._fields)} FROM adjustments WHERE league_id = ?"


async def of_league(db: Db, league_id: int) -> list[SetRating]:
    """In the order they were set."""
    found = await sql.rows(db, f"{_SELECT} AND {sql.VISIBLE} ORDER BY id", league_id)
    return [SetRating(*each) for each in found]


async def of_import(db: Db, league_id: int, import_id: int) -> list[SetRating]:
    found = await sql.rows(db, f"{_SELECT} AND import_id = ? ORDER BY id", league_id, import_id)
    return [SetRating(*each) for each in found]


async def add(db: Db, league_id: int, rating: SetRating) -> None:
    await sql.insert(db, "adjustments", league_id=league_id, **rating._asdict())
