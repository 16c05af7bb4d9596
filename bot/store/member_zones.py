"""Members' own time zones. One that is given in a league holds in all of its server's."""

from bot.store import sql
from bot.store.leagues import League
from bot.store.sql import Db

_IN_SERVER = "league_id IN (SELECT id FROM leagues WHERE guild_id = ?1)"


async def get(db: Db, league: League, user_id: int) -> str | None:
    query = f"""SELECT timezone FROM member_zones WHERE {_IN_SERVER} AND user_id = ?2
                ORDER BY league_id LIMIT 1"""
    found: str | None = await sql.value(db, query, league.guild_id, user_id)
    return found


async def put(db: Db, league: League, user_id: int, timezone: str) -> None:
    query = f"UPDATE member_zones SET timezone = ?3 WHERE {_IN_SERVER} AND user_id = ?2"
    await sql.run(db, query, league.guild_id, user_id, timezone)
    query = "INSERT OR IGNORE INTO member_zones VALUES (?, ?, ?)"
    await sql.run(db, query, league.id, user_id, timezone)
