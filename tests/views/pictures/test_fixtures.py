import pytest

from bot.views.pictures.bracket import Round, bracket_pages, draw_bracket
from bot.views.pictures.cross_table import Cell, Row, cross_table_pages, draw_cross_table
from bot.views.pictures.ladder import Rung, draw_ladder, ladder_pages
from bot.views.pictures.ties import SeatLabel, Tie

LONG = "W名" * 50


def tie(name):
    return Tie(
        SeatLabel(name, 64, "2½", won=True), SeatLabel(LONG, 33, forfeited=True, marked=True)
    )


def knockout(*sizes):
    return [Round(f"R{size}", tuple(tie(f"{size}.{n}") for n in range(size))) for size in sizes]


@pytest.mark.parametrize(
    ("sizes", "page_count"),
    [
        ((1,), 1),
        ((4, 2, 1), 1),
        ((8, 4, 2, 1), 2),
        ((16, 8, 4, 2, 1), 3),
        ((32, 16, 8, 4, 2, 1), 5),
        ((12, 6, 3), 2),
        ((32, 16), 4),
    ],
)
def test_bracket_pages_show_every_tie(labels, sizes, page_count):
    rounds = knockout(*sizes)
    pages = bracket_pages(rounds, [("Third place", Tie(SeatLabel("Third"), "Bye"))])
    seen = []
    for page in pages:
        labels.clear()
        draw_bracket("Cup", "2026", page)
        labels.assert_tidy()
        seen += labels.texts()
    assert len(pages) == page_count
    assert {tie.first.name for round_ in rounds for tie in round_.ties} <= set(seen)
    assert "FF" in seen
    assert seen.count("Third") == seen.count("Bye") == 1


def test_a_tie_sits_between_those_that_feed_it(labels):
    draw_bracket("Cup", "", bracket_pages(knockout(16, 8, 4, 2, 1))[1])
    upper, lower, next_tie = map(labels.one, ["16.10", "16.11", "8.5"])
    assert next_tie.y == (upper.y + lower.y) / 2
    assert next_tie.left > upper.right


def test_a_ladder_climbs_to_its_title_match(labels):
    rungs = [Rung(f"Game {n}", tie(f"P{n}")) for n in range(1, 16)]
    top, bottom = ladder_pages(rungs, Rung("Title match", Tie(SeatLabel("Holder"))))
    draw_ladder("King of Force", "", top)
    labels.assert_tidy()
    assert labels.one("Holder").y < labels.one("P15").y < labels.one("P4").y
    assert (bottom.rungs, bottom.title_match) == (tuple(rungs[:3]), None)


@pytest.mark.parametrize(("players", "legs"), [(3, 1), (10, 2), (11, 2), (24, 1)])
def test_a_cross_table_shows_every_game(labels, players, legs):
    games = ((Cell("½", "draw"),) * legs,) * players
    rows = [Row(LONG, "12½", games)] * players
    draws = 0
    for page in cross_table_pages(rows, legs):
        labels.clear()
        draw_cross_table("League", "", page)
        labels.assert_tidy()
        draws += labels.texts().count("½")
    assert draws == players * (players - 1) * legs


def test_a_game_is_in_its_players_row_and_its_opponents_column(labels):
    ann = Row("Ann", "p", ((), (), (Cell("+", "win"),)))
    others = [Row(name, "p", ((), (), ())) for name in ("Bo", "Cy")]
    draw_cross_table("League", "", cross_table_pages([ann, *others])[0])
    game = labels.one("+")
    heading = min((label for label in labels if label.text == "3"), key=lambda label: label.y)
    assert game.y == pytest.approx(labels.one("Ann").y, abs=2)
    assert game.left == pytest.approx(heading.left, abs=2)
