"""A hint must work when it is typed as shown."""

import re
import shlex

import pytest

from bot.cli.main import main
from bot.files.options import ReadOptions
from bot.files.tables import write_xlsx
from bot.rules.errors import Refusal
from tests.files.rows import read_duels

GAME = ["winner", "loser"], [["Ann", "Bo"]]
FILES = [
    b"7,2025-03-01,Ann,Bo,3,1\n8,2025-03-02,Ann,Bo,2,0",
    b"Nr,Kto,Wynik,Z kim\n1,Ann,3-1,Bo\n2,Bo,0-3,Ann",
    b"Ann,Bo\nAnn,Bo",
    b"date,winner,loser\n01/02/2025,Ann,Bo",
    b"date,winner,loser\n1 March,Ann,Bo",
    b"home,away,score\nAnn,Bo,03-Jan",
    *(write_xlsx({name: GAME, "Other": GAME}) for name in ("Spring Cup", "Bo's $5", "-A-")),
]


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, typed=""):
        (tmp_path / "file").write_bytes(data)
        arguments = ["table", str(tmp_path / "file"), "--rules", "elo", "--format", "csv"]
        return main(arguments + shlex.split(typed)), *capsys.readouterr()

    return run


def hint(message):
    return re.search(r"""--[a-z-]+ (".*?"(?=\.$)|'.*'|[^\s.]+)""", message, re.MULTILINE)[0]


@pytest.mark.parametrize("data", FILES, ids=range(len(FILES)))
def test_a_refusals_hint_settles_it(run, data):
    status, _, refusal = run(data)
    assert status == 2
    status, table, _ = run(data, hint(refusal))
    assert (status, table.splitlines()[1].split(",")[1]) == (0, "Ann")

    with pytest.raises(Refusal) as in_discord:
        read_duels(data, ReadOptions(style="discord"))
    option, value = re.search(
        r" ([a-z_]+):(\S.*?)(?: or | if |\.$)", str(in_discord.value)
    ).groups()
    options = ReadOptions(**{option: int(value) if option == "year" else value})
    assert read_duels(data, options).rows[0].first == "Ann"


def test_the_hint_about_a_scores_order_turns_it_round(run):
    for sheet in b"Nr,Away,Home,Score\n1,Bo,Ann,3-1", b"Nr,Away,Score,Home\n1,Bo,1-3,Ann":
        _, table, note = run(sheet)
        _, turned, _ = run(sheet, hint(note))
        assert [each.splitlines()[1].split(",")[1] for each in (table, turned)] == ["Ann", "Bo"]


def test_a_file_is_checked_as_in_discord(run):
    status, _, refusal = run(b"date,winner,loser\n2199-03-01,Ann,Bo")
    assert status == 2
    assert "Line 2: Fri 1 Mar 2199 00:00 is in the future." in refusal
