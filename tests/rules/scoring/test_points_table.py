import random
from fractions import Fraction

import pytest

from bot.files.presets import preset_text
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, Game, Side
from bot.rules.rulebook import parse_rules
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.round_robins import RoundRobins
from bot.rules.scoring.season import SeasonPoints
from bot.rules.sides import check_sides
from bot.store import game_codec
from tests.rules.build import A, B, C, D, E, game, rules

DNF = "DNF"


def race(*places):
    """The places of A, B, C and so on."""
    last = len(places) - places.count(DNF) + 1
    sides = (
        Side((player,), last if place == DNF else place, dnf=place == DNF)
        for player, place in enumerate(places, 1)
    )
    return Game(0, 0, tuple(sides))


def season(games, earlier=None, **scoring):
    numbered = [each._replace(id=number) for number, each in enumerate(games, 1)]
    return SeasonPoints(Scoring(**scoring), numbered, RoundRobins(frozenset(), [], {}), [], earlier)


def table(games, **scoring):
    points = season(games, **scoring)
    return [
        (r.rank, r.player, r.points, r.tiebreak) for r in points.table(frozenset(points.players))
    ]


def test_a_shared_place_pays_the_mean_and_a_dnf_pays_nothing():
    rows = table([race(1, 2, 2, DNF, 4)], places=[25, 18, 15, 12, 10])
    half = Fraction(33, 2)
    assert [row[:3] for row in rows] == [
        (1, A, 25),
        (2, B, half),
        (2, C, half),
        (4, E, 12),
        (5, D, 0),
    ]
    assert [row[2] for row in table([race(1, 2, 2, 2)], places=[4, 3])] == [4, 1, 1, 1]
    assert [row[2] for row in table([race(1, 1, 3, DNF)], win=5, draw=3, loss=1)] == [3, 3, 1, 0]


def test_each_player_of_a_side_gets_its_points():
    doubles = Game(0, 0, (Side((A, B), 2), Side((C, D), 1)))
    assert [row[:3] for row in table([doubles])] == [(1, C, 3), (1, D, 3), (3, A, 0), (3, B, 0)]


def test_the_worst_results_are_dropped_but_count_back():
    races = [race(1, 2, 3), race(2, 1, 3), race(3, 2, 1)]
    scoring = {"places": [10, 6, 4], "best_of": 2}
    assert table(races, **scoring) == [
        (1, B, 16, "countback"),
        (2, A, 16, "countback"),
        (3, C, 14, None),
    ]
    assert [each.is_dropped for each in season(races, **scoring).earned_by(B)] == [
        False,
        False,
        True,
    ]


def test_a_small_game_neither_pays_nor_counts_back():
    rows = table([race(1, 2, 3), race(2, 1, 3), race(2, 1)], places=[10, 6], min_sides=3)
    assert rows[:2] == [(1, A, 16, None), (1, B, 16, None)]


@pytest.mark.parametrize(
    ("tiebreak", "order"),
    [
        ("score_difference", [B, A]),
        ("score_for", [A, B]),
        ("head_to_head", [A, B]),
        ("sonneborn_berger", [A, B]),
    ],
)
def test_tiebreaks(tiebreak, order):
    rows = table([game(A, B, score=(9, 8)), game(B, C, score=(0.5, -4))], tiebreaks=[tiebreak])
    assert [(player, by) for _, player, _, by in rows[:2]] == [(each, tiebreak) for each in order]


@pytest.mark.parametrize("tiebreak", ["wins", "countback"])
def test_a_win_goes_before_three_draws(tiebreak):
    rows = table([*[game(A, C, DRAW)] * 3, game(B, D)], tiebreaks=[tiebreak])
    assert [row[:2] for row in rows] == [(1, B), (2, A), (2, C), (4, D)]


def test_a_circle_of_wins_is_a_tie():
    assert {row[0] for row in table([game(A, B), game(B, C), game(C, A)])} == {1}


def test_reusing_an_earlier_tally_changes_nothing():
    dice, games, points = random.Random(1), [], season([])
    for _ in range(150):
        if games and dice.random() < 0.3:
            games.pop(-dice.randint(1, min(3, len(games))))
        else:
            pair, score = dice.sample(range(1, 25), 2), (dice.random(), -dice.random())
            games.insert(len(games) - dice.choice((0, 0, 2)), game(*pair, score=score))
        before, rows_before = points, points.table(frozenset(points.players))
        points, afresh = season(games, points.tally, best_of=3), season(games, best_of=3)
        assert points.table(frozenset(points.players)) == afresh.table(frozenset(afresh.players))
        assert points.earned_by(A) == afresh.earned_by(A)
        assert before.table(frozenset([*before.players, 99]))[0][:3] == (
            rows_before[0][:3] if rows_before else (1, 99, 0)
        )


def test_a_dnf_is_last_and_survives_the_codec():
    results, raced = rules("racing").results, race(1, DNF, 2, DNF)
    check_sides(results, raced.sides)
    assert game_codec.decode(game_codec.encode(raced)) == raced
    assert game_codec.decode(game_codec.encode(race(1, DNF))) == race(1, DNF)
    with pytest.raises(Refusal, match="A DNF comes after every side that finished"):
        check_sides(results, [Side((A,), 1), Side((B,), 2, dnf=True), Side((C,), 3)])
    with pytest.raises(Refusal, match="Every side is a DNF"):
        check_sides(results, race(DNF, DNF).sides)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ("places = [3, 1]\nwin = 3", "either places, or win"),
        ("places = [1, 3]", "a lower place can't pay more"),
        ("win = 1\ndraw = 2", "a draw something between"),
        ('tiebreaks = ["wins", "wins"]', "listed twice"),
        ("min_sides = 3", "none would score"),
        ("[points]", "not both"),
    ],
)
def test_scoring_that_makes_no_sense_is_refused(section, cause):
    with pytest.raises(Refusal, match=cause):
        parse_rules(f"{preset_text('elo')}\n[scoring]\n{section}")


def test_a_title_takes_the_leagues_points_unless_it_has_its_own():
    title = '[[titles]]\nkey = "{0}"\nname = "{0}"\nstages = [{{ kind = "round_robin"{1} }}]\n'
    book = parse_rules(
        preset_text("table") + title.format("a", "") + title.format("b", ", win = 2")
    )
    taken, own = (each.format.stages[0] for each in book.titles)
    assert (taken.win, taken.draw, own.win, own.draw) == (3, 1, 2, Fraction(1, 2))
    assert taken.tiebreaks == own.tiebreaks == book.scoring.tiebreaks
