"""Members' claims to players who have no account."""

from typing import Literal, NamedTuple

from bot.store import sql
from bot.store.sql import Db

State = Literal["offered", "waiting", "approved", "declined", "withdrawn"]


class Claim(NamedTuple):
    id: int
    user_id: int
    user_name: str
    player_id: int | None
    state: State


_SELECT = f"SELECT {', '.join(Claim._fields)} FROM claims WHERE league_id = ?"


async def get(db: Db, league_id: int, claim_id: int) -> Claim | None:
    found = await sql.row(db, f"{_SELECT} AND id = ?", league_id, claim_id)
    return Claim(*found) if found else None


async def of_user(db: Db, league_id: int, user_id: int) -> list[Claim]:
    found = await sql.rows(db, f"{_SELECT} AND user_id = ?", league_id, user_id)
    return [Claim(*each) for each in found]


async def waiting(db: Db, league_id: int) -> list[Claim]:
    found = await sql.rows(db, f"{_SELECT} AND state = 'waiting' ORDER BY id", league_id)
    return [Claim(*each) for each in found]


async def add(db: Db, league_id: int, claim: Claim) -> Claim:
    columns = claim._asdict()
    del columns["id"]
    return claim._replace(id=await sql.insert(db, "claims", league_id=league_id, **columns))


async def update(db: Db, claim: Claim, **columns: object) -> None:
    await sql.update(db, "claims", {"id": claim.id}, **columns)


async def reports_made(db: Db, player: int) -> int:
    found = await sql.value(
        db,
        """SELECT count(*) FROM participants p
           CROSS JOIN results r ON (r.league_id, r.id) = (p.league_id, p.result_id)
           WHERE player_id = ? AND side = 0 AND seat = 0 AND source = 'report'""",
        player,
    )
    return int(found)
