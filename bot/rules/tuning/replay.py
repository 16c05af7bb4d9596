"""Replays a history under one rating system, predicting each game from those before it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import log
from typing import NamedTuple

import numpy as np

from bot.rules.game import Adjustment, Game
from bot.rules.ratings.base import Rating, Ratings, Setup
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.model import RatingModel
from bot.rules.ratings.rate import carry_over, rate
from bot.rules.ratings.solver import Floats

# A band can give a chance of 100%, and then one upset would cost an endless loss.
LEAST_CHANCE = 0.001
COIN_LOSS = log(2)

# The most that is replayed. A game costs its players and its pairs of sides: 11 for 5v5.
MOST_SEASONS, MOST_GAMES, MOST_COST = 10, 20_000, 250_000


class SeasonGames(NamedTuple):
    games: list[Game]
    carry: float = 0  # the share of the season before that its ratings keep
    adjustments: Sequence[Adjustment] = ()


class Forecasts(NamedTuple):
    """How well each game of a history was predicted."""

    losses: Floats  # each game's log loss: the mean over its pairs of sides
    picked: float | None  # the share of winners that were rated highest; None if nobody won

    @property
    def log_loss(self) -> float:
        return float(self.losses.mean())


def latest(history: Sequence[SeasonGames]) -> list[SeasonGames]:
    """As much of the end of a history as can be replayed many times over."""
    kept: list[SeasonGames] = []
    count = cost = 0
    for season in reversed(history[-MOST_SEASONS:]):
        for index in reversed(range(len(season.games))):
            game = season.games[index]
            count += 1
            cost += len(game.players) + len(game.sides) * (len(game.sides) - 1) // 2
            if count > MOST_GAMES or cost > MOST_COST:
                return [season._replace(games=season.games[index + 1 :]), *kept]
        kept.insert(0, season)
    return kept


def replay(system: RatingModel, results: Results, history: Sequence[SeasonGames]) -> Forecasts:
    losses, picks = [], []
    for game, sides in _rated_sides(system, results, history):
        places = [side.place for side in game.sides]
        losses.append(_loss(system, places, sides))
        if places.count(1) == 1:
            # Level favourites share the pick, as if a coin chose among them.
            top = max([side.value for side in sides]) - system.equal_within
            is_favourite = [side.value >= top for side in sides]
            picks.append(is_favourite[places.index(1)] / sum(is_favourite))
    return Forecasts(np.array(losses), sum(picks) / len(picks) if picks else None)


def _rated_sides(
    system: RatingModel, results: Results, history: Sequence[SeasonGames]
) -> Iterator[tuple[Game, list[Rating]]]:
    """Each game, with its sides' ratings going into it."""
    ratings: Ratings | None = None
    for games, carry, adjustments in history:
        given = () if system.starts_level else adjustments
        ratings = rate(Setup(system, results, given, carry_over(ratings, system, carry)), games)
        players = ratings.going_in()
        for game in games:
            sides = [[*islice(players, len(side.players))] for side in game.sides]
            yield game, [system.side_rating(each) if each[1:] else each[0] for each in sides]


def _loss(system: RatingModel, places: list[int], sides: list[Rating]) -> float:
    total, pairs = 0.0, 0
    for (place, own), (other_place, other) in combinations(zip(places, sides, strict=True), 2):
        if place == other_place != 1:
            continue  # as in a pod where only the winner counts, nobody knows who was ahead
        chance = min(max(system.win_chance(own, other), LEAST_CHANCE), 1 - LEAST_CHANCE)
        if place == other_place:
            total -= log(chance * (1 - chance)) / 2
        else:
            total -= log(chance if place < other_place else 1 - chance)
        pairs += 1
    return total / pairs
