import pytest

from tests.files.test_results import games, read, utc


def pgn(white="Ann", black="Bo", result="1-0", moves="1. e4 e5", **tags):
    tags = {"Event": "Club", "White": white, "Black": black, "Result": result, **tags}
    return (
        "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves} {result}\n\n"
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_tags_outside_comments_count(line_end):
    text = (
        "; Exported for the club\n"
        + pgn("Abbott, Ann", result="0-1", moves='1. f3 {not\n[Result "1-0"]} e5 ; [White "X"]\n')
        + pgn(r"Cy \"Rook\" Cole", result="1/2-1/2", moves="1. e4 { [%clk 0:03:00] never closed")
        + pgn(result="*")
        + pgn(result="+/-", moves="")
        + pgn(black="?")
        + '[White "Di"] [Black "Ed"]\n1. d4 1-0'
    )
    file = read(text.replace("\n", line_end))
    assert [row[2:5] for row in file.rows] == [
        ("Abbott, Ann", "Bo", 0),
        ('Cy "Rook" Cole', "Bo", 0.5),
        ("Di", "Ed", 1),
    ]
    assert (file.unplayed, [problem.line for problem in file.problems]) == (2, [32])


@pytest.mark.parametrize(
    ("tags", "when"),
    [
        ({"Date": "2025.03.02", "UTCDate": "2025.03.01", "UTCTime": "23:30:00"}, "01T23:30"),
        ({"Date": "2025.03.01", "EndTime": "0:50:40 GMT+0000"}, "01T00:50:40"),
        ({"Date": "2025.03.02", "Time": "20:00:00", "Termination": "Time forfeit"}, "02T11:00"),
        ({"Date": "????.??.??", "EventDate": "2025.03.02", "Time": "??:??:??"}, "01T15:00"),
    ],
)
def test_a_game_is_timed_by_its_best_tags(tags, when):
    [row] = read(pgn(**tags), timezone="Asia/Tokyo").rows
    assert [row.played_at] == utc(f"2025-03-{when}")


def test_a_date_that_is_partly_unknown_stays_near_its_neighbours():
    dates = "????.??.??", "2025.03.08", "2025.03.??", "2025.04.??", "????.??.??"
    file = read("".join(pgn(Date=date) for date in dates))
    assert [row.played_at for row in file.rows] == utc(
        *["2025-03-08T00"] * 3, *["2025-04-01T00"] * 2
    )


def test_a_sheet_with_a_column_of_pgn_is_still_a_sheet():
    cell = pgn("Cy", "Di").replace('"', '""')
    assert games(f'winner,loser,pgn\nAnn,Bo,"{cell}"') == [("Ann", "Bo", 1, None)]
