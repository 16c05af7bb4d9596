"""Files of doubles, and of games of several sides."""

import pytest

from bot.files.options import ReadOptions
from bot.files.ratings import RatingsFile
from bot.files.reading import read_file
from bot.rules.errors import Refusal


def read(text, **options):
    return read_file(text.encode(), ReadOptions(**{"has_partners": True} | options))


def shown(file):
    """Each game like "1 Ann+Bo 10, 2 Cy+Di 8"."""

    def side_of(row, side):
        score = "" if side.score is None else f" {side.score:g}"
        names = "+".join(row.names[at] for at in side.players)
        return f"{side.place}{'!' * side.dnf} {names}{score}"

    return [", ".join(side_of(row, side) for side in row.sides) for row in file.rows]


def games(text, **options):
    file = read(text, **options)
    assert file.problems == []
    return shown(file)


@pytest.mark.parametrize(
    "header",
    [
        "winner1,winner2,loser1,loser2,winner score,loser score",
        "Winner A,Winner B,Loser A,Loser B,score1,score2",
        "w_player1,w_player2,l_player1,l_player2,w_score,l_score",
        "Winner,Partner,Loser,Partner,Winner score,Loser score",
        "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Team 1 Score,Team 2 Score",
        "team_a_player_1,team_a_player_2,team_b_player_1,team_b_player_2,score_a,score_b",
        "Red offense,Red defense,Blue offense,Blue defense,Red score,Blue score",
        "Home 1,Home 2,Away 1,Away 2,Home goals,Away goals",
        "Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2",
        "Player,Partner,Opponent 1,Opponent 2,Score,Opponent score",
        "player1a,player1b,player2a,player2b,score1,score2",
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2",
        "A1,A2,B1,B2,Score A,Score B",
        "t1p1,t1p2,t2p1,t2p2,score1,score2",
        "Sieger 1,Sieger 2,Verlierer 1,Verlierer 2,Tore 1,Tore 2",
    ],
)
def test_doubles_with_a_column_for_each_player(header):
    text = f"{header}\nAnn,Bo,Cy,Di,10,8\nAnn,,Cy,Di,10,3"
    assert games(text) == ["1 Ann+Bo 10, 2 Cy+Di 8", "1 Ann 10, 2 Cy+Di 3"]
    assert games(text.split("\n")[1], columns=header) == ["1 Ann+Bo 10, 2 Cy+Di 8"]


@pytest.mark.parametrize("winner", ["Blue", "2", "Di & Cy", "Cy/Di", "Cy"])
def test_a_winning_pair_is_named_in_any_way(winner):
    text = f"Red 1,Red 2,Blue 1,Blue 2,Winner\nAnn,Bo,Cy,Di,{winner}"
    assert games(text) == ["2 Ann+Bo, 1 Cy+Di"]


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Home 1,Away 1,Home 2,Away 2,Score\nAnn,Bo,1,0,2,1,3-1",
        "Home team,Away team,Home 1,Away 1,Home 2,Away 2,Score\nAnn,Bo,1,0,2,1,3-1",
        "Winner,Winner,Loser,Loser,Score\nAnn,7,Bo,12,3-1",
    ],
)
def test_numbers_beside_a_side_are_no_partners(text):
    assert games(text) == ["1 Ann 3, 2 Bo 1"]


@pytest.mark.parametrize("mark", [" + ", " & ", " / ", "/", "+"])
def test_doubles_with_a_cell_for_each_side(mark):
    assert games(f"winner,loser\nAnn{mark}Bo,Cy{mark}Di") == ["1 Ann+Bo, 2 Cy+Di"]


def test_only_a_plus_splits_a_cell_unless_nine_in_ten_are_joined():
    pairs = "winner,loser\n" + "Ann & Bo,Cy / Di\n" * 4
    assert games(pairs + "AC/DC & Bo,Cy")[-1] == "1 AC/DC+Bo, 2 Cy"
    assert games(pairs + "Ann,Cy")[0] == "1 Ann & Bo, 2 Cy / Di"
    assert "fewer than 90%" in read(pairs + "Ann,Cy").notes[0]
    clubs = "winner,loser\nBrighton & Hove Albion,Leeds\nAnn + Bo,Cy"
    assert games(clubs) == ["1 Brighton & Hove Albion, 2 Leeds", "1 Ann+Bo, 2 Cy"]
    assert games(clubs, whole_names=frozenset({"ann+bo"}))[1] == "1 Ann + Bo, 2 Cy"
    duels = read(pairs, has_partners=False)
    assert shown(duels)[0] == "1 Ann & Bo, 2 Cy / Di" and "side_size" in duels.notes[0]


def test_nobody_plays_twice():
    file = read("winner,loser\nAnn + Bo,Cy + ann\nAnn + Ann,Cy + Di")
    assert list(map(str, file.problems)) == [
        'Line 2: "Ann" is on both sides.',
        'Line 3: "Ann" is named twice.',
    ]


@pytest.mark.parametrize(
    "header", ["match,player,place", "Race,Driver,Pos", "Round,Name,Position", "Pod,Player,Result"]
)
@pytest.mark.parametrize(
    "places",
    ["1 2 2 4 DNF DNF", "1st T2 T2 4th Ret DSQ", "P1 =2 =2 4. NC dq", "1 2 = 3 R D.N.F."],
)
def test_a_row_for_each_player(header, places):
    rows = [f"7,{name},{place}" for name, place in zip("ABCDEF", places.split(), strict=True)]
    assert games("\n".join([header, *rows, "7,G,DNS"])) == ["1 A, 2 B, 2 C, 4 D, 5! E, 5! F"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "match,player,score|1,A,7|1,B,9|1,C,7|1,D,DNF|1,E,-2",
            "2 A 7, 1 B 9, 2 C 7, 5! D, 4 E -2",
        ),
        ("match,player,place,side|1,A,1,x|1,C,2,y|1,B,1,x|1,D,,y", "1 A+B, 2 C+D"),
        ("match,player,place,side|1,A,1,x|1,B,1,x|1,C,3,y|1,D,3,y", "1 A+B, 2 C+D"),
        ("match,player,side,score|1,A,x,3|1,B,x,4|1,C,y,5|1,D,y,5", "2 A+B 7, 1 C+D 10"),
        ("match,player,side,score|1,A,x,3|1,B,x,3|1,C,y,5|1,D,y,5", "2 A+B 3, 1 C+D 5"),
        ("match,player,score,status|1,A,3,ok|1,B,5,ok|1,C,9,DSQ", "2 A 3, 1 B 5, 3! C 9"),
        ("match,player,place|1,A + B,1|1,C + D,2", "1 A+B, 2 C+D"),
        ("game,team,player,result|1,x,A,win|1,x,B,win|1,y,C,loss", "1 A+B, 2 C"),
        ("race,pos,driver,team,points|1,1,A,x,25|1,2,B,x,18|1,3,C,y,15", "1 A, 2 B, 3 C"),
        ("race,driver,position,status|1,A,1,Finished|1,B,\\N,Engine|1,C,,Ret", "1 A, 2! B, 2! C"),
        ("race,driver,pos,time|1,A,1,1:34:09|1,B,2,+2.1|1,C,3,+1 lap", "1 A, 2 B, 3 C"),
        ("round,player,place,score|1,A,1,68|1,B,2,70|1,C,3,75", "1 A, 2 B, 3 C"),
        ("game,player,won|1,A,|1,B,x|1,C,", "2 A, 1 B, 2 C"),
        ("match,player,place|1,,|,A,1|,B,2|,C,3", "1 A, 2 B, 3 C"),
        ("date,player,place|2024-03-15,A,1|,B,2|,C,3", "1 A, 2 B, 3 C"),
        ("date,player 1,player 2,player 3,player 4,winner|2024-03-15,A,B,C,,b", "2 A, 1 B, 2 C"),
        ("player1,player2,player3,winner|A,B,C,draw", "1 A, 1 B, 1 C"),
        ("player1,score1,player2,score2,player3,score3|A,5,B,9,C,7", "3 A 5, 1 B 9, 2 C 7"),
        ("date,1st,2nd,3rd,4th|2024-03-15,A,B,C,-", "1 A, 2 B, 3 C"),
        ("Winner,Loser 1,Loser 2,Loser 3|A,B,C,D", "1 A, 2 B, 2 C, 2 D"),
        ("Winner,Second,Third|A,B,C", "1 A, 2 B, 3 C"),
    ],
)
def test_the_habits_of_sheets_with_several_sides(text, expected):
    assert games(text.replace("|", "\n")) == [expected]


def test_where_named_teams_compete_their_players_are_left_out():
    text = "match,team,player,goals\n1,Red,A,2\n1,Red,B,1\n1,Blue,C,2\n1,Blue,D,0"
    assert games(text, has_teams=True) == ["1 Red 3, 2 Blue 2"]


def test_a_match_id_may_come_again():
    days = "1,2024-03-15,A,1\n1,2024-03-16,A,2\n1,2024-03-15,B,2\n1,2024-03-16,B,1\n"
    times = days.replace("-15", "-17 18:00").replace("-16", "-17 20:00")
    assert games("match,date,player,place\n" + days + times) == ["1 A, 2 B", "2 A, 1 B"] * 2
    tables = "season,round,table,player,place\n1,1,1,A,1\n1,1,1,B,2\n1,1,2,C,1\n1,1,2,D,2\n"
    assert games(tables + "2,1,1,A,2\n2,1,1,B,1") == ["1 A, 2 B", "1 C, 2 D", "2 A, 1 B"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,2024-03-15,C,thrid", 'Line 4: "thrid" is not a place'),
        ("1,2024-03-15,C,", '"C" on line 4 has no place'),
        ("1,2024-03-15,,3", "Line 4: A player's name is missing"),
        ("1,2024-03-15,a,3", '"A" is in this game twice'),
        ("1,2024-13-45,C,3", 'Line 4: "2024-13-45" is not a'),
        ("1,2024-03-15,C, Jr,3", "Line 4: More cells"),
    ],
)
def test_a_bad_row_leaves_out_its_whole_game(row, cause):
    good = "{0},2024-03-15,A,1\n{0},2024-03-15,B,2\n"
    file = read(f"match,date,player,place\n{good.format(1)}{row}\n{good.format(2)}")
    (problem,) = file.problems
    assert cause in str(problem) and [row.line for row in file.rows] == [5]


def test_other_files_are_not_taken_for_placings():
    assert isinstance(read("date,rank,player,rating\n2024-03-15,1,Ann,1500"), RatingsFile)
    for header in (
        "round,player,versus,result",
        "date,player,foe,score",
        "player,opponent1,opponent2,result",
    ):
        with pytest.raises(Refusal, match="No header names"):
            read(f"{header}\n1,Ann,Bo,1")
