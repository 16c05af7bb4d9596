"""Players. A Discord account is an optional link."""

from typing import NamedTuple

from bot.store import sql
from bot.store.sql import Db


class Player(NamedTuple):
    id: int
    name: str
    user_id: int | None = None
    seen_name: str | None = None
    is_removed: bool = False
    is_name_hidden: bool = False  # on the web site


_SELECT = f"SELECT {', '.join(Player._fields)} FROM players WHERE league_id = ? AND {sql.VISIBLE}"


async def of_league(db: Db, league_id: int) -> dict[int, Player]:
    return {each[0]: Player(*each) for each in await sql.rows(db, _SELECT, league_id)}


async def get(db: Db, league_id: int, player_id: int) -> Player | None:
    found = await sql.row(db, f"{_SELECT} AND id = ?", league_id, player_id)
    return Player(*found) if found else None


async def of_user(db: Db, league_id: int, user_id: int) -> Player | None:
    found = await sql.row(db, f"{_SELECT} AND user_id = ?", league_id, user_id)
    return Player(*found) if found else None


async def removed_accounts(db: Db, league_id: int) -> list[int]:
    query = "SELECT user_id FROM players WHERE league_id = ? AND user_id > 0 AND is_removed"
    return [user_id for (user_id,) in await sql.rows(db, query, league_id)]


async def add(
    db: Db, league_id: int, name: str, user_id: int | None = None, seen_name: str | None = None
) -> Player:
    player_id = await sql.insert(
        db, "players", league_id=league_id, name=name, user_id=user_id, seen_name=seen_name
    )
    return Player(player_id, name, user_id, seen_name)


async def update(db: Db, player_id: int, **columns: object) -> None:
    await sql.update(db, "players", {"id": player_id}, **columns)


async def rename(db: Db, player: Player, name: str, seen_name: str | None) -> None:
    if name != player.name:
        await add_former_name(db, player.id, player.name)
    await update(db, player.id, name=name, seen_name=seen_name)


async def add_former_name(db: Db, player_id: int, name: str) -> int:
    return await sql.insert(db, "former_names", player_id=player_id, name=name)


async def former_names(db: Db, league_id: int) -> list[tuple[str, int]]:
    """Each with the player who had it, oldest first. Someone else may have it by now."""
    found = await sql.rows(
        db,
        f"""SELECT f.name, player_id FROM players p JOIN former_names f ON player_id = p.id
            WHERE league_id = ? AND {sql.VISIBLE} ORDER BY f.id""",
        league_id,
    )
    return [(name, player_id) for name, player_id in found]


async def put(db: Db, league_id: int, player: Player) -> None:
    """Writes a player under their own id. They belong to no import, so undoing one leaves them."""
    if not await sql.update(db, "players", {"id": player.id}, **player._asdict(), import_id=None):
        await sql.insert(db, "players", league_id=league_id, **player._asdict())


async def delete(db: Db, player_id: int) -> None:
    await sql.run(db, "DELETE FROM players WHERE id = ?", player_id)


async def drop_former_names(db: Db, ids: list[int]) -> None:
    await db.executemany("DELETE FROM former_names WHERE id = ?", [(each,) for each in ids])
