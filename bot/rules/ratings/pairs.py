"""A list of games as arrays, by pair of players, ready for the solver."""

import itertools
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.rules.game import Game
from bot.rules.once import once
from bot.rules.ratings.solver import Floats, Indexes, SeatPairs, Totals

# A pair's key is its low seat × this + its high seat.
SEATS = 2**31

Number = TypeVar("Number", bound=np.generic)


@dataclass(frozen=True)
class Pairs:
    seats: dict[int, int]  # a player's place in the arrays, in order of first appearance
    keys: Indexes  # for each game, its pair and what the low seat scored
    low_scores: NDArray[np.float32]  # 0, ½ or 1, so a small type is exact
    games_per_pair: int  # a pair's games count as so many at most
    totals: Totals  # of all the games

    @classmethod
    def of(cls, games: list[Game], games_per_pair: int) -> "Pairs":
        players, outcome = duel_columns(games)
        seats: dict[int, int] = defaultdict(itertools.count().__next__)
        seated = np.fromiter(map(seats.__getitem__, players), np.intp, len(players))
        first, second = seated[::2], seated[1::2]
        del players  # lowers the peak of memory
        keys = np.minimum(first, second) * SEATS + np.maximum(first, second)
        low_scores = np.where(first < second, outcome, 1 - outcome).astype(np.float32)
        distinct, pair = np.unique(keys, return_inverse=True)
        pairs = SeatPairs(np.bincount(distinct // SEATS, minlength=len(seats)), distinct % SEATS)
        totals = _added_up(pairs, pair, low_scores, games_per_pair)
        return cls(dict(seats), keys, low_scores, games_per_pair, totals)

    def plus(self, game: Game) -> "Pairs":
        (first, second, outcome, _), seats, old = game.duel, self.seats, self.totals
        for player in first, second:
            if player not in seats:
                seats = {**seats, player: len(seats)}
        low, high = sorted((seats[first], seats[second]))
        key, score = low * SEATS + high, outcome if seats[first] == low else 1 - outcome
        lows = padded(old.pairs.lows, len(seats))
        played, scored = padded(old.played, len(seats)), padded(old.scored, len(seats))

        highs, start = old.pairs.high, int(lows[:low].sum())
        opponents = highs[start : start + lows[low]].tolist()
        place = start + bisect_left(opponents, high)
        if high in opponents:
            earlier, weight = self.low_scores[self.keys == key].tolist(), old.weight.copy()
        else:
            earlier, weight = [], _inserted(old.weight, place, 0)
            highs = _inserted(highs, place, high)
            lows[low] += 1
        old_weight, old_score = self._counted(earlier)
        new_weight, new_score = self._counted([*earlier, score])
        weight[place] = new_weight
        played[low] += new_weight - old_weight
        played[high] += new_weight - old_weight
        scored[low] += new_score - old_score
        scored[high] += (new_weight - new_score) - (old_weight - old_score)

        count = len(self.keys)
        keys, scores = _inserted(self.keys, count, key), _inserted(self.low_scores, count, score)
        totals = Totals(SeatPairs(lows, highs), weight, played, scored)
        return Pairs(seats, keys, scores, self.games_per_pair, totals)

    def totals_of_first(self, count: int) -> Totals:
        if count == len(self.keys):
            return self.totals
        pair, scores = self._pair[:count], self.low_scores[:count]
        return _added_up(self.totals.pairs, pair, scores, self.games_per_pair)

    def games_of(self, player: int) -> list[int]:
        seat = self.seats.get(player, -1)
        is_theirs = (self.keys // SEATS == seat) | (self.keys % SEATS == seat)
        return [int(index) for index in is_theirs.nonzero()[0]]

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


def duel_columns(games: list[Game]) -> tuple[list[int], Floats]:
    """Each game's two players, in one list, and each game's outcome for its first player."""
    players: list[int] = []
    leads = []
    for game in games:
        one, other = game.sides
        players += one.players
        players += other.players
        leads.append(other.place - one.place)
    if len(players) != 2 * len(games):
        raise ValueError("This rating system takes only games of one against one.")
    return players, (np.sign(np.fromiter(leads, np.int8, len(leads))) + 1) / 2


def padded(values: NDArray[Number], length: int) -> NDArray[Number]:
    """A copy, filled up with zeros."""
    longer = np.zeros(length, values.dtype)
    longer[: len(values)] = values
    return longer


def _inserted(values: NDArray[Number], place: int, value: float) -> NDArray[Number]:
    """`np.insert`, in a fraction of its time."""
    longer = np.empty(len(values) + 1, values.dtype)
    longer[:place], longer[place], longer[place + 1 :] = values[:place], value, values[place:]
    return longer


def _added_up(
    pairs: SeatPairs, pair: Indexes, scores: NDArray[np.float32], games_per_pair: int
) -> Totals:
    """`pair` is each game's place in `pairs`. Pairs without a game are left out."""
    met = np.bincount(pair)
    kept = (met > 0).nonzero()[0]
    pairs, met = pairs.only(kept), met[kept]
    weight = np.minimum(met, games_per_pair, dtype=np.float64)
    low_score = np.bincount(pair, scores)[kept] * weight / met
    played, scored = pairs.seat_sums(weight, weight), pairs.seat_sums(low_score, weight - low_score)
    return Totals(pairs, weight, played, scored)
