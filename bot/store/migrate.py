"""Brings a database file up to the current schema, one numbered script at a time."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.rules.errors import Refusal

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


def migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise Refusal(f"{path} was written by a newer leaguebot. Upgrade to open it.")
        db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            sql = script.read_text(encoding="utf-8")
            db.executescript(f"BEGIN IMMEDIATE;\n{sql}\nPRAGMA user_version = {number};\nCOMMIT;")
