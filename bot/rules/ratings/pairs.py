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
        sides = [side for game in games for side in game.sides]
        seated = np.array(
            [seats.setdefault(side.players[0], len(seats)) for side in sides], np.intp
        )
        places = np.array([side.place for side in sides], np.int8)
        first, second = seated[::2], seated[1::2]
        outcome = (np.sign(places[1::2] - places[::2]) + 1) / 2
        keys = np.minimum(first, second) * SEATS + np.maximum(first, second)
        low_scores = np.where(first < second, outcome, 1 - outcome)
        distinct, pair = np.unique(keys, return_inverse=True)
        pairs = Meetings(np.bincount(distinct // SEATS, minlength=len(seats)), distinct % SEATS)
        totals = _added_up(pairs, pair, low_scores, games_per_pair)
        return cls(seats, keys, low_scores, games_per_pair, totals)

    def plus(self, game: Game) -> "Pairs":
        duel, seats, old = game.duel, self.seats.copy(), self.totals
        first = seats.setdefault(duel.first, len(seats))
        second = seats.setdefault(duel.second, len(seats))
        low, high = sorted((first, second))
        key, score = low * SEATS + high, duel.outcome if first < second else 1 - duel.outcome
        earlier = self.low_scores[self.keys == key].tolist()
        old_weight, old_score = self._counted(earlier)
        new_weight, new_score = self._counted([*earlier, score])

        lows, played, scored = (
            np.concatenate((each, np.zeros(len(seats) - len(each), each.dtype)))
            for each in (old.pairs.lows, old.played, old.scored)
        )
        played[low] += new_weight - old_weight
        played[high] += new_weight - old_weight
        scored[low] += new_score - old_score
        scored[high] += (new_weight - new_score) - (old_weight - old_score)
        highs, start = old.pairs.high, lows[:low].sum()
        place = start + highs[start : start + lows[low]].searchsorted(high)
        if earlier:
            weight = old.weight.copy()
            weight[place] = new_weight
        else:
            highs = np.concatenate((highs[:place], [high], highs[place:]))
            weight = np.concatenate((old.weight[:place], [1.0], old.weight[place:]))
            lows[low] += 1
        keys, scores = (
            np.concatenate((self.keys, [key])),
            np.concatenate((self.low_scores, [score])),
        )
        totals = Totals(Meetings(lows, highs), weight, played, scored)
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

    def _counted(self, scores: list[float]) -> tuple[int, float]:
        """How many of a pair's games count, and the low seat's score in them."""
        weight = min(len(scores), self.games_per_pair)
        return weight, sum(scores) * weight / max(len(scores), 1)


def _added_up(pairs: Meetings, pair: Indexes, scores: Floats, games_per_pair: int) -> Totals:
    met = np.bincount(pair, minlength=len(pairs.high)).astype(np.float64)
    weight = np.minimum(met, games_per_pair)
    low_score = np.bincount(pair, scores, len(pairs.high)) * weight / np.maximum(met, 1)
    played, scored = pairs.seat_sums(weight, weight), pairs.seat_sums(low_score, weight - low_score)
    return Totals(pairs, weight, played, scored)
