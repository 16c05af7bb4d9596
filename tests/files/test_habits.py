"""Ways of keeping a sheet that would be misread if taken at face value."""

import pytest

from bot.files.options import ReadOptions
from bot.files.results import read_results


def read(text):
    file = read_results(text.encode(), ReadOptions())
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
