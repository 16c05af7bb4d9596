from pytest import approx

from bot.rules.game import DRAW, HOUR, Adjustment
from bot.rules.ratings.base import Rating
from bot.rules.ratings.rate import carry_over
from tests.rules.build import A, B, C, game, rated, rules


def test_a_beats_b_then_c():
    ratings = rated("elo", [game(A, B), game(A, C)])
    assert ratings.current == approx({A: 1231.264, B: 1184, C: 1184.736}, abs=0.0005)


def test_a_draw_scores_a_half():
    ratings = rated("elo", [game(A, B, DRAW)], {A: 1400, B: 1000})
    assert ratings.of(A) == approx(1400 + 32 * (0.5 - 10 / 11))


def test_a_set_rating_holds_from_its_moment():
    later = [Adjustment((HOUR, 1), A, 1500)]
    ratings = rated("elo", [game(A, B), game(A, C, hour=2)], {C: 1500}, later)
    assert ratings.current == {A: 1516, B: 1184, C: 1484}


def test_a_new_season_keeps_softens_or_resets():
    ratings, system = rated("club", [], {A: 1058.3}), rules("club").rating
    assert carry_over(ratings, system, 1) == {A: Rating(1058.3)}
    assert carry_over(ratings, system, 0.5) == {A: Rating(1029.15)}
    assert carry_over(ratings, system, 0) == {}
