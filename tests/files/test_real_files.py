from collections import Counter

import pytest

from bot.files.options import ReadOptions
from tests.files.rows import read_duels


def read(path):
    file = read_duels(path.read_bytes(), ReadOptions())
    assert (file.problems, file.notes) == ([], [])
    return file


@pytest.mark.parametrize(
    ("name", "champion"),
    [("epl_2015-16.csv", "Leicester City FC"), ("footballdata_epl_1516.csv", "Leicester")],
)
def test_a_season_gives_the_published_points_and_goals(real_data, name, champion):
    rows = read(real_data / name).rows
    points, goals = Counter(), Counter()
    for row in rows:
        points.update({row.first: int(3 * row.outcome), row.second: int(3 - 3 * row.outcome)})
        goals.update({row.first: row.score[0], row.second: row.score[1]})
    assert len(rows) == 380
    assert (points.most_common(1), goals[champion]) == ([(champion, 81)], 68)


def test_an_abandoned_season_counts_its_unplayed_fixtures(real_data):
    file = read(real_data / "league_two_2019-20.csv")
    assert (len(file.rows), file.unplayed) == (440, 112)


def test_internationals_since_1872(real_data):
    rows = read(real_data / "international_results.csv").rows
    assert len(rows) == 49_520
    assert len({row.first for row in rows} | {row.second for row in rows}) == 337
    assert sum(row.outcome == 0.5 for row in rows) == 11_258
    assert rows[0].played_at == -3_063_744_000
