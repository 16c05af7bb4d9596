"""How much one server stores."""

from bot.store import sql
from bot.store.sql import Db

# The drafts that hold a file or a whole league. An export's belongs to a hidden league, so only
# its payload names the server.
_PREVIEWS = """SELECT d.id, league_id, kind FROM drafts d JOIN leagues l ON l.id = league_id
    WHERE kind IN ('import', 'rules', 'archive')
    AND ? = iif(kind = 'archive', json_extract(payload, '$.place[0]'), guild_id)"""


async def results_of(db: Db, league_id: int) -> int:
    query = f"SELECT count(*) FROM results WHERE league_id = ? AND {sql.VISIBLE}"
    return int(await sql.value(db, query, league_id))


async def drop_previews(db: Db, guild_id: int, keep: int) -> list[int]:
    """Drops all but the newest. Gives the hidden leagues that they were previews of."""
    dropped = await sql.rows(
        db, f"{_PREVIEWS} ORDER BY d.id DESC LIMIT -1 OFFSET ?", guild_id, keep
    )
    await db.executemany("DELETE FROM drafts WHERE id = ?", [each[:1] for each in dropped])
    return [league_id for _, league_id, kind in dropped if kind == "archive"]
