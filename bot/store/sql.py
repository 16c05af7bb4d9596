"""Short forms of the statements that every table needs. Only values ever come from users."""

from collections.abc import Sequence
from typing import Any

import aiosqlite

Db = aiosqlite.Connection
Row = Sequence[Any]

# The rows of a table that has an import_id, less those of an import that is not published.
VISIBLE = "(import_id IS NULL OR import_id IN (SELECT id FROM imports WHERE state = 'published'))"


def json_items(count: int) -> str:
    """The items of each array in `json_each`, as columns."""
    return ", ".join(f"json_extract(value, '$[{index}]')" for index in range(count))


async def rows(db: Db, sql: str, *values: object) -> list[Row]:
    return list(await db.execute_fetchall(sql, values))


async def row(db: Db, sql: str, *values: object) -> Row | None:
    return next(iter(await rows(db, sql, *values)), None)


async def value(db: Db, sql: str, *values: object) -> Any:
    found = await row(db, sql, *values)
    return found[0] if found else None


async def run(db: Db, sql: str, *values: object) -> None:
    await db.execute_fetchall(sql, values)


async def insert(db: Db, table: str, **columns: object) -> int:
    """Gives the new row's id, in a table that has row ids."""
    marks = ", ".join("?" * len(columns))
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
    inserted = await db.execute_insert(sql, tuple(columns.values()))
    assert inserted is not None
    return int(inserted[0])


async def update(db: Db, table: str, where: dict[str, object], **columns: object) -> bool:
    """Says whether any row matched."""
    changes = ", ".join(f"{column} = ?" for column in columns)
    conditions = " AND ".join(f"{column} = ?" for column in where)
    sql = f"UPDATE {table} SET {changes} WHERE {conditions} RETURNING 1"
    return bool(await rows(db, sql, *columns.values(), *where.values()))
