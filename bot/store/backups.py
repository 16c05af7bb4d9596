"""Copies of the database, made while the bot runs, and the way back to one."""

import glob
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.rules.errors import Refusal
from bot.store.file import check, examine, existing, explaining, sole_use, version_of


def back_up(
    database: Path, reason: str, now: datetime | None = None, folder: Path | None = None
) -> Path:
    """Copies the database, under a name that says when and why."""
    target = _new_name(database, reason, now, folder)
    copy(database, target)
    return target


def back_up_daily(database: Path, keep: int, now: datetime) -> Path | None:
    """Makes today's backup unless there is one. Old ones go only once a new one is sound."""
    if _dailies(database, f"{now:%Y-%m-%d}-??????"):
        return None
    older = _dailies(database, "????-??-??-??????")
    with explaining(f"Can't remove old backups from {folder_of(database)}"):
        for cut_short in _dailies(database, "????-??-??-??????", ".partial*"):
            cut_short.unlink()
        made = back_up(database, "daily", now)
        # One that is dated ahead was made by a wrong clock, and must not outlive the sound ones.
        newest_first = sorted(older, key=lambda each: (each < made, each), reverse=True)
        for each in newest_first[keep - 1 :]:
            each.unlink()
    return made


def copy(source: Path, target: Path) -> None:
    """One committed state, as one checked file, which appears whole or not at all.

    It reads through a connection of its own, so the bot goes on writing meanwhile.
    """
    with explaining(f"Can't copy {source} to {target}"), existing(source) as db:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.partial")
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            # Reading first gives up on a locked file, where the copy would wait for ever.
            db.execute("BEGIN")
            version_of(db, source)
            with closing(sqlite3.connect(partial)) as copied:
                copied.execute("PRAGMA journal_mode = OFF")
                db.backup(copied)
                copied.execute("PRAGMA journal_mode = DELETE")
                examine(copied, source)
            _put_in_place(partial, target)
        finally:
            partial.unlink(missing_ok=True)


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the place where the database that was replaced is kept, if there was one."""
    check(backup)
    with sole_use(database), explaining(f"Can't restore {database}"):
        real = database.resolve()
        if backup.resolve() == real:
            raise Refusal(f"{backup} is the database itself: name a backup to restore.")
        staged = real.with_name(f"{real.name}.restored")
        try:
            copy(backup, staged)
            kept = _set_aside(real, _new_name(database, "replaced")) if real.exists() else None
            # SQLite would apply the old database's log to the new one.
            for suffix in "-wal", "-shm", "-journal":
                Path(f"{real}{suffix}").unlink(missing_ok=True)
            _put_in_place(staged, real)
        finally:
            staged.unlink(missing_ok=True)
    return kept


def _set_aside(database: Path, target: Path) -> Path:
    """Byte for byte, because the database being replaced may be too damaged to read."""
    target.parent.mkdir(exist_ok=True)
    for suffix in "", "-wal":
        if (part := Path(f"{database}{suffix}")).exists():
            _flush(Path(shutil.copy(part, f"{target}{suffix}")))
    # After a crash the newest changes are in the log. This folds them in, to leave one file.
    with suppress(sqlite3.Error), existing(target) as db:
        db.execute("PRAGMA journal_mode = DELETE")
    return target


def _new_name(
    database: Path, reason: str, now: datetime | None = None, folder: Path | None = None
) -> Path:
    folder = folder or folder_of(database)
    stem = f"{database.stem}-{now or datetime.now(UTC):%Y-%m-%d-%H%M%S}-{reason}"
    names = (f"{stem}{number if number > 1 else ''}.db" for number in count(1))
    return next(path for name in names if not os.path.lexists(path := folder / name))


def _dailies(database: Path, when: str, ending: str = "") -> list[Path]:
    return list(folder_of(database).glob(f"{glob.escape(database.stem)}-{when}-daily.db{ending}"))


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def _put_in_place(finished: Path, target: Path) -> None:
    _flush(finished)
    finished.replace(target)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
