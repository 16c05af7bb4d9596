"""The rosters of named teams, and invitations to them."""

from bot.rules.rosters import Membership
from bot.store import sql
from bot.store.sql import Db

_SELECT = f"SELECT {', '.join(Membership._fields)} FROM memberships WHERE league_id = ?"


async def of_league(db: Db, league_id: int) -> list[Membership]:
    return [Membership(*each) for each in await sql.rows(db, _SELECT, league_id)]


async def of_user(db: Db, league_id: int, user_id: int) -> list[Membership]:
    found = await sql.rows(db, f"{_SELECT} AND user_id = ?", league_id, user_id)
    return [Membership(*each) for each in found]


async def add(db: Db, league_id: int, new: Membership) -> Membership:
    """Stores a membership, and gives it back with its id."""
    columns = new._asdict() | {"id": None, "league_id": league_id}
    return new._replace(id=await sql.insert(db, "memberships", **columns))


async def update(db: Db, membership_id: int, **columns: object) -> None:
    await sql.update(db, "memberships", {"id": membership_id}, **columns)


async def rename(db: Db, league_id: int, user_id: int, seen_name: str) -> None:
    where: dict[str, object] = {"league_id": league_id, "user_id": user_id}
    await sql.update(db, "memberships", where, seen_name=seen_name)


async def delete(db: Db, *gone: Membership) -> None:
    await db.executemany("DELETE FROM memberships WHERE id = ?", [(each.id,) for each in gone])
