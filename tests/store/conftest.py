import sqlite3
from contextlib import closing

import pytest

from bot.store.migrate import migrate


class Database:
    def __init__(self, path):
        self.path = path

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, values).fetchall()

    def note(self, key):
        self.sql("INSERT INTO meta VALUES (?, '')", key)

    def notes(self):
        return [key for (key,) in self.sql("SELECT key FROM meta ORDER BY 1")]

    def backups(self):
        return [Database(path) for path in sorted(self.path.parent.glob("backups/*"))]


@pytest.fixture
def database(tmp_path, monkeypatch):
    """At the default place under the working directory, holding the note "first"."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LEAGUEBOT_DATABASE", raising=False)
    database = Database(tmp_path / "data" / "league.db")
    migrate(database.path)
    database.note("first")
    return database
