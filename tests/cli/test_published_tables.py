"""Real seasons give the tables that were published for them."""

import csv
import json
import re

from bot.cli.main import main


def table(capsys, file, preset):
    assert main(["table", str(file), "--rules", preset, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_football_season(real_data, capsys):
    row = r"(\d+)\. (\D+?) +38 +(\d+) +(\d+) +(\d+) +\d+:\d+ +[-+]?\d+ +(\d+)"
    published = re.findall(row, (real_data / "epl_2015-16_table.md").read_text())
    columns = "rank", "player", "wins", "draws", "losses", "points"
    rows = table(capsys, real_data / "epl_2015-16.csv", "table")
    assert [[row[name] for name in columns] for row in rows] == [
        [int(rank), club, *map(int, figures)] for rank, club, *figures in published
    ]


def test_a_formula_1_season(real_data, capsys):
    published = csv.DictReader((real_data / "f1_2012_table.csv").read_text().splitlines())
    rows = table(capsys, real_data / "f1_2012.csv", "racing")
    assert [(row["rank"], row["player"], row["points"]) for row in rows] == [
        (rank, row["player"], float(row["points"])) for rank, row in enumerate(published, 1)
    ]
