import random
from decimal import Decimal

import pytest

from bot.rules.game import LOSS, WIN
from bot.rules.merit import merit_of
from bot.rules.numbers import exact
from bot.rules.ratings.base import Rating, Setup
from bot.rules.ratings.definitions import Results, ScoreRule
from bot.rules.ratings.rate import rate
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


@pytest.mark.parametrize("round_gap", [True, False])
@pytest.mark.parametrize("base", ["7", "7.123457"])
def test_every_step_equals_its_working_in_decimals(round_gap, base):
    first_band = CLUB.rating.bands[0].model_copy(update={"favourite_wins": Decimal(base)})
    bands = first_band, *CLUB.rating.bands[1:]
    system = CLUB.rating.model_copy(
        update={"round_gap": round_gap, "bands": bands, "compensation_up_to": 60}
    )
    odd = ScoreRule(winner_factor=Decimal("0.333333"), loser_factor=Decimal("1.5"))
    results = Results(draws=False, scores=CLUB.results.scores | {"3-2": odd})
    starts = [1000, 1025.5, 1000 / 3, 0.1 + 0.2, 0, -12.3, 99_999_999.1, 1010.123456789]
    chance, games = random.Random(1), []
    for number in range(1000):
        outcome, score = chance.choice([(WIN, (3, 1)), (WIN, (3, 2)), (LOSS, (0, 3)), (WIN, None)])
        games.append(game(*chance.sample(range(8), 2), outcome, hour=number, score=score))
    ratings = rate(Setup(system, results, carried=dict(enumerate(map(Rating, starts)))), games)
    for step in map(ratings.step, range(len(games))):
        sums, duel = system.explain(results, step), step.game.duel
        for player, change in (duel.winner, sums.winner_change), (duel.loser, sums.loser_change):
            assert step.after(player) == float(exact(step.before(player)) + change)
