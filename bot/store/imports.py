"""Imports: their previews' files, and what they need to know of the results already there."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store import sql
from bot.store.database import Store
from bot.store.sql import Db


class Import(NamedTuple):
    id: int
    filename: str
    at: int
    timezone: str | None  # None if the file had no dates


class Origin(NamedTuple):
    result_id: int
    state: str
    import_id: int | None


class ReadOnlyStore(Store):
    """Reads the running bot's database from another thread or process."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Db]:
        uri = f"{self.path.absolute().as_uri()}?mode=ro"
        async with aiosqlite.connect(uri, uri=True, isolation_level=None) as db:
            await sql.run(db, "BEGIN")
            yield db


async def published(db: Db, league_id: int) -> dict[int, Import]:
    """Newest first."""
    query = f"""SELECT {", ".join(Import._fields)} FROM imports
                WHERE league_id = ? AND state = 'published' ORDER BY id DESC"""
    return {each[0]: Import(*each) for each in await sql.rows(db, query, league_id)}


async def publish(db: Db, import_id: int, revision: int) -> None:
    await sql.update(
        db, "imports", {"id": import_id}, state="published", published_revision=revision
    )


async def undo(db: Db, import_id: int, revision: int, staying: Mapping[int, int | None]) -> None:
    """`staying` has the players who remain, each with their import from now on, if any."""
    await sql.update(db, "imports", {"id": import_id}, state="undone", undone_revision=revision)
    await sql.run(
        db,
        """UPDATE players SET import_id = kept.value FROM json_each(?) kept
           WHERE players.id = CAST(kept.key AS INTEGER)""",
        json.dumps(staying),
    )


async def keep_file(db: Db, draft_id: int, data: bytes) -> None:
    await sql.insert(db, "import_files", draft_id=draft_id, data=data)


async def file_of(db: Db, draft_id: int, league_id: int, user_id: int) -> tuple[Any, bytes] | None:
    """A draft's payload and its file. The draft stays."""
    found = await sql.row(
        db,
        """SELECT payload, data FROM drafts JOIN import_files ON draft_id = id
           WHERE id = ? AND league_id = ? AND user_id = ?""",
        *(draft_id, league_id, user_id),
    )
    return (json.loads(found[0]), found[1]) if found else None


async def origins(db: Db, league_id: int) -> dict[int, Origin]:
    query = f"SELECT id, state, import_id FROM results WHERE league_id = ? AND {sql.VISIBLE}"
    return {each[0]: Origin(*each) for each in await sql.rows(db, query, league_id)}


async def result_numbers(db: Db, import_id: int) -> list[int]:
    found = await sql.rows(db, "SELECT id FROM results WHERE import_id = ?", import_id)
    return [number for (number,) in found]


async def players_of(db: Db, import_id: int) -> list[int]:
    found = await sql.rows(db, "SELECT id FROM players WHERE import_id = ?", import_id)
    return [player for (player,) in found]


async def import_ids_of(db: Db, first: int, second: int) -> dict[int, int]:
    """By player: the import that they came with, if any."""
    query = "SELECT id, import_id FROM players WHERE id IN (?, ?) AND import_id IS NOT NULL"
    return {row[0]: row[1] for row in await sql.rows(db, query, first, second)}


async def assign_player(db: Db, import_id: int | None, player: int) -> None:
    """Makes a player leave with this import again, unless it has been undone already."""
    query = """UPDATE players SET import_id =
               (SELECT id FROM imports WHERE id = ? AND state = 'published') WHERE id = ?"""
    await sql.run(db, query, import_id, player)


async def players_elsewhere(db: Db, import_id: int) -> list[tuple[int, int | None]]:
    """An import's players who have other results, each with the import of those, if any."""
    found = await sql.rows(
        db,
        f"""SELECT DISTINCT player_id, import_id FROM participants p
            CROSS JOIN results r ON (r.league_id, r.id) = (p.league_id, p.result_id)
            WHERE player_id IN (SELECT id FROM players WHERE import_id = ?1)
            AND import_id IS NOT ?1 AND {sql.VISIBLE}""",
        import_id,
    )
    return [(player, other) for player, other in found]
