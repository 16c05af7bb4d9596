"""The database file, its connections and its transactions."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.store.file import BUSY_SECONDS
from bot.store.migrate import migrate
from bot.store.sql import Db
from bot.turns import Turns

log = logging.getLogger(__name__)

# A server gets only some of them, so that loading its large leagues holds up no other.
READERS, READERS_PER_SERVER = 6, 2

_writing_tasks: set[asyncio.Task[object] | None] = set()

_FAULTS = {
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked the bot's database",
    sqlite3.SQLITE_READONLY: "the bot's database is read-only",
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "the bot can't open its database",
    sqlite3.SQLITE_CORRUPT: "the bot's database is damaged",
}


class StoreFault(Exception):
    """The database can't be used just now. Users are told why; unlike a Refusal, it may pass."""


def is_writing() -> bool:
    """Whether this task holds the database's only writer."""
    return asyncio.current_task() in _writing_tasks


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[Db] = []
        self._readers: list[Db] = []
        self._read_turns = Turns(READERS, per_server=READERS_PER_SERVER)
        # One connection is one transaction: without turns, another task's commit
        # would save this one's half-done write.
        self._write_turns = Turns(1)

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        self._writer = await self._connect()
        await self._writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        for _ in range(READERS):
            self._readers.append(await self._connect())

    async def close(self) -> None:
        async with self._write_turns.take():
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Db]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        async with self._write_turns.take():
            _writing_tasks.add(task := asyncio.current_task())
            try:
                with _explaining_faults():
                    async with _transaction(self._writer, "BEGIN IMMEDIATE"):
                        yield self._writer
            finally:
                _writing_tasks.discard(task)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Db]:
        """A view of one committed state."""
        async with self._read_turns.take():
            reader = self._readers.pop()
            try:
                with _explaining_faults():
                    async with _transaction(reader, "BEGIN"):
                        yield reader
            finally:
                self._readers.append(reader)

    async def _connect(self) -> Db:
        db = await aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connections.append(db)
        return db


@asynccontextmanager
async def _transaction(db: Db, begin: str) -> AsyncIterator[None]:
    try:
        await db.execute_fetchall(begin)
        yield
        await db.commit()
    except BaseException:
        # A cancelled statement still runs, and would leave its transaction open.
        await asyncio.shield(db.rollback())
        raise


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        log.error("The database refused a change: %s", error)
        raise StoreFault(
            f"Nothing was saved, because {cause}. Tell whoever hosts the bot, then try again."
        ) from error
