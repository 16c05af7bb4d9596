import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.audit import text_params
from bot.rules.errors import Refusal
from bot.store import backups, file
from bot.store.migrate import migrate
from tests.store.conftest import Database
from tests.store.sample import FOLDER

CURRENT = len(file.MIGRATIONS)
GOOD = "ALTER TABLE meta ADD COLUMN colour TEXT DEFAULT 'red'; -- and no line end"


@pytest.fixture
def release(tmp_path):
    """Adds made-up migrations."""

    def add(*scripts):
        for number, script in enumerate(scripts):
            file.MIGRATIONS.append(path := tmp_path / f"{number}.sql")
            path.write_text(script)

    yield add
    del file.MIGRATIONS[CURRENT:]


def test_an_upgrade_keeps_the_data_and_a_backup_of_the_old_version(database, release):
    migrate(database.path)
    assert database.backups() == []
    release(GOOD)
    migrate(database.path)
    migrate(database.path)
    assert database.sql("SELECT key, colour FROM meta") == [("first", "red")]
    assert database.sql("PRAGMA user_version") == [(CURRENT + 1,)]
    (backup,) = database.backups()
    assert backup.sql("PRAGMA user_version") == [(CURRENT,)]

    backups.restore(backup.path, database.path)
    migrate(database.path)
    assert database.sql("SELECT key, colour FROM meta") == [("first", "red")]


@pytest.mark.parametrize(
    "bad", ["DELETE FROM meta; DROP TABLE nonesuch;", "INSERT INTO dismissals VALUES (7, 7);"]
)
def test_an_upgrade_that_fails_halfway_changes_nothing(database, release, bad):
    release(GOOD, bad)
    with pytest.raises(Refusal, match="so it was left as it was"):
        migrate(database.path)
    assert database.sql("SELECT * FROM meta") == [("first", "")]
    assert database.sql("PRAGMA user_version") == [(CURRENT,)]


KILLED_AT = """
import os, pathlib, signal, sqlite3, sys
from bot.store.migrate import migrate

def connect(*args, real=sqlite3.connect, **options):
    db = real(*args, **options)
    db.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
    db.set_trace_callback(lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL))
    return db

sqlite3.connect = connect
migrate(pathlib.Path(sys.argv[1]))
"""


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


@pytest.mark.parametrize("statement", ["INSERT INTO participants", "PRAGMA user_version ="])
def test_a_killed_upgrade_leaves_the_old_database_and_its_backup(tmp_path, statement):
    path = Path(shutil.copy(FOLDER / "1.db", tmp_path))
    before = dump(path)
    command = [sys.executable, "-c", KILLED_AT, path, statement]
    assert subprocess.run(command, cwd=FOLDER.parents[2]).returncode == -signal.SIGKILL
    assert Path(f"{path}-wal").stat().st_size
    (backup,) = tmp_path.glob("backups/*")
    assert dump(path) == before == dump(backup)
    contents = file.check(path)
    migrate(path)
    assert dump(path)[0] == (CURRENT,) and file.check(path) == contents


@pytest.mark.parametrize("sample", ["1.db", "1-in-use.db"])
def test_the_upgrade_reads_old_log_lines_as_an_import_does(tmp_path, sample):
    path = Path(shutil.copy(FOLDER / sample, tmp_path))
    old = Database(path).sql("SELECT action, detail FROM audit")
    migrate(path)
    new = Database(path).sql("SELECT params FROM audit")
    assert [json.loads(params) for (params,) in new] == [text_params(*line) for line in old]


def test_there_is_no_upgrade_without_a_backup(database, release):
    release(GOOD)
    database.path.with_name("backups").write_text("in the way")
    with pytest.raises(Refusal, match="a file is in the way"):
        migrate(database.path)
    assert database.sql("PRAGMA user_version") == [(CURRENT,)]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda db: db.sql("PRAGMA user_version = 999"), "was written by a newer leaguebot"),
        (lambda db: db.sql("PRAGMA application_id = 0"), "is not a leaguebot database"),
        (lambda db: db.path.write_text("My notes.\n" * 99), "is not a leaguebot database"),
    ],
)
def test_a_file_that_is_not_for_this_version_is_refused_untouched(database, spoil, said):
    spoil(database)
    before = database.path.read_bytes()
    with pytest.raises(Refusal, match=said):
        migrate(database.path)
    assert database.path.read_bytes() == before


def test_a_data_folder_that_cannot_be_written_is_named(database):
    said = f"Can't write to the data folder {database.path}: a file is in the way of the folder."
    with pytest.raises(Refusal) as refused, file.sole_use(database.path / "league.db"):
        pass
    assert str(refused.value) == said


def test_a_link_to_the_database_shares_its_lock(database, tmp_path):
    (link := tmp_path / "link.db").symlink_to(database.path)
    with file.sole_use(database.path), pytest.raises(Refusal, match="Another"), file.sole_use(link):
        pass
