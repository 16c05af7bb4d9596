import math
import random
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.ratings.base import Setup
from bot.rules.ratings.rate import rate
from tests.bench import made_up
from tests.rules.build import A, B, C, D, game, rated, rules

CHAIN = [game(A, B), game(B, C), game(B, D)]


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([], {}),
        ([game(A, B)], {A: 1216.284, B: 1183.716}),
        ([game(A, B), game(A, C)], {A: 1231.127, B: 1184.437, C: 1184.437}),
        ([game(A, B)] * 3, {A: 1241.310, B: 1158.690}),
        ([game(A, B)] * 20, {A: 1241.310, B: 1158.690}),
        (CHAIN, {A: 1217.812, B: 1214.892, C: 1183.648, D: 1183.648}),
        (
            [*[game(A, B)] * 4, game(A, B, LOSS), game(A, B, DRAW), game(C, A)],
            {A: 1205.285, B: 1177.375, C: 1217.340},
        ),
    ],
)
def test_the_rulebook_examples(games, expected):
    assert rated("event", games).current == approx(expected, abs=0.0005)


def test_what_matches_are_worth_now():
    worths = rated("event", CHAIN).worths(B)
    assert list(worths.values()) == approx([-17.812, 16.352, 16.352], abs=0.0005)


def test_what_a_match_did_at_the_time_ignores_later_ones():
    step = rated("event", [game(A, B), game(A, C), game(B, C)]).step(1)
    assert (step.before(A), step.after(A)) == approx((1216.284, 1231.127), abs=0.0005)


def random_games(seed, players, count):
    chance = random.Random(seed)
    return [
        game(*sorted(chance.sample(range(players), 2)), chance.choice([WIN, WIN, WIN, DRAW, LOSS]))
        for _ in range(count)
    ]


@pytest.mark.parametrize(("players", "count"), [(5, 80), (30, 200), (150, 3000)])
def test_agrees_with_scikit_learn(players, count):
    # Imported here, or every worker would spend seconds on it while collecting.
    from sklearn.linear_model import LogisticRegression

    played = random_games(count, players, count)
    games = [each.duel for each in played]
    meetings = Counter((each.first, each.second) for each in games)
    design = np.zeros((count, players))
    for row, each in enumerate(games):
        design[row, each.first], design[row, each.second] = 1, -1
    weight = np.array([min(1, 3 / meetings[each.first, each.second]) for each in games])
    score = np.array([each.outcome for each in games])
    scale = math.log(10) / 400
    oracle = LogisticRegression(C=(79 * scale) ** 2, fit_intercept=False, tol=1e-10, max_iter=1000)
    oracle.fit(
        np.vstack([design, design]),
        [1] * count + [0] * count,
        sample_weight=np.concatenate([weight * score, weight * (1 - score)]),
    )
    expected = dict(enumerate(1200 + oracle.coef_[0] / scale))
    assert rated("event", played).current == approx(expected, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_worths_add_up_to_the_distance_from_the_start(seed):
    ratings = rated("event", random_games(seed, 6, 60))
    for player, rating in ratings.current.items():
        assert sum(ratings.worths(player).values()) == approx(rating - 1200, abs=0.0001)


def test_a_warm_start_from_the_opposite_history_still_converges():
    wide = Setup(rules("event").rating.model_copy(update={"sigma": 1000}))
    ladder = rated("event", [game(i, j) for i in range(30) for j in range(i)]).games
    reverse = [each._replace(sides=each.duel._replace(outcome=LOSS).sides) for each in ladder]
    warm = rate(wide, reverse, rate(wide, ladder))
    assert warm.current == approx(rate(wide, reverse).current, abs=0.0001)


def test_a_sampled_course_is_close_everywhere_and_exact_at_its_peak():
    ratings = rate(Setup(rules("event").rating), made_up.games(20, 400))
    count_at = {game.played_at: count for count, game in enumerate(ratings.games, 1)}
    course = ratings.course(3)
    exact = [ratings.after(count_at[at])[3] for at, _ in course.points[1:]]
    assert course.is_sampled
    assert [rating for _, rating in course.points[1:]] == approx(exact, abs=0.01)
    assert max(rating for _, rating in course.points[1:]) == approx(max(exact), abs=0.00002)
