import json
import subprocess
import sys

import pytest

from bot.cli.main import main
from bot.files.presets import preset_text

HEADER = "date,player1,player2,score1,score2\n"
TWO_WINS = HEADER + "2024-03-01,A,B,3,1\n2024-03-03,A,C,3,0\n"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(results, rules, *options, ratings=None):
        (tmp_path / "results.csv").write_text(results, encoding="utf-8")
        if ratings:
            (tmp_path / "ratings.csv").write_text(ratings, encoding="utf-8")
            options += ("--ratings", "ratings.csv")
        status = main(["table", "results.csv", "--rules", rules, *options])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def column(run):
    def column(name, *arguments, **files):
        status, out, err = run(*arguments, "--format", "json", **files)
        assert status == 0, err
        return {row["player"]: row[name] for row in json.loads(out)}

    return column


def test_json_is_in_table_order_and_unrounded(run):
    first, *rest = json.loads(run(TWO_WINS, "elo", "--format", "json")[1])
    assert first == {
        **{"rank": 1, "player": "A", "rating": pytest.approx(1231.264, abs=0.001)},
        **{"played": 2, "wins": 2, "draws": 0, "losses": 0},
    }
    assert [row["player"] for row in rest] == ["C", "B"]


def test_text_lines_up_wide_names(run):
    assert run(HEADER + "2024-03-01,大名,Bo,1,0\n", "elo")[1].splitlines() == [
        "Rank  Player  Rating  Played  Wins  Draws  Losses",
        "   1  大名      1216       1     1      0       0",
        "   2  Bo        1184       1     0      0       1",
    ]


def test_csv_keeps_a_formula_as_text(run):
    out = run(HEADER + "2024-03-01,=1+1,Bo,1,0\n", "elo", "--format", "csv")[1]
    assert out.splitlines()[:2] == [
        "rank,player,rating,played,wins,draws,losses",
        "1,'=1+1,1216,1,1,0,0",
    ]


def test_a_club_has_starting_ratings_and_merit(column):
    results, ratings = HEADER + "2024-03-01,A,B,3,1\n", "player,rating,merit\na,1050,5\nC,900,\n"
    assert column("rating", results, "club", ratings=ratings) == {"A": 1058.3, "B": 995.7, "C": 900}
    assert column("merit", results, "club", ratings=ratings) == {"A": 95, "B": 9, "C": 0}


def test_a_dated_rating_holds_from_the_end_of_its_day(column):
    ratings = "player,rating,date\nA,1200,2024-03-01\n"
    assert column("rating", TWO_WINS, "elo", ratings=ratings) == {"A": 1216, "B": 1184, "C": 1184}


def test_an_events_weeks_run_from_its_first_result(column):
    losses = HEADER + "2024-03-01,X,A,1,0\n" * 7 + "2024-03-02,Y,A,1,0\n" * 2
    assert column("boosters", losses + "2024-03-07,X,A,1,0\n", "event")["A"] == 1
    assert column("boosters", losses + "2024-03-08,X,A,1,0\n", "event")["A"] == 2
    earlier = "--starts", "2024-02-29"
    assert column("boosters", losses + "2024-03-07,X,A,1,0\n", "event", *earlier)["A"] == 2


def test_a_circuit_is_in_order_of_points_which_expire(column):
    ratings = "player,rating\nB,2500\n"
    points = column("points", TWO_WINS, "circuit", ratings=ratings)
    assert list(points.items()) == [("A", 2.75), ("B", 0), ("C", 0)]
    assert column("points", TWO_WINS, "circuit", "--as-of", "2026-03-02")["A"] == 0.75


def test_as_of_takes_a_whole_local_day(column):
    results = HEADER + "2024-03-02T03:00Z,A,B,1,0\n2024-03-02T06:00Z,A,C,1,0\n"
    options = "--as-of", "2024-03-01", "--timezone", "America/New_York"
    assert column("played", results, "elo", *options) == {"A": 1, "B": 1}


def test_a_file_without_dates_counts_in_its_own_order(column):
    assert column("rating", "winner,loser\nA,B\nB,A\n", "elo")["B"] == pytest.approx(1201.47, 1e-5)


def test_rules_of_ones_own_may_come_from_notepad(column, tmp_path):
    text = preset_text("elo").replace("k = 32", "k = 10").replace("\n", "\r\n")
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))
    assert column("rating", "winner,loser\nA,B\n", "mine.toml") == {"A": 1205, "B": 1195}


def test_a_score_outside_the_rules_is_a_bad_row_that_can_be_skipped(run, column):
    results = TWO_WINS + "2024-03-04,B,C,2,0\n"
    status, out, err = run(results, "club")
    assert (status, out) == (2, "")
    assert "Line 4: 2-0 is not a score in this league" in err
    assert "--skip-bad-rows" in err
    assert column("played", results, "club", "--skip-bad-rows") == {"A": 2, "B": 1, "C": 1}


@pytest.mark.parametrize(
    ("results", "arguments", "ratings", "cause"),
    [
        (TWO_WINS, ["chess"], None, "neither a rules file nor a preset"),
        (TWO_WINS, ["results.csv"], None, "not valid TOML"),
        (TWO_WINS, ["elo", "--timezone", "Mars"], None, "time zone"),
        (TWO_WINS, ["elo", "--as-of", "soon"], None, '"soon"'),
        (TWO_WINS, ["elo", "--ratings", "absent.csv"], None, "absent.csv: No such file"),
        (TWO_WINS, ["event", "--ends", "2024-03-02"], None, "Line 3: Sun 3 Mar 2024"),
        (TWO_WINS, ["event"], "player,rating\nA,1300\n", "everyone starts level"),
        (TWO_WINS, ["elo"], "player,rating\nA,-5\n", "ratings.csv: Line 2: -5 is no rating"),
        (TWO_WINS, ["elo"], "A,1300\n", "--ratings-columns player,rating"),
        (HEADER + "01/02/2024,A,B,1,0\n", ["elo"], None, "--date-order dmy"),
        ("", ["elo"], None, "empty"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(run, results, arguments, ratings, cause):
    status, out, err = run(results, *arguments, ratings=ratings)
    assert (status, out) == (2, "")
    assert cause in err


def test_it_reads_standard_input_without_loading_discord():
    script = (
        "import sys; from bot.cli.main import main; "
        "main(['table', '-', '--rules', 'elo']); sys.exit('discord' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=TWO_WINS.encode(), stdout=subprocess.PIPE
    )
    assert done.returncode == 0
    assert b"1231" in done.stdout


def test_leicester_win_the_premier_league(column, real_data):
    ratings = column("rating", (real_data / "epl_2015-16.csv").read_text(), "event")
    assert next(iter(ratings.items())) == ("Leicester City FC", pytest.approx(1322.59, abs=0.005))


def test_curled_quotes_name_the_same_player(column):
    results = "winner,loser\nO'Neil-Li,Bo\nO’Neil–Li,Bo\n"
    assert column("wins", results, "elo") == {"O'Neil-Li": 2, "Bo": 0}


def test_a_rated_name_in_no_result_is_pointed_out(run):
    err = run(TWO_WINS, "elo", ratings="player,rating\na,1300\nBee,1400\n")[2]
    assert "Rated, but in no result: Bee." in err


def test_published_merit_has_the_games_up_to_its_date_in_it(column):
    ratings = "player,rating,merit,date\nA,1000,500,2024-03-01\n"
    assert column("merit", TWO_WINS, "club", ratings=ratings) == {"A": 600, "B": 9, "C": 0}
