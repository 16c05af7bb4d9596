from decimal import Decimal

import pytest

from bot.rules.game import LOSS
from bot.rules.merit import merit_of
from bot.rules.ratings.base import Rating
from tests.rules.build import A, B, game, rated, rules

CLUB = rules("club")


@pytest.mark.parametrize(
    ("winner", "loser", "score", "after", "merit"),
    [
        (1050, 1000, (3, 1), (1058.3, 995.7), ("90", "9")),
        (1000, 1050, (3, 2), (1009.5, 1044.5), ("78.75", "19.6875")),
        (1025.4, 1000, (3, 0), (1035.4, 994), ("100", "0")),
        (1025.5, 1000, (3, 0), (1034.5, 995), ("100", "0")),
        (1500, 1000, (4, 3), (1502.25, 1001.75), ("50", "25")),
        (1501, 1000, (3, 0), (1501, 1000), ("100", "0")),
        (1000, 1501, (4, 1), (1057.6, 1443.4), ("135.09", "13.509")),
    ],
)
def test_the_rulebook_examples_from_either_side(winner, loser, score, after, merit):
    for played in game(A, B, score=score), game(B, A, LOSS, score=score[::-1]):
        ratings = rated("club", [played], {A: winner, B: loser})
        assert (ratings.of(A), ratings.of(B)) == after
        earned = merit_of(CLUB.merit, CLUB.results, ratings.step(0))
        assert (earned[A], earned[B]) == tuple(map(Decimal, merit))


def test_ratings_stay_exact_decimals_over_a_long_history():
    games = [game(*pair, score=(3, 1)) for _ in range(500) for pair in ((A, B), (B, A))]
    assert rated("club", games).current == {A: 3000, B: 3000}


@pytest.mark.parametrize(
    ("gap", "percent"),
    [
        (0, 50),
        (25, 50),
        (26, 59),
        (100, 71),
        (150, 83),
        (200, 91),
        (250, 96),
        (500, 98),
        (501, 100),
    ],
)
def test_win_chances_come_from_the_bands(gap, percent):
    higher, lower = Rating(1000 + gap), Rating(1000)
    assert CLUB.rating.win_chance(higher, lower) == pytest.approx(percent / 100)
    assert CLUB.rating.win_chance(lower, higher) == pytest.approx(1 - percent / 100)
