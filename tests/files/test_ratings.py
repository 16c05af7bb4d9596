import pytest

from bot.files.options import ReadOptions
from bot.files.ratings import RatingRow, RatingsFile, read_ratings
from bot.files.reading import read_file
from bot.files.result_rows import ResultsFile
from bot.rules.errors import Refusal


def read(text, **options):
    return read_ratings(text.encode(), ReadOptions(**options))


def test_a_published_table_gives_starting_ratings():
    file = read("Final table\nRank,Name,Elo,Played,Merit\n1,Ann,1216.5,7,12\n2,Bob,990,7,\n")
    assert file.rows == [
        RatingRow(3, "Ann", 1216.5, 12, None),
        RatingRow(4, "Bob", 990, None, None),
    ]
    assert file.columns == {"player": "Name", "rating": "Elo", "merit": "Merit"}


def test_a_date_makes_a_realignment():
    assert read("player,rating,date\nAnn,1200,1970-01-02").rows[0].date == 86400


@pytest.mark.parametrize("cell", ["1216,5", "1.216,5", "1,216.5", "1 216,5", "1'216.5"])
def test_number_spellings(cell):
    assert read(f"player;rating\nAnn;{cell}").rows[0].rating == 1216.5


def test_thousands_are_not_taken_for_decimals():
    text = "player;rating\nAnn;1.216\n"
    with pytest.raises(Refusal, match=r'Line 2: "1.216".*--decimal'):
        read(text)
    assert read(text, decimal="comma").rows[0].rating == 1216
    assert read(text + "Bob;990,5").rows[0].rating == 1216
    assert read("player;rating\nAnn;1,216").rows[0].rating == 1216


def test_bad_rows_are_reported_by_line():
    file = read("player,rating\nAnn,1200\nANN,1300\nBob,NaN\nCy,\n,900\nDi,1e99")
    assert [row.player for row in file.rows] == ["Ann"]
    assert [problem.line for problem in file.problems] == [3, 4, 5, 6, 7]


def test_the_header_tells_the_two_kinds_apart():
    assert isinstance(read_file(b"player,rating\nAnn,1200", ReadOptions()), RatingsFile)
    assert isinstance(read_file(b"Ann,1200", ReadOptions(columns="player,rating")), RatingsFile)
    both = b"player,rating,opponent,result\nAnn,1200,Bob,win"
    assert isinstance(read_file(both, ReadOptions()), ResultsFile)
