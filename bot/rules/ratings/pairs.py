"""A list of games as arrays, by pair of players, ready for the solver."""

from dataclasses import dataclass

import numpy as np

from bot.rules.game import Game
from bot.rules.ratings.solver import Floats, Indexes, Totals


@dataclass(frozen=True)
class Pairs:
    seats: dict[int, int]  # a player's place in the arrays, in order of first appearance
    low: Indexes  # for each pair, its two seats
    high: Indexes
    pair: Indexes  # for each game, its pair and what the low seat scored
    low_score: Floats

    @classmethod
    def of(cls, games: list[Game]) -> "Pairs":
        seats: dict[int, int] = {}
        seated = [seats.setdefault(p, len(seats)) for g in games for p in (g.first, g.second)]
        first, second = np.array(seated, dtype=np.intp).reshape(-1, 2).T
        outcome = np.array([game.outcome for game in games], dtype=np.float64)
        size = max(len(seats), 1)
        keys = np.minimum(first, second) * size + np.maximum(first, second)
        distinct, pair = np.unique(keys, return_inverse=True)
        low_score = np.where(first < second, outcome, 1 - outcome)
        return cls(seats, distinct // size, distinct % size, pair, low_score)

    def plus(self, game: Game) -> "Pairs":
        seats = dict(self.seats)
        first = seats.setdefault(game.first, len(seats))
        second = seats.setdefault(game.second, len(seats))
        low, high = self.low, self.high
        known = np.flatnonzero((low == min(first, second)) & (high == max(first, second)))
        if not known.size:
            low, high = np.append(low, min(first, second)), np.append(high, max(first, second))
        pair = np.append(self.pair, known[0] if known.size else len(self.low))
        score = game.outcome if first < second else 1 - game.outcome
        return Pairs(seats, low, high, pair, np.append(self.low_score, score))

    def totals(self, count: int, games_per_pair: int) -> Totals:
        """The totals of the first `count` games. A pair's games count as so many at most."""
        played = np.bincount(self.pair[:count], minlength=len(self.low)).astype(np.float64)
        scored = np.bincount(self.pair[:count], self.low_score[:count], len(self.low))
        weight = np.minimum(played, games_per_pair)
        return Totals(self.low, self.high, weight, scored * weight / np.maximum(played, 1))

    def seats_taken(self, count: int) -> int:
        return int(self.high[self.pair[:count]].max(initial=-1)) + 1
