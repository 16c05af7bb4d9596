"""Ways of keeping a sheet that would be misread if taken at face value."""

import pytest

from bot.files.options import ReadOptions
from bot.files.reading import read_file
from tests.files.rows import read_duels


def read(text):
    file = read_duels(text.encode(), ReadOptions())
    return [(row.first, row.second, row.outcome, row.score) for row in file.rows], file


@pytest.mark.parametrize(
    "row",
    [
        *("Ann,BYE,1-0", "bye,Ann,", "Ann,Bo,0-0"),
        *(f"Ann,Bo,{cell}" for cell in ("+/-", "-:+", "1F-0F", "w/o", "1-0 (forfeit)", "No show")),
    ],
)
def test_a_bye_or_a_forfeit_is_skipped_and_counted(row):
    rows, file = read(f"White,Black,Result\nAnn,Bo,0-1\n{row}\n")
    assert (rows, file.unplayed, file.problems) == ([("Ann", "Bo", 0, (0, 1))], 1, [])
    assert file.notes[0].startswith("Line 3: A bye or a forfeit")


def test_an_export_may_have_a_player_called_bye():
    rows, _ = read("date,player1,player2,score1,score2,result,edition\n,Bye,Bo,,,win,\n")
    assert rows == [("Bye", "Bo", 1, None)]


def test_scores_that_always_give_the_higher_number_first_go_to_the_winner():
    sheet = "Sente,Gote,Winner,Score\nAnn,Bo,Ann,3-0\nAnn,Bo,Bo,3-1\n"
    rows, file = read(sheet)
    assert rows == [("Ann", "Bo", 1, (3, 0)), ("Ann", "Bo", 0, (1, 3))]
    assert file.notes[0].startswith("Line 3: Scores give the higher number first")
    assert [problem.line for problem in read(sheet + "Ann,Bo,Bo,2-3\n")[1].problems] == [3]


def test_games_listed_from_both_sides_count_once():
    sheet = "Your name,Opponent,Result\n" + "Ann,Bo,I won\n" * 2 + "Bo,Ann,I lost\n" * 2
    assert read(sheet)[0] == [("Ann", "Bo", 1, None)] * 2
    assert len(read(sheet + "Ann,Cy,I won\n")[0]) == 5
    assert len(read(sheet.replace("Your name,Opponent", "Home,Away"))[0]) == 4


@pytest.mark.parametrize(
    "sheet",
    [
        "Away,Score,Home\nBo,1-3,Ann",
        "Away,Home,Score\nBo,Ann,3-1",
        "Away,Score,,Home\nBo,1,3,Ann",
        "Home,Score,,,Away\nAnn,3,-,1,Bo",
        "Home,Away,Result,Result\nAnn,Bo,3,1",
        "Your name,Opponent's name,Your score,Opponent's score\nAnn,Bo,3,1",
    ],
)
def test_each_number_of_a_score_goes_to_its_side(sheet):
    rows, file = read(sheet)
    assert rows == [("Ann", "Bo", 1, (3, 1))]
    assert any("first number" in note for note in file.notes) == ("3-1" in sheet or "1-3" in sheet)


@pytest.mark.parametrize(
    "other", ["Timestamp", "Day", "Last updated", "Date of birth", "Birth date"]
)
@pytest.mark.parametrize("heading", ["Date of match", "tourney_date"])
def test_the_date_of_the_game_is_found_among_other_dates(other, heading):
    _, file = read(f"{other},{heading},Who won?,Who lost?\n2024-03-20,2024-03-15,Ann,Bo")
    assert file.columns["date"] == heading


@pytest.mark.parametrize("header", ["Loser,Winner", "Player,Rating", "Rank,Name,Elo"])
def test_rows_under_another_header_are_not_read_as_more_of_the_same(header):
    rows, file = read(f"Winner,Loser\nAnn,Bo\n\n{header}\nAnn,1216\nWINNER,LOSER\nBo,Cy\n")
    assert rows == [("Ann", "Bo", 1, None), ("Bo", "Cy", 1, None)]
    (problem,) = file.problems
    assert str(problem).startswith("Line 5: This belongs to another table, headed on line 4.")


@pytest.mark.parametrize(
    ("sheet", "left_out"),
    [
        ("Player,Starting rating,Current rating\nAnn,1000,1500", "Current rating"),
        ("Player,Rating,,Player,Rating\nAnn,1000,,Bo,1500", "Player"),
        ("Player 1,Player 2,Player 3,Player 4,Score\nAnn,Bo,Cy,Di,3-1", "Player 3"),
    ],
)
def test_a_column_that_could_as_well_be_meant_is_pointed_out(sheet, left_out):
    note = read_file(sheet.encode(), ReadOptions()).notes[0]
    assert note.startswith(f'The column "{left_out}"') and "--columns" in note


def test_merit_points_are_merit():
    file = read_file(b"Name,New rating,Merit points\nAnn,1500,30", ReadOptions())
    assert (file.rows[0].rating, file.rows[0].merit) == (1500, 30)


def test_teams_may_be_called_what_a_column_could_be():
    rows, _ = read("Team,Opponent,Result\nRed,Blue,Won\nRed,Blue,Won\n")
    assert rows == [("Red", "Blue", 1, None)] * 2
