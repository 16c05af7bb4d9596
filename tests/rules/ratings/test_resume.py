import random
from datetime import UTC
from functools import partial

import pytest
from pytest import approx

from bot.rules.boosters import counted_losses
from bot.rules.calendar import Dates
from bot.rules.competitions.holders import Competitions
from bot.rules.game import HOUR, LOSS, WIN, Adjustment, Duel, FixtureId, Game
from bot.rules.merit import merit_in_year
from bot.rules.points import independent, ledger
from bot.rules.points.definitions import PointsRules
from bot.rules.ratings import steps
from bot.rules.ratings.base import Setup, shared_length
from bot.rules.ratings.rate import rate
from bot.rules.records import records_of, records_plus
from bot.rules.rulebook import Boosters, Merit
from bot.rules.running_totals import RunningTotals
from tests.rules.build import rules


def points_of(ratings, seasons):
    def opening(game, player):
        return ratings.opening(ratings.index(game), player)

    bands = [{"rating": rating, "points": rating % 7} for rating in range(950, 1350, 10)]
    played = Competitions([], ratings.games)
    return ledger.Ledger(PointsRules(bands=bands), played, opening, [], 10**7, UTC, seasons).totals


@pytest.mark.parametrize("preset", ["elo", "glicko", "club", "event", "circuit"])
@pytest.mark.parametrize("seed", range(4))
def test_resuming_equals_starting_again(preset, seed, monkeypatch):
    monkeypatch.setattr(steps, "CHECKPOINT_GAMES_BACK", 10 * seed)
    chance = random.Random(seed)
    adjustments = [Adjustment((hour * HOUR, 0), hour % 4, 1000 + hour) for hour in (50, 201, 330)]
    setup = Setup(rules(preset).rating, rules(preset).results, adjustments)
    games, ratings, totals = [], None, RunningTotals()
    monkeypatch.setattr(independent, "BLOCK", 7)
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
        assert totals.over("records", games, {}, records_plus) == records_of(games)
        losses = partial(counted_losses, Boosters(), games, Dates(), UTC)
        assert losses(totals) == losses()
        if preset != "event":
            assert points_of(ratings, [ratings]) == points_of(fresh, [])
        for year in (1969, 1970) if preset != "event" else ():
            merit = (merit_in_year(Merit(), each, year, UTC) for each in (ratings, fresh))
            assert next(merit) == approx(next(merit))


@pytest.mark.parametrize("length", [0, 1, 4095, 4096, 4097, 9000])
def test_shared_length(length):
    old = list(range(9000))
    assert shared_length(old, [*old[:length], -1]) == length
    assert shared_length(old, old[:length]) == length
