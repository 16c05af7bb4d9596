"""Changes that wait for their author to press a button."""

import json
from typing import Any

from bot.rules.errors import Refusal
from bot.store import sql
from bot.store.sql import Db

LAPSED = "That question has been answered or has lapsed. Run the command again."
_WHERE = "WHERE id = ? AND league_id = ? AND user_id = ? AND kind = ?"


async def add(db: Db, league_id: int, user_id: int, kind: str, at: int, payload: object) -> int:
    text = json.dumps(payload)
    return await sql.insert(
        db, "drafts", league_id=league_id, user_id=user_id, kind=kind, at=at, payload=text
    )


async def peek(db: Db, draft_id: int, league_id: int, user_id: int, kind: str) -> Any:
    """None if it has been answered or has lapsed."""
    query = f"SELECT payload FROM drafts {_WHERE}"
    return json.loads(await sql.value(db, query, draft_id, league_id, user_id, kind) or "null")


async def take(db: Db, draft_id: int, league_id: int, user_id: int, kind: str) -> Any:
    """A draft can be taken once, so a double tap does its work once."""
    query = f"DELETE FROM drafts {_WHERE} RETURNING payload"
    payload = await sql.value(db, query, draft_id, league_id, user_id, kind)
    if payload is None:
        raise Refusal(LAPSED)
    return json.loads(payload)


async def drop(db: Db, draft_id: int, league_id: int, user_id: int) -> None:
    query = "DELETE FROM drafts WHERE id = ? AND league_id = ? AND user_id = ?"
    await sql.run(db, query, draft_id, league_id, user_id)


async def drop_older(db: Db, than: int) -> None:
    await sql.run(db, "DELETE FROM drafts WHERE at < ?", than)
