"""A list of games as arrays, by pair of players, ready for the solver."""

from dataclasses import dataclass

import numpy as np

from bot.rules.game import Game
from bot.rules.once import once
from bot.rules.ratings.solver import Floats, Indexes, Meetings, Totals

# A pair's key is its low seat × this + its high seat.
SEATS = 2**31


@dataclass(frozen=True)
class Pairs:
    seats: dict[int, int]  # a player's place in the arrays, in order of first appearance
    keys: Indexes  # for each game, its pair and what the low seat scored
    low_scores: Floats
    games_per_pair: int  # a pair's games count as so many at most
    totals: Totals  # of all the games

    @classmethod
    def of(cls, games: list[Game], games_per_pair: int) -> "Pairs":
        seats: dict[int, int] = {}
        seated = [seats.setdefault(p, len(seats)) for g in games for p in (g.first, g.second)]
        first, second = np.array(seated, dtype=np.intp).reshape(-1, 2).T
        outcome = np.array([game.outcome for game in games], dtype=np.float64)
        keys = np.minimum(first, second) * SEATS + np.maximum(first, second)
        low_scores = np.where(first < second, outcome, 1 - outcome)
        distinct, pair = np.unique(keys, return_inverse=True)
        pairs = Meetings(np.bincount(distinct // SEATS, minlength=len(seats)), distinct % SEATS)
        totals = _added_up(pairs, pair, low_scores, games_per_pair)
        return cls(seats, keys, low_scores, games_per_pair, totals)

    def plus(self, game: Game) -> "Pairs":
        seats = dict(self.seats)
        first = seats.setdefault(game.first, len(seats))
        second = seats.setdefault(game.second, len(seats))
        low, high = sorted((first, second))
        keys = np.append(self.keys, low * SEATS + high)
        scores = np.append(self.low_scores, game.outcome if first < second else 1 - game.outcome)
        own = scores[keys == keys[-1]].tolist()
        gain = self._counted(own) - self._counted(own[:-1])

        lows, scored = np.zeros(len(seats), np.intp), np.zeros(len(seats))
        lows[: len(self.seats)], highs = self.totals.pairs.lows, self.totals.pairs.high
        scored[: len(self.seats)] = self.totals.scored
        scored[low] += gain
        scored[high] -= gain
        start = lows[:low].sum()
        place = start + np.searchsorted(highs[start : start + lows[low]], high)
        if len(own) > 1:
            weight = self.totals.weight.copy()
            weight[place] = min(len(own), self.games_per_pair)
        else:
            highs, weight = np.insert(highs, place, high), np.insert(self.totals.weight, place, 1)
            lows[low] += 1
        totals = Totals(Meetings(lows, highs), weight, scored)
        return Pairs(seats, keys, scores, self.games_per_pair, totals)

    def totals_of_first(self, count: int) -> Totals:
        if count == len(self.keys):
            return self.totals
        pair, scores = self._pair[:count], self.low_scores[:count]
        return _added_up(self.totals.pairs, pair, scores, self.games_per_pair)

    def seats_taken(self, count: int) -> int:
        return int((self.keys[:count] % SEATS).max(initial=-1)) + 1

    @once
    def _pair(self) -> Indexes:
        """For each game, its pair's place in the totals."""
        return np.unique(self.keys, return_inverse=True)[1]

    def _counted(self, scores: list[float]) -> float:
        return sum(scores) * min(1, self.games_per_pair / max(len(scores), 1))


def _added_up(pairs: Meetings, pair: Indexes, scores: Floats, games_per_pair: int) -> Totals:
    played = np.bincount(pair, minlength=len(pairs.high)).astype(np.float64)
    weight = np.minimum(played, games_per_pair)
    scored = np.bincount(pair, scores, len(pairs.high)) * weight / np.maximum(played, 1)
    return Totals(pairs, weight, pairs.spread(scored))
