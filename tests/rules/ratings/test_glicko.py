"""Glicko and Elo with sides, against worked examples and two real histories."""

import csv
from datetime import UTC, datetime
from itertools import groupby

import pytest

from bot.rules.game import BEGINNING, DAY, Adjustment, Game, Side
from bot.rules.ratings.base import Rating, Setup
from bot.rules.ratings.rate import carry_over, rate
from tests.rules.build import A, B, C, D, rules

GLICKO, ELO = rules("glicko").rating, rules("elo").rating


def near(expected):
    return pytest.approx(expected, abs=0.0005)


def placed(*places, day=0):
    return Game(day * DAY, 1, tuple(Side((p,), place) for p, place in enumerate(places, A)))


def after(game, *given, system=GLICKO):
    """The ratings and the deviations. `given` is a player, a rating and a deviation."""
    ratings = rate(Setup(system, adjustments=[Adjustment(BEGINNING, *g) for g in given]), [game])
    found = [ratings.rating(player) for player in game.players]
    return [each.value for each in found], [each.deviation for each in found]


def test_one_against_one_is_glickmans_formula():
    assert after(placed(1, 2)) == (near([1662.212, 1337.788]), near([290.231] * 2))
    assert after(placed(1, 2), (A, 1500, 200), (B, 1400, 30)) == (
        near([1563.432, 1398.343]),
        near([175.220, 29.925]),
    )


def test_a_new_player_moves_further_than_their_partner():
    doubles = Game(0, 1, (Side((A, B), 1), Side((C, D), 2)))
    values, _ = after(doubles, (A, 1600, 60), (C, 1550, 100), (D, 1450, 100))
    assert values == near([1603.497, 1619.004, 1539.356, 1439.356])


def test_four_new_players():
    assert after(placed(1, 2, 2, 4)) == (
        near([1710.448, 1500, 1500, 1289.552]),
        near([269.916] * 4),
    )
    assert after(placed(1, 2, 2, 2))[0] == near([1710.448, *[1429.851] * 3])
    assert after(placed(1, 2, 2, 4), system=ELO)[0] == near([1216, 1200, 1200, 1184])
    assert after(placed(1, 2, 2, 2), system=ELO)[0] == near([1216, *[1194.667] * 3])


def test_a_deviation_grows_with_idle_time_up_to_a_new_players():
    rating = Rating(1600, 75, 0)
    assert GLICKO.aged(rating, 365 * DAY).deviation == near(125)
    assert GLICKO.aged(rating, 50 * 365 * DAY).deviation == 350
    assert GLICKO.aged(rating, -DAY).deviation == 75
    ratings = rate(Setup(GLICKO, carried={A: rating}), [placed(1, 2, day=365)])
    assert ratings.step(0).ratings(A)[0].deviation == near(125)


def test_a_win_chance_allows_for_the_doubt_on_both_sides():
    own = GLICKO.side_rating([Rating(1600, 60), Rating(1500, 350)])
    assert own[:2] == near((1550, 177.553))
    assert GLICKO.win_chance(own, Rating(1400, 200)) == near(0.6589)


def test_a_rating_is_provisional_while_it_is_unsure_and_has_few_games():
    assert GLICKO.is_provisional(Rating(1500, 110.1, games=14))
    assert not GLICKO.is_provisional(Rating(1500, 110, games=14))
    assert not GLICKO.is_provisional(Rating(1500, 300, games=15))
    assert not ELO.is_provisional(Rating(1200))


@pytest.mark.parametrize(("given", "deviation"), [(None, 290.231), (50, 50)])
def test_a_set_rating_keeps_its_deviation_unless_one_is_given(given, deviation):
    setup = Setup(GLICKO, adjustments=[Adjustment((0, 2), A, 2000, given)])
    assert rate(setup, [placed(1, 2)]).rating(A)[:2] == near((2000, deviation))


def test_a_new_season_moves_the_deviation_by_the_same_share_as_the_rating():
    season = rate(Setup(GLICKO), [placed(1, 2)])
    assert carry_over(season, GLICKO, 0.25)[A][:2] == near((1540.553, 335.058))
    assert carry_over(season, GLICKO, 1)[A] == season.rating(A)
    assert carry_over(rate(Setup(ELO), [placed(1, 2)]), GLICKO, 1)[A][:2] == (1216, 350)


@pytest.mark.parametrize("system", [GLICKO, ELO])
def test_the_working_comes_to_each_players_change(system):
    game = Game(0, 1, (Side((A, B), 2), Side((C,), 1), Side((D, 5, 6), 2), Side((7,), 4)))
    given = [Adjustment(BEGINNING, p, 1300 + 70 * p, 45 * p) for p in game.players]
    step = rate(Setup(system, adjustments=given), [game]).step(0)
    worked = {each.player: each.change for each in system.workings(step)}
    assert worked == pytest.approx({player: step.change(player) for player in game.players})


def test_the_widest_gap_does_not_overflow():
    system = GLICKO.model_copy(update={"deviation": 1})
    assert after(placed(1, 2), (A, -1e6, 1), (B, 1e6, 1), system=system)[0][0] > -1e6


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def time_of(row):
    return int(datetime.fromisoformat(row["date"]).replace(tzinfo=UTC).timestamp())


def test_beach_doubles(real_data):
    games = []
    for number, row in enumerate(rows_of(real_data / "beach_doubles.csv")):
        won, lost = (row["winner1"], row["winner2"]), (row["loser1"], row["loser2"])
        games.append(Game(time_of(row), number, (Side(won, 1), Side(lost, 2))))
    assert rate(Setup(GLICKO), sorted(games)).of("April Ross") == near(2750.347)
    assert rate(Setup(ELO), sorted(games)).of("April Ross") == near(1978.372)


def test_formula_one(real_data):
    games = []
    for number, rows in groupby(rows_of(real_data / "f1_2012.csv"), lambda row: row["match"]):
        race = list(rows)
        last = sum(row["place"] != "DNF" for row in race) + 1
        places = (last if row["place"] == "DNF" else int(row["place"]) for row in race)
        sides = (Side((row["player"],), place) for row, place in zip(race, places, strict=True))
        games.append(Game(time_of(race[0]), int(number), tuple(sides)))
    assert rate(Setup(GLICKO), games).of("fernando-alonso") == near(1905.720)
