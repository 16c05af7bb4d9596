import io
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.files.names import name_key, tidy
from bot.files.options import ReadOptions
from bot.files.ratings import read_ratings
from bot.files.tables import RESULT_WORDS, RESULTS_HEADER, write_csv, write_xlsx
from tests.files.rows import read_duels

AWKWARD = ["=1+1", "+a", "@x", "-1", "007", "'=x", "1e5", "3-1", "TRUE", "#1", "_x0041_", '="a"']
WORDS = ["win", "draw", "loss", "NA", "-", "'", "a,b;c", '"', "Total", "(a)"]

letters = st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("'=\"-,;1 ")
names = st.sampled_from(AWKWARD + WORDS) | st.text(letters, max_size=8).map(tidy).filter(bool)
points = st.integers(0, 40_000).map(lambda eighths: eighths / 8)
writers = pytest.mark.parametrize(
    "write", [write_csv, lambda *table: write_xlsx({"Sheet": table})], ids=["csv", "xlsx"]
)


@st.composite
def leagues(draw):
    players = draw(st.lists(names, min_size=2, max_size=5, unique_by=name_key))
    games = []
    for _ in range(draw(st.integers(0, 5))):
        first, second = draw(st.permutations(players))[:2]
        score = draw(st.none() | st.tuples(points, points))
        outcome = draw(st.sampled_from([0, 0.5, 1]))
        if score:
            outcome = 0.5 if score[0] == score[1] else float(score[0] > score[1])
        played_at = draw(st.integers(-3 * 10**9, 4 * 10**9))
        games.append((played_at, first, second, outcome, score, draw(st.none() | names)))
    return games


@writers
@given(games=leagues())
@example(games=[(0, name, "Bob", 0.5, None, name) for name in AWKWARD + WORDS])
@example(games=[(0, "win", "loss", 0, None, None), (0, "loss", "win", 1, (1.125, 1), None)])
def test_results_come_back_unchanged(write, games):
    zone = ZoneInfo("Europe/London")
    rows = [
        [datetime.fromtimestamp(at, zone), a, b, *(score or [None] * 2), RESULT_WORDS[won], edition]
        for at, a, b, won, score, edition in games
    ]
    file = read_duels(write(RESULTS_HEADER, rows), ReadOptions(timezone="Asia/Tokyo"))
    assert file.problems == []
    assert [row[1:7] for row in file.rows] == games


@writers
@given(table=st.lists(st.tuples(names, points), max_size=5, unique_by=lambda r: name_key(r[0])))
@example(table=[(name, 1200) for name in AWKWARD + WORDS])
def test_ratings_come_back_unchanged(write, table):
    table = [*table, ("Last of all", 1000)]  # in last place, "Total" would be a total
    file = read_ratings(write(["player", "rating"], table), ReadOptions())
    assert [(row.player, row.rating) for row in file.rows] == table


def test_a_spreadsheet_sees_names_as_text_and_numbers_as_numbers():
    data = write_xlsx({"Table": (["player", "change"], [[name, -1] for name in AWKWARD])})
    rows = list(openpyxl.load_workbook(io.BytesIO(data))["Table"].rows)[1:]
    assert {(name.data_type, change.data_type) for name, change in rows} == {("s", "n")}
    lines = write_csv(["player", "change"], [[name, -1] for name in AWKWARD[:6]]).splitlines()
    assert lines[1:] == [f"'{name},-1".encode() for name in AWKWARD[:6]]
