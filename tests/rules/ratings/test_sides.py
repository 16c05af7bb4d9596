"""Steps for any number of players, and deviations."""

import random

import pytest

from bot.rules.game import Adjustment, Game, Side
from bot.rules.ratings import steps
from bot.rules.ratings.base import Rating, Setup
from bot.rules.ratings.rate import rate
from tests.rules.build import A, B, C, D, rules


def in_order(time, *sides):
    return Game(time, time, tuple(Side(tuple(each), place) for place, each in enumerate(sides, 1)))


@pytest.mark.parametrize("preset", ["club", "event", "circuit"])
def test_a_system_for_duels_never_rates_doubles_as_a_duel(preset):
    system = rules(preset).rating
    assert system.duels_only
    with pytest.raises(ValueError):
        rate(Setup(system), [in_order(1, [A, B], [C, D])])


@pytest.mark.parametrize("preset", ["elo", "glicko"])
def test_resuming_equals_starting_again_when_shapes_are_mixed(preset, monkeypatch):
    monkeypatch.setattr(steps, "CHECKPOINT_GAMES_BACK", 5)
    chance = random.Random(1)
    given = [Adjustment((at, 0), at % 8, 900, at % 2 * 50 or None) for at in (90, 301, 302, 455)]
    setup = Setup(rules(preset).rating, adjustments=given, carried={3: Rating(1400, 80, -9000, 4)})
    games, ratings = [], None
    for number in range(1, 60):
        a, b, c, d = chance.sample(range(8), 4)
        sides = chance.choice([([a], [b]), ([a, b], [c, d]), ([a], [b], [c])])
        time = 10 * number - chance.choice([0, 0, 0, 7, 9]) - 100 * (number % 20 == 0) + 1
        games = sorted([*games, in_order(time, *sides)._replace(id=number)])
        ratings, fresh = rate(setup, games, ratings), rate(setup, games)
        assert [*map(ratings.rating, range(8))] == [*map(fresh.rating, range(8))]
        for index, game in enumerate(games):
            assert ratings.step(index) == fresh.step(index)
            assert len(ratings.step(index).values) == 2 * len(game.players)
