"""Results as bracket sites, tennis sites and clubs in other languages write them."""

import pytest

from bot.files.names import name_key
from tests.files.test_results import games, read, utc


@pytest.mark.parametrize(
    "sheet",
    [
        "p1,p2,score\nAnn,Bo,2-0\nCy,Di,0--1\nBo,Cy,-1-0",
        "p1,score1,p2,score2\nAnn,2,Bo,0\nCy,0,Di,-1\nBo,DQ,Cy,",
        "winner,loser,winner_score,loser_score,dq\nAnn,Bo,2,0,false\nA,B,0,0,true\nB,C,,,true",
        "player1_name,player2_name,winner_id,scores_csv,state\n"
        'Ann,Bo,71,"3-1,3-2",complete\nCy,Di,72,0--1,complete\nBo,Cy,73,-1-0,complete',
    ],
)
def test_a_bracket_sites_forfeit_is_no_win(sheet):
    file = read(sheet)
    assert (games(sheet), file.unplayed) == ([("Ann", "Bo", 1, (2, 0))], 2)
    assert "Lines 3, 4: A bye or a forfeit is not a played game, so it was skipped." in file.notes


@pytest.mark.parametrize("heading", ["completed", "completed_at", "completedAt"])
def test_the_time_of_completion_dates_a_game(heading):
    [row] = read(f"winner,loser,{heading}\nAnn,Bo,1740830400").rows
    assert [row.played_at] == utc("2025-03-01T12:00")


def test_a_row_without_a_time_keeps_its_place_in_its_day():
    rows = ["2025-03-01,19:00,A,B", "2025-03-01,,B,C", "2025-03-01,19:40,C,D", "2025-03-02,,D,E"]
    for order in rows, rows[::-1]:
        file = read("\n".join(["date,time,winner,loser", *order]))
        in_turn = sorted(file.rows, key=lambda row: (row.played_at, row.line))
        assert [row.first for row in in_turn] == ["A", "B", "C", "D"]


def test_names_of_another_width_are_one_and_near_twins_get_a_note():
    file = read('winner,loser\nCy,Ann Lee\nＣｙ,Bo\nCy.,"Lee, Ann"')
    assert [row.first for row in file.rows] == ["Cy", "Cy", "Cy."]
    twins = [note.split(" are nearly")[0] for note in file.notes if "nearly" in note]
    assert twins == ['"Cy" and "Cy."', '"Ann Lee" and "Lee, Ann"']
    assert name_key("ﾀﾞｲ") == name_key("ダイ")


@pytest.mark.parametrize(
    ("sheet", "column"),
    [
        ("Date,White,Black,Score,Time\n2025-03-01,Ann,Bo,1-0,5+3", "Time"),
        ("White,Black,Score,Time\nAnn,Bo,1-0,5+3", "Time"),
        ('Player1;Player2;Result;Pl1-score;Pl2-score\nAnn;Bo;"1;0";1;0', "Result"),
        ("Home,Away,Score,Completed\nAnn,Bo,1-0,yes", "Completed"),
        ("Home,Away,Result,Game 1,Game 2\nAnn,Bo,1-0,Ryu,Ken", "Game 1"),
    ],
)
def test_a_column_that_is_not_needed_and_never_readable_is_left_out(sheet, column):
    assert games(sheet) == [("Ann", "Bo", 1, (1, 0))]
    assert read(sheet).notes[0].startswith(f'The column "{column}" was left out')


def test_a_column_that_is_needed_or_sometimes_readable_gives_bad_rows():
    assert len(read("p1,p2,score,result\nAnn,Bo,,by KO").problems) == 1
    assert len(read("p1,p2,score,winner\nAnn,Bo,1-0,Ann\nAnn,Bo,1-0,Cy").problems) == 1


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        *((cell, (2, 1)) for cell in ("6-4 3-6 [10-7]", "6-4 6-7(5) (10-8)", "7-6⁵ 3-6 1-0(8)")),
        *((cell, (2, 0)) for cell in ("7-6(7-4) 6-2", "6/4 6/2", "6-4 6-2 0-0", "2-0-1")),
        *((cell, None) for cell in ("4-6 2-1 RET", "RET", "6-3 0-0 ret.", "6-2 DEF", "UNK")),
    ],
)
def test_tennis_scores(cell, score):
    assert games(f"winner_name,loser_name,score\nAnn,Bo,{cell}") == [("Ann", "Bo", 1, score)]


def test_a_retirement_needs_its_winner():
    assert games("p1,p2,score,winner\nAnn,Bo,6-1 RET,Bo") == [("Ann", "Bo", 0, None)]
    assert "Add a winner column" in read("p1,p2,score\nAnn,Bo,6-1 RET").problems[0].message


def test_a_margin_in_go_goes_to_its_colour():
    sheet = "Black,White,Result\nAnn,Bo,B+3.5\nAnn,Bo,W+R"
    assert games(sheet) == [("Bo", "Ann", 0, (0, 3.5)), ("Bo", "Ann", 1, None)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Player 1,Player 2,Set 1,Set 2,Set 3,Set 4\nAnn,Bo,6:2,4:6,10:7,",
        "Spieler A,Spieler B,1. Satz,2. Satz,3. Satz\nAnn,Bo,06:02:00,4:6,7:6(4)",
        "Home,Away,Set 1,,Set 2,,Set 3,\nAnn,Bo,6,2,4,6,10,7",
        "Away,Home,Set 1,Set 1,Set 2,Set 2,Set 3,Set 3\nBo,Ann,2,6,6,4,7,10",
        "P1,P2,P2 Set 1,P2 Set 2,P2 Set 3,P1 Set 1,P1 Set 2,P1 Set 3\nAnn,Bo,2,6,7,6,4,10",
        "Home,Away,set1_home,set1_away,set2_home,set2_away,set3_home,set3_away\nAnn,Bo,6,2,4,6,6,0",
        "Winner,Loser,WPts,LPts,W1,L1,W2,L2,W3,L3\nAnn,Bo,300,9000,6,2,4,6,7,6",
        "P1,P2,G1,G2,G3\nAnn,Bo,11-2,9-11,11-7",
        "P1,P2,S1,S2,S3\nAnn,Bo,11-2,9-11,11-7",
        "P1,P2,Game 1,Game 2,Game 3\nAnn,Bo,Ann,Bo,Ann",
        "選手1,選手2,第1ゲーム,第2ゲーム,第3ゲーム\nAnn,Bo,11-2,9-11,11-7",
    ],
)
def test_sets_in_columns(sheet):
    assert games(sheet) == [("Ann", "Bo", 1, (2, 1))]


def test_a_status_marks_retirements_and_walkovers():
    sheet = (
        "Winner,Loser,WPts,LPts,W1,L1,W2,L2,Wsets,Lsets,Comment\n"
        "Ann,Bo,30,900,6,4,6,3,2,0,Completed\nCy,Di,1,2,4,6,2,1,0,1,Retired\nA,B,1,2,,,,,,,Walkover"
    )
    assert games(sheet) == [("Ann", "Bo", 1, (2, 0)), ("Cy", "Di", 1, None)]
    assert read(sheet).unplayed == 1
    assert read("P1,P2,Set 1,Set 2\nAnn,Bo,,\nAnn,Bo,w/o,").unplayed == 2


@pytest.mark.parametrize(
    ("header", "score"),
    [
        *(
            (header, "3;1")
            for header in (
                "Datum;Heimmannschaft;Gastmannschaft;Tore Heim;Tore Gast",
                "Date;Équipe à domicile;Équipe à l'extérieur;Buts domicile;Buts extérieur",
                "Fecha del partido;Equipo local;Equipo visitante;Goles local;Goles visitante",
                "Data;Time 1;Time 2;Gols 1;Gols 2",
                "Data;Squadra di casa;Squadra ospite;Gol casa;Gol ospite",
                "Datum;Thuisploeg;Uitploeg;Doelpunten thuis;Doelpunten uit",
                "試合日;ホームチーム;アウェイチーム;ホーム得点;アウェイ得点",
                "Date;Vainqueur;Perdant;Score du vainqueur;Score du perdant",
            )
        ),
        *(
            (header, "3-1")
            for header in (
                "Datum;Weiß;Schwarz;Ergebnis",
                "Date;Blancs;Noirs;Résultat",
                "Fecha;Ganador;Perdedor;Marcador",
                "Data;Mandante;Visitante;Placar",
                "Data;Giocatore 1;Giocatore 2;Risultato",
                "Datum;Wit;Zwart;Uitslag",
                "日付;プレイヤー１;プレイヤー２;スコア",
            )
        ),
        ("Data;Jogador 1;Jogador 2;Placar;Vencedor", "3-1;Ann"),
    ],
)
def test_headings_in_other_languages(header, score):
    sheet = f"{header}\n15/03/2025;Ann;Bo;{score}"
    assert games(sheet) == [("Ann", "Bo", 1, (3, 1))]
    assert [read(sheet).rows[0].played_at] == utc("2025-03-15T00:00")


def test_points_beside_a_chess_result_are_the_standings():
    sheet = "Bo.;White;Pts.;Result;Pts.;Black\n1;Ann;0;1 - 0;2;Bo\n2;Cy;0;½ - ½;0;Di"
    assert games(sheet) == [("Ann", "Bo", 1, (1, 0)), ("Cy", "Di", 0.5, (0.5, 0.5))]


@pytest.mark.parametrize(
    "sheet",
    [
        "Player A,Player B,A1,A2,A3,B1,B2,B3\nAnn,Bo,11,9,11,7,11,3",
        "P1,P2,P1S1,P2S1,P1S2,P2S2,P1S3,P2S3\nAnn,Bo,6,4,3,6,6,2",
        "Player 1,Player 2,Set1_1,Set1_2,Set2_1,Set2_2,Set3_1,Set3_2\nAnn,Bo,6,4,3,6,6,2",
        *(f"ホーム,スコア,アウェイ\nAnn,2{mark}1,Bo" for mark in "対ー×"),
    ],
)
def test_more_ways_to_write_two_to_one(sheet):
    assert games(sheet) == [("Ann", "Bo", 1, (2, 1))]


@pytest.mark.parametrize(
    ("header", "won", "lost"),
    [
        ("名前,対戦相手,勝敗", "◯", "×"),
        ("名前,対戦相手,勝敗", "○", "x"),
        ("先手,後手,勝者", "先手", "後手"),
        ("Weiß,Schwarz,Sieger", "Weiß", "Schwarz"),
        ("Spieler,Gegner,Ergebnis", "gewonnen", "verloren"),
    ],
)
def test_a_win_and_a_loss_in_other_languages(header, won, lost):
    sheet = f"{header}\nAnn,Bo,{won}\nAnn,Cy,{lost}"
    assert games(sheet) == [("Ann", "Bo", 1, None), ("Ann", "Cy", 0, None)]


def test_a_japanese_time_of_day():
    sheet = "日時,勝者,敗者\n2025年3月15日 18時5分,Ann,Bo\n2025年3月15日19時,Ann,Bo"
    assert [row.played_at for row in read(sheet).rows] == utc(
        "2025-03-15T18:05", "2025-03-15T19:00"
    )
