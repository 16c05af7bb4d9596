"""The database as a file on the host: its lock, what it must be, and why it may not open."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from bot.rules.errors import Refusal
from bot.store.sql import VISIBLE

APPLICATION_ID = int.from_bytes(b"leag")  # in the header of every database of ours
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
BUSY_SECONDS = 2


class Contents(NamedTuple):
    leagues: int
    results: int
    last_change: int | None


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """The system drops this lock when its process ends, however it ends."""
    with ExitStack() as held:
        with explaining(f"Can't write to the data folder {path.parent}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0))
            except Timeout:
                raise Refusal(f"Another leaguebot is using {path}: stop that one first.") from None
        yield


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """Turns an error of the disk or of SQLite into one sentence that starts with `failure`."""
    try:
        yield
    except (FileExistsError, NotADirectoryError):
        raise Refusal(f"{failure}: a file is in the way of the folder.") from None
    except OSError as error:
        raise Refusal(f"{failure}: {(error.strerror or str(error)).lower()}.") from None
    except sqlite3.Error as error:
        raise Refusal(f"{failure}: {error}.") from None


@contextmanager
def existing(path: Path) -> Iterator[sqlite3.Connection]:
    """Unlike a plain connection, this never creates the file."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}.")
    uri = f"{path.resolve().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, BUSY_SECONDS, isolation_level=None, uri=True)) as db:
        yield db


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The schema's version, or 0 for an empty file. Refuses what this leaguebot can't open."""
    try:
        (tables,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise _not_ours(path) from None
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise _damaged(path, str(error)) from None
        raise
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if owner != APPLICATION_ID and (owner or tables or version):
        raise _not_ours(path)
    if version > len(MIGRATIONS):
        raise Refusal(f"{path} was written by a newer leaguebot: upgrade to open it.")
    return int(version)


def check(path: Path) -> Contents:
    """Reads every page, and refuses a file that is not a sound leaguebot database."""
    with explaining(f"Can't read {path}"), existing(path) as db:
        db.execute("BEGIN")
        return examine(db, path)


def examine(db: sqlite3.Connection, path: Path) -> Contents:
    if not version_of(db, path):
        raise _not_ours(path)
    try:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise _damaged(path, f"{orphan[0]} refer to missing {orphan[2]}")
        counts = db.execute(
            f"""SELECT (SELECT count(*) FROM leagues),
                (SELECT count(*) FROM results WHERE state = 'confirmed' AND {VISIBLE}),
                (SELECT max(at) FROM audit)"""
        )
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
            raise _damaged(path, str(error)) from None
        raise
    return Contents(*counts.fetchone())


def _not_ours(path: Path) -> Refusal:
    return Refusal(f"{path} is not a leaguebot database.")


def _damaged(path: Path, how: str) -> Refusal:
    return Refusal(f"{path} is damaged ({how}): use a sound backup, with `leaguebot restore`.")
