"""The few values that belong to the bot rather than to a league."""

from bot.store import sql
from bot.store.sql import Db


async def get(db: Db, key: str) -> str | None:
    found: str | None = await sql.value(db, "SELECT value FROM meta WHERE key = ?", key)
    return found


async def put(db: Db, key: str, value: str) -> None:
    await sql.run(db, "INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
