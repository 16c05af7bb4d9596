"""What a new system gets for free: steps for any number of players, and deviations."""

import random

import pytest

from bot.rules.game import Adjustment, Game, Side
from bot.rules.ratings import steps
from bot.rules.ratings.base import Rating, Setup
from bot.rules.ratings.elo import Elo
from bot.rules.ratings.rate import rate
from bot.rules.ratings.sequential import Sequential
from tests.rules.build import A, B, C, D, rules


class Uncertain(Sequential):
    """The winners gain their deviation. A game halves it, and each second adds 1."""

    def new_rating(self):
        return Rating(self.start, 100)

    def aged(self, rating, time):
        return Rating(rating.value, rating.deviation + time - (rating.as_of or time), time)

    def rate_game(self, game, before):
        return [
            Rating(value + deviation * game.outcome_for(player), deviation / 2)
            for player, (value, deviation, _) in zip(game.players, before, strict=True)
        ]


class EloForDuels(Elo):
    """In any other game, the winners gain 1."""

    def rate_game(self, game, before):
        outcomes = map(game.outcome_for, game.players)
        return [Rating(old.value + each) for old, each in zip(before, outcomes, strict=True)]


def in_order(time, *sides):
    return Game(time, time, tuple(Side(tuple(each), place) for place, each in enumerate(sides, 1)))


@pytest.mark.parametrize("preset", ["elo", "club", "event", "circuit"])
def test_a_system_for_duels_never_rates_doubles_as_a_duel(preset):
    system = rules(preset).rating
    assert system.duels_only
    with pytest.raises(ValueError):
        rate(Setup(system), [in_order(1, [A, B], [C, D])])


def test_a_step_holds_each_players_rating_and_deviation():
    games = [in_order(10, [A, B], [C]), in_order(20, [D], [A]), in_order(30, [B], [A], [C])]
    setup = Setup(
        Uncertain(start=1000),
        adjustments=[Adjustment((25, 0), B, 2000)],
        carried={D: Rating(500, 8, 18)},
    )
    ratings = rate(setup, games)
    assert ratings.step(1).ratings(A) == (Rating(1100, 60, 20), Rating(1100, 30, 20))
    assert ratings.step(2).ratings(B) == (Rating(2000, 70, 30), Rating(2070, 35, 30))
    assert ratings.rating(D) == Rating(510, 5, 20)
    assert ratings.after(2) == {A: 1100, B: 1100, C: 1000, D: 510}
    assert ratings.gains(range(3)) == {A: 100, B: 170, C: 0, D: 10}


@pytest.mark.parametrize(
    "system", [Uncertain(start=1000), EloForDuels(system="elo", start=1000, k=32)]
)
def test_resuming_equals_starting_again_when_shapes_are_mixed(system, monkeypatch):
    monkeypatch.setattr(steps, "CHECKPOINT_GAMES_BACK", 5)
    chance = random.Random(1)
    setup = Setup(system, adjustments=[Adjustment((at, 0), at % 8, 900) for at in (90, 301, 302)])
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
