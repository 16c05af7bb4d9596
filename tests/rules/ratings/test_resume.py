import random
from datetime import UTC

import pytest
from pytest import approx

from bot.rules.game import HOUR, LOSS, WIN, Adjustment, Duel, FixtureId, Game
from bot.rules.merit import merit_in_year
from bot.rules.ratings import steps
from bot.rules.ratings.base import Setup, shared_length
from bot.rules.ratings.rate import rate
from bot.rules.rulebook import Merit
from tests.rules.build import rules


@pytest.mark.parametrize("preset", ["elo", "glicko", "club", "event", "circuit"])
@pytest.mark.parametrize("seed", range(4))
def test_resuming_equals_starting_again(preset, seed, monkeypatch):
    monkeypatch.setattr(steps, "CHECKPOINT_GAMES_BACK", 10 * seed)
    chance = random.Random(seed)
    adjustments = [Adjustment((hour * HOUR, 0), hour % 4, 1000 + hour) for hour in (50, 201, 330)]
    setup = Setup(rules(preset).rating, rules(preset).results, adjustments)
    games, ratings = [], None
    for number in range(1, 100):
        if games and chance.random() < 0.2:
            games = [game for game in games if game != chance.choice(games)]
        hour = number * 4 - chance.choice([0, 0, 0, 12, 24, 100])
        pair = chance.sample(range(4), 2)
        fixture_id = FixtureId(number // 40, 1, 0, 0, True) if set(pair) == {0, 1} else None
        outcome, score = chance.choice([(WIN, (3, 1)), (LOSS, (2, 3))])
        games = sorted(
            [*games, Game(hour * HOUR, number, Duel(*pair, outcome, score).sides, fixture_id)]
        )
        ratings, fresh = rate(setup, games, ratings), rate(setup, games)
        assert ratings.current == approx(fresh.current, abs=0.0001)
        index = chance.randrange(len(games))
        assert ratings.step(index).values == approx(fresh.step(index).values, abs=0.0001)
        for year in (1969, 1970) if preset != "event" else ():
            merit = (merit_in_year(Merit(), each, year, UTC) for each in (ratings, fresh))
            assert next(merit) == approx(next(merit))


@pytest.mark.parametrize("length", [0, 1, 4095, 4096, 4097, 9000])
def test_shared_length(length):
    old = list(range(9000))
    assert shared_length(old, [*old[:length], -1]) == length
    assert shared_length(old, old[:length]) == length
