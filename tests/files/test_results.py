import pickle
from datetime import datetime

import pytest

from bot.files.names import name_key
from bot.files.options import ReadOptions
from bot.rules.errors import Refusal
from tests.files.rows import read_duels

HEADER = "date,player1,player2,score1,score2\n"
CLEAN = HEADER + "2024-03-15,José,Zoë,3,1\n2024-03-16,Zoë,Bob,2,2\n"
GAMES = [("José", "Zoë", 1, (3, 1)), ("Zoë", "Bob", 0.5, (2, 2))]


def read(text, **options):
    return read_duels(text if isinstance(text, bytes) else text.encode(), ReadOptions(**options))


def games(text, **options):
    file = read(text, **options)
    assert file.problems == []
    return [(row.first, row.second, row.outcome, row.score) for row in file.rows]


def times(*dates, **options):
    file = read("date;winner;loser\n" + "".join(f"{date};Ann;Bob\n" for date in dates), **options)
    assert file.problems == []
    return [row.played_at for row in file.rows]


def utc(*texts):
    return [datetime.fromisoformat(f"{text}+00:00").timestamp() for text in texts]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", "   "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_and_line_ends(separator, line_end):
    assert games(CLEAN.replace(",", separator).replace("\n", line_end)) == GAMES


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_encodings(encoding):
    assert games(CLEAN.encode(encoding)) == GAMES


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp932", "山田たろう"), ("cp1251", "Иван"), ("cp1250", "Michał")]
)
def test_a_guessed_encoding_is_named(encoding, name):
    file = read(f"winner,loser\n{name},Bob\n".encode(encoding))
    assert file.rows[0].first == name
    assert encoding in file.notes[0]


def test_the_encoding_can_be_given():
    assert games("winner,loser\nΝίκος,Bob".encode("cp1253"), encoding="cp1253")[0][0] == "Νίκος"


def test_titles_gaps_and_totals_keep_line_numbers_true():
    file = read(
        f"Spring, 2024\n\n{HEADER},,,,\nRound 1\n2024-03-15,A,B,3,1\n{HEADER}"
        '2024-03-16,"A\nA",B,0,1\n2024-03-17,A,B,x,1\nTotal,,,3,3\n'
    )
    assert [row.line for row in file.rows] == [6, 8]
    assert [problem.line for problem in file.problems] == [10]
    assert file.notes == ["Lines 5, 11: Skipped as a heading, a remark or a total."]


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Loser,Winner Score,Loser Score\nAnn,Bob,3,1",
        "Loser,Winner,Score\nBob,Ann,1-3",
        "Away Team,Home Team,Away Goals,Home Goals\nBob,Ann,1,3",
        "White,Black,Result\nAnn,Bob,3:1",
        "Team 1,HT,FT,Team 2\nAnn,0-1,3–1,Bob",
        "Player A,Score A,Player B,Score B,Notes\nAnn,3,Bob,1,close",
        "Player,Score,Player,Score\nAnn,3,Bob,1",
        "Away,Score,Home,Score\nBob,1,Ann,3",
        "Home,Score,,Away\nAnn,3,1,Bob",
        "Home,Away,Score (HT),Score (FT)\nAnn,Bob,0-1,3-1",
        "Home,Away,Home Pts,Away Pts,Score\nAnn,Bob,2,0,3-1",
        "Player,Opponent,Result,Score\nAnn,Bob,W,3-1",
        "sep=;\nP1;P2;Score\nAnn;Bob;3 - 1 (0-1)",
        "| Home | Away | Score |\n|---|---|---|\n| Ann | Bob | 03:01:00 |",
        "winner,loser,score\nAnn,Bob,6-4 3-6 7-6(5) 6-0",
    ],
)
def test_header_spellings(text):
    assert games(text) == [("Ann", "Bob", 1, (3, 1))]


@pytest.mark.parametrize(
    ("heading", "cell", "outcome", "score"),
    [
        ("result", "1/2-1/2", 0.5, (0.5, 0.5)),
        ("result", "2½–3½", 0, (2.5, 3.5)),
        ("result", "0-1", 0, (0, 1)),
        ("result", "Loss", 0, None),
        ("result", "A", 0, None),
        ("result", "0", 0, None),
        ("result", "0.5", 0.5, None),
        ("winner", "bob", 0, None),
        ("winner", "Ann", 1, None),
        ("winner", "tie", 0.5, None),
    ],
)
def test_outcomes(heading, cell, outcome, score):
    assert games(f"white,black,{heading}\nAnn,Bob,{cell}") == [("Ann", "Bob", outcome, score)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "2024-03-15,Ann,ann,1,0", "both sides"),
        (HEADER + "2024-03-15,Ann,,1,0", "name is missing"),
        (HEADER + "2024-03-15,Ann,Bob,1,", "scores is missing"),
        (HEADER + "2024-03-15,Ann,Bob,-2,0", '"-2" is not a score'),
        (HEADER + "2024-03-15,Ann,Bob,inf,0", '"inf" is not a score'),
        (HEADER + "2024-02-30,Ann,Bob,1,0", "not a day in the calendar"),
        (HEADER + "soon,Ann,Bob,1,0", '"soon" is not a date'),
        (HEADER + "2024-03-15,Ann", "name is missing"),
        ("winner,loser\nLee, Ann,Bob", "More cells"),
        ("p1,p2,result\nA,Bob,A", "a name or a result"),
        ("p1,p2,winner\nAnn,Bob,Cy", '"Cy" is neither'),
        ("p1,p2,score,winner\nAnn,Bob,3-1,Bob", "disagrees"),
        ("p1,p2,score\nAnn,Bob,1-1 (4-3)", "not a score"),
    ],
)
def test_bad_rows_are_reported_by_line(text, cause):
    file = read(text)
    assert (file.rows, file.unplayed) == ([], 0)
    [(line, message)] = file.problems
    assert line == 2
    assert cause in message


def test_a_stray_quote_does_not_swallow_later_rows():
    assert len(games('winner,loser,notes\nA,B,"close\nB,C,\nC,A,\n')) == 3


def test_unplayed_fixtures_are_counted():
    file = read("home,away,score\nA,B,\nB,C,v\nC,A,P-P\nTBD,TBD,-\nA,C,1-0\n")
    assert (len(file.rows), file.unplayed, file.problems) == (1, 4, [])


def test_names_keep_their_first_spelling():
    rows = games("winner,loser\nJose\u0301  Luis,Bob\nBOB,josé\xa0luis\n")
    assert [row[:2] for row in rows] == [("José Luis", "Bob"), ("Bob", "José Luis")]
    assert name_key("José") != name_key("Jose")


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15", "2024/3/15", "15/03/2024", "3/15/24", "15.03.2024", "20240315", "45366"),
        *("Fri Mar 15 2024", "March 15th, 2024", "15-Mar-24", "15. März 2024", "2024年3月15日"),
    ],
)
def test_date_spellings(text):
    assert times(text) == utc("2024-03-15T00:00")


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15 21:30", "2024-03-15T20:30:00Z", "2024-03-15T15:30:00.250-05:00"),
        *("3/15/2024 9:30 PM", "Fri, 15 Mar 2024 22:30:00 +0200", "15 Mar 2024 20:30 UTC"),
        *("21:30 15.03.2024", "15.03.2024 21.30", "1710534600", "Fri Mar 15 20:30:00 UTC 2024"),
    ],
)
def test_times_are_local_unless_they_have_an_offset(text):
    assert times(text, timezone="Europe/Berlin") == utc("2024-03-15T20:30")


def test_separate_date_and_time_columns():
    rows = read("Date,Time,Winner,Loser\n2024-03-15,8.30 pm,A,B\n2024-03-16,,A,B").rows
    assert [row.played_at for row in rows] == utc("2024-03-15T20:30", "2024-03-16T00:00")
    assert [row.has_time for row in rows] == [True, False]


def test_day_and_month_are_never_guessed():
    with pytest.raises(Refusal, match=r'"01/02/2024" on line 2.*--date-order dmy'):
        times("01/02/2024")
    with pytest.raises(Refusal, match="date_order:dmy or date_order:mdy"):
        times("01/02/2024", style="discord")
    with pytest.raises(Refusal, match=r"line 2 has the day first.*line 3 has the month first"):
        times("13/02/2024", "02/13/2024")
    assert times("01/02/2024", date_order="dmy") == utc("2024-02-01T00:00")
    assert times("01/02/2024", "01/13/2024")[:1] == utc("2024-01-02T00:00")


def test_a_missing_year_is_asked_for_and_rolls_over():
    with pytest.raises(Refusal, match=r"line 2 has no year.*--year"):
        times("Dec 30")
    expected = utc("2023-12-30T00:00", "2024-01-02T00:00", "2024-02-29T00:00")
    assert times("Dec 30", "Jan 2", "Feb 29", year=2023) == expected
    assert times("Feb 29", "Jan 2", "Jan 1", "Dec 30", year=2024)[-1] == expected[0]


def test_a_row_without_a_date_takes_the_one_above_and_says_so():
    file = read("date,winner,loser\n,A,B\n2024-03-15,A,B\n,B,A\n2024-03-16,,\n,A,B")
    days = utc("2024-03-15T00:00", "2024-03-15T00:00", "2024-03-16T00:00")
    assert [row.played_at for row in file.rows] == days
    assert [problem.line for problem in file.problems] == [2]
    assert file.notes == ["Lines 4, 6: No date, so the nearest date above was used."]


def test_scores_turned_into_dates_need_an_option():
    text = "home,away,score\nA,B,03-Jan\nA,B,Feb-00\nA,B,0-2"
    with pytest.raises(Refusal, match=r'Line 2.*"03-Jan".*--score-dates dmy'):
        read(text)
    assert [game[3] for game in games(text, score_dates="dmy")] == [(3, 1), (2, 0), (0, 2)]
    assert [game[3] for game in games(text, score_dates="mdy")] == [(1, 3), (2, 0), (0, 2)]


@pytest.mark.parametrize("header", ["", "Kiedy,Kto,Z kim,Za,Przeciw\n", "Spring\n" + HEADER])
def test_columns_stand_in_for_a_missing_or_unknown_header(header):
    assert games(CLEAN.replace(HEADER, header), columns=HEADER.strip()) == GAMES


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN.removeprefix(HEADER), {}, "No header.*--columns date,player1"),
        (CLEAN, {"columns": "date,player1"}, "not enough"),
        (CLEAN, {"columns": "dat,winner,loser"}, '"dat" is unknown'),
        (CLEAN, {"max_rows": 1}, "limit of 1 rows"),
        (CLEAN, {"max_bytes": 10}, "limit of .* MiB"),
        (CLEAN, {"timezone": "Mars"}, "not a time zone"),
        (CLEAN, {"encoding": "morse"}, "not an encoding"),
        ("player,rating\nAnn,1200", {}, "holds ratings"),
        ("\n\n", {}, "empty"),
        (b"\xd0\xcf\x11\xe0", {}, r"old \.xls"),
    ],
)
def test_faults_of_the_whole_file(text, options, message):
    with pytest.raises(Refusal, match=message):
        read(text, **options)


def test_options_and_results_can_cross_to_a_worker_process():
    values = ReadOptions(style="discord"), read(CLEAN, max_rows=2)
    assert pickle.loads(pickle.dumps(values)) == values


def test_too_many_rows_are_refused_before_they_are_read():
    unreadable = "x" * 200_000
    with pytest.raises(Refusal, match="limit of 100 rows"):
        read("winner,loser\n" + "A,B\n" * 99 + f"{unreadable},B\nA,B\n", max_rows=100)
    assert len(games("Title\nwinner,loser\n" + "A,B\n,\n\n" * 100, max_rows=100)) == 100


def test_only_cells_that_are_read_must_be_short():
    long = "x" * 201
    file = read(f"winner,loser,edition,notes\nA,B,{long},\nA,B,,{long}")
    assert [row.line for row in file.rows] == [3]
    assert "over the limit of 200 characters" in file.problems[0].message
