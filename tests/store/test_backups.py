import shlex
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.cli.main import main
from bot.rules.errors import Refusal
from bot.store import backups, file

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def scribble_on(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


def run_sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return spoil


def test_one_backup_is_made_a_day_and_only_the_oldest_dailies_go(database):
    backups.back_up(database.path, "manual", NOON - timedelta(days=9))
    for hours in range(0, 5 * 24, 6):
        backups.back_up_daily(database.path, 3, NOON + timedelta(hours=hours))
    assert [each.path.name for each in database.backups()] == [
        "league-2026-02-20-120000-manual.db",
        "league-2026-03-04-000000-daily.db",
        "league-2026-03-05-000000-daily.db",
        "league-2026-03-06-000000-daily.db",
    ]


@pytest.mark.parametrize("error", [365, -365])
def test_a_backup_by_a_wrong_clock_costs_one_old_backup_and_then_goes(database, error):
    def days_kept_after(*days):
        for day in days:
            backups.back_up_daily(database.path, 3, NOON + timedelta(days=day))
        return [each.path.name[7:17] for each in database.backups()]

    assert {"2026-03-02", "2026-03-03"} < set(days_kept_after(0, 1, 2, error))
    assert days_kept_after(3) == ["2026-03-02", "2026-03-03", "2026-03-04"]


def test_a_damaged_database_pushes_out_no_sound_backup(database):
    sound = backups.back_up_daily(database.path, 1, NOON)
    scribble_on(database.path)
    with pytest.raises(Refusal, match="is damaged"):
        backups.back_up_daily(database.path, 1, NOON + timedelta(days=1))
    assert [each.path for each in database.backups()] == [sound]


def test_a_backup_holds_what_is_committed_and_waits_for_no_writer(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as bot:
        bot.execute("INSERT INTO meta VALUES ('only in the log', '')")
        bot.executescript("BEGIN IMMEDIATE; INSERT INTO meta VALUES ('under way', '');")
        assert main(["backup"]) == 0
    (made,) = database.backups()
    assert made.notes() == ["first", "only in the log"]


def test_a_backup_stalls_no_writer(database, monkeypatch):
    def write_meanwhile(*args):
        with closing(sqlite3.connect(database.path, timeout=0)) as bot, bot:
            bot.execute("INSERT INTO meta VALUES ('meanwhile', '')")
        return file.examine(*args)

    monkeypatch.setattr(backups, "examine", write_meanwhile)
    backups.back_up(database.path, "manual")
    assert database.notes() == ["first", "meanwhile"]


def test_a_backup_overwrites_nothing(database, capsys):
    assert main(["backup", "data/league.db"]) == 2
    assert capsys.readouterr().err == "data/league.db exists already: name a new file.\n"
    assert len({backups.back_up(database.path, "manual", NOON) for _ in range(2)}) == 2


def test_a_restore_can_be_undone_with_the_command_it_prints(database, capsys):
    assert main(["backup", "my copy?.db"]) == 0
    database.note("second")
    assert main(["restore", "my copy?.db"]) == 0
    assert database.notes() == ["first"]
    undo = capsys.readouterr().out.split("To undo: leaguebot ")[1]
    assert main(shlex.split(undo)) == 0
    assert database.notes() == ["first", "second"]


async def test_a_restored_league_has_its_table_and_goes_on(server, tmp_path, capsys):
    await server.create()
    await server.play(server.ann, server.bo)
    ratings, copy = await server.ratings(), backups.back_up(server.database, "manual")
    await server.play(server.cy, server.ann)
    await server.go_down()
    backups.restore(copy, server.database)
    assert main(["check", str(server.database)]) == 0
    assert "1 league, 1 result, last changed 2026-01-01 00:00 UTC" in capsys.readouterr().out
    await server.come_back()
    assert await server.ratings() == ratings == {"Ann": 1216, "Bo": 1184}
    await server.play(server.di, server.cy)
    assert (await server.ratings())["Di"] == 1216


def test_a_restore_keeps_even_a_damaged_database(database):
    copy = backups.back_up(database.path, "manual")
    database.path.write_bytes(b"all that is left")
    assert backups.restore(copy, database.path).read_bytes() == b"all that is left"
    assert database.notes() == ["first"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.unlink(), "There is no database at"),
        (lambda path: path.write_bytes(b""), "is not a leaguebot database"),
        (lambda path: path.write_text("date,winner,loser\n" * 99), "is not a leaguebot database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (scribble_on, "is damaged"),
        (run_sql("PRAGMA application_id = 0"), "is not a leaguebot database"),
        (run_sql("PRAGMA user_version = 999"), "a newer leaguebot"),
        (run_sql("INSERT INTO dismissals VALUES (7, 7)"), "refer to missing leagues"),
        (run_sql("DROP TABLE results"), "no such table"),
    ],
)
def test_an_unsound_file_fails_the_check_and_is_not_restored(database, capsys, spoil, said):
    spoil(copy := backups.back_up(database.path, "manual"))
    database.note("second")
    for command in "check", "restore":
        assert main([command, str(copy)]) == 2
        (sentence,) = capsys.readouterr().err.splitlines()
        assert said in sentence
    assert database.notes() == ["first", "second"]
