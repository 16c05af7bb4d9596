"""`leaguebot table` under Glicko."""

import json
from math import hypot

import pytest

from bot.cli.main import main


def test_the_deviation_is_as_of_the_day_asked_for(tmp_path, capsys):
    results = tmp_path / "results.csv"
    results.write_text("date,winner,loser\n2025-01-01 23:59:59,Ann,Bo\n")

    def table(form):
        options = "--rules", "glicko", "--as-of", "2026-01-01", "--format", form
        assert main(["table", str(results), *options]) == 0
        return capsys.readouterr().out

    ann = json.loads(table("json"))[0]
    expected = 1662.212, hypot(290.231, 100)
    assert (ann["rating"], ann["deviation"]) == pytest.approx(expected, abs=0.001)
    assert table("csv").splitlines()[0] == "rank,player,rating,played,wins,draws,losses,deviation"
    assert " 1662? " in table("text")
