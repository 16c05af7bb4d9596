import pytest

from bot.files.options import ReadOptions
from bot.files.reading import read_file
from bot.files.tables import write_xlsx
from bot.rules.errors import Refusal
from tests.files.rows import as_duels
from tests.files.test_results import games, read


def outcomes(sheet):
    """Each game as its winner and loser, or as both players and "=" for a draw."""
    return sorted(
        "".join(sorted((a[0], b[0]))) + "=" if won == 0.5 else a[0] + b[0] if won else b[0] + a[0]
        for a, b, won, _ in games(sheet)
    )


@pytest.mark.parametrize(
    "sheet",
    [
        'Cup\nNo.,Name,1,2,3,Pts\n1,"Abb, A",*,1,½,1.5\n2,Bo,0,*,0,0\n3,Cy,½,1,*,1.5\nTotal,,1,1,1',
        "Rk.;;Name;Rtg;FED;1;2;3;Pts.;TB1\n1;GM;Ann;2500;GER;*;1;0,5;1,5;2\n"
        "2;;Bo;0;NED;0;*;0;0;0\n3;IM;Cy;2400;ITA;0,5;1;*;1,5;1\nAnnotation:\nTie Break1: SB",
        "No,Name,1,2,3\n3,Cy,=,1,X\n1,Ann,X,1,=\n2,Bo,0,X,0",
        ",Cy,Ann,Bo,Total\nAnn,D,,W,1\nBo,L,L,,0\nCy,,D,W,1",
        ",Ann,Bo,Cy\nAnn,,3-1,2-2\nBo,1-3,,0-1\nCy,2-2,1-0,",
        ",Ann,Bo,Cy\nAnn,,3:1,2:2\nBo,,,0:1\nCy,,,",
        ",Ann,Bo,Cy,勝\nAnn,＼,○,△,1\nBo,●,＼,●,0\nCy,△,○,＼,1",
        ",Ann,Bo,Cy\nAnn,＼,◯,△\nBo,×,＼,×\nCy,△,◯,＼",
        ",Ann,Bo,Cy\nAnn,×,○3-1,△ 2-2\nBo,× 1-3,×,×0-3\nCy,△2-2,○ 3-0,×",
        ",Ann,Bo,Cy\nAnn,X,W 3-1,D 1-1\nBo,L 1-3,X,4-6 3-6\nCy,D 1-1,6-4 6-3,X",
        "Cup\n     1 2 3\n1. Abb, Ann g NOR 2830 * 1 = 1.5\n2. Bo, Li     CHN 2780 0 * 0 0.0\n"
        "3. Cy, W    m USA 2750 = 1 * 1.5",
        ",Team,A,B,C\nA,Ann,-,3,2\nB,Bo,1,-,0\nC,Cy,2,3,-",
        "Name,1,,2,,3,\nAnn,,,3,1,2,2\nBo,1,3,,,0,1\nCy,2,2,1,0,,",
    ],
)
def test_each_game_of_a_round_robin_counts_once(sheet):
    assert outcomes(sheet) == ["AB", "AC=", "CB"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,1,2,3\nAnn,* *,1 0,½ 1\nBo,0 1,* *,0 0\nCy,½ 0,1 1,* *",
        "Name,1,2,3\nAnn,**,10,½1\nBo,01,**,00\nCy,½0,11,**",
        "Name,1,1,2,2,3,3\nAnn,*,*,1,0,½,1\nBo,0,1,*,*,0,0\nCy,½,0,1,1,*,*",
        "Name,1,2,3\nAnn,*,1,½\n,*,0,1\nBo,0,*,0\n,1,*,0\nCy,½,1,*\n,0,1,*",
        "Home \\ Away,ANN,BOL,CYC\nAnn,—,2–0,1–1\nBo,3–1,—,0–1[a]\nCy,0–2,1–0,—",
        ",Ann,Bo,Cy\nAnn,,2-0,1-1\nBo,3-1,,0-1\nCy,0-2,2-0,",
    ],
)
def test_a_double_round_robin_gives_both_games(sheet):
    assert outcomes(sheet) == ["AB", "AC", "AC=", "BA", "CB", "CB"]


def test_cells_that_disagree_are_a_bad_row_and_forfeits_are_skipped():
    file = read("Name,1,2,3,4\nAnn,*,1,+,\nBo,1,*,1,7\nCy,-,0,*,\nDi,,0,,*")
    assert ([row[2:5] for row in file.rows], file.unplayed) == ([("Bo", "Cy", 1)], 1)
    assert list(map(str, file.problems)) == [
        'Line 2: "Ann" has "1" against "Bo", who has "1" on line 3. Correct one of the two.',
        'Line 3: Against "Di": "7" is not a result such as 1, ½, 0 or 3-1.',
    ]


def test_groups_below_one_another_are_all_read():
    group = "Group {0}\n,Name,1,2,3\n1,A{0},*,1,1\n2,B{0},0,*,1\n3,C{0},0,0,*\n\n"
    assert len(games(group.format("x") + group.format("y"))) == 6


def test_a_cross_table_with_ratings_is_found_among_sheets():
    rows = [["Ann", 1500, "*", 1, 0.5], ["Bo", 1400, 0, "*", 0], ["Cy", 1300, 0.5, 1, "*"]]
    sheets = {"Info": (["a"], [["b"]]), "Table": (["Name", "Elo", "1", "2", "3"], rows)}
    file = as_duels(read_file(write_xlsx(sheets), ReadOptions()))
    assert [row.outcome for row in file.rows] == [1, 0.5, 0]


def test_a_table_by_rounds_is_not_taken_for_a_cross_table():
    with pytest.raises(Refusal, match="No header"):
        read("Name,1,2,3\nAnn,1,1,0\nBo,0,1,1\nCy,1,0,0\nDi,0,0,1")
