"""Where each player of a points table can still finish."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules.competitions.fixtures import Pair
from bot.rules.competitions.stages import Finish
from bot.rules.competitions.table import Tally
from bot.rules.game import DRAW, LOSS, WIN

Array = NDArray[Any]

# Outcomes are taken this many at a time, so that the arrays stay small.
BATCH = 3**8


def table_finishes(
    tally: Tally, left: Sequence[Pair], exhaustive_games: int
) -> dict[int, set[Finish]]:
    """Exact while at most `exhaustive_games` are left, and safe bounds before that."""
    if not left:
        all_points = sum(tally.points.values())
        return {p: {Finish(place, tally.points[p], all_points)} for place, p, *_ in tally.rows()}
    return _every_finish(tally, left) if len(left) <= exhaustive_games else _bounds(tally, left)


def _bounds(tally: Tally, left: Sequence[Pair]) -> dict[int, set[Finish]]:
    """At worst a player loses every game and tiebreak while each rival wins all theirs."""
    to_play = Counter(player for pair in left for player in pair)
    least, most = tally.if_all(left, LOSS), tally.if_all(left, WIN)
    so_far = sum(tally.points.values())
    decisive, drawn = tally.pays[WIN] + tally.pays[LOSS], 2 * tally.pays[DRAW]
    floors, ceilings = sorted(least.values()), sorted(most.values())
    ways = {}
    for player in tally.seeds:
        best = 1 + len(floors) - bisect_right(floors, most[player])
        worst = len(ceilings) - bisect_left(ceilings, least[player])  # counts the player too
        with_own = so_far + to_play[player] * decisive
        others = len(left) - to_play[player]
        ways[player] = {
            Finish(best, most[player][1], with_own + others * min(decisive, drawn)),
            Finish(worst, least[player][1], with_own + others * max(decisive, drawn)),
        }
    return ways


def _every_finish(tally: Tally, left: Sequence[Pair]) -> dict[int, set[Finish]]:
    """Where scores that are not known yet would break a tie, both ends of the tie are given."""
    ways: dict[int, set[Finish]] = {player: set() for player in tally.seeds}
    count = 3 ** len(left)
    for first in range(0, count, BATCH):
        tables = _Tables(tally, left, np.arange(first, min(first + BATCH, count)))
        for player, finish in tables.finishes():
            ways[player].add(finish)
    return ways


class _Tables:
    """The final table after each of many outcomes, all computed at once.

    Each array has a row for each player and a column for each outcome. The order is the one that
    `Tally` gives, which is too slow to build thousands of times.
    """

    def __init__(self, tally: Tally, left: Sequence[Pair], outcomes: Array) -> None:
        self.tally = tally
        # In this order, those whom a player can end level with are in one slice, their rivals.
        # Everyone before it ends above them, and everyone after it below.
        self.players = sorted(tally.seeds, key=tally.if_all(left, LOSS).__getitem__, reverse=True)
        self.rows = {player: row for row, player in enumerate(self.players)}
        self.shape = len(self.players), len(outcomes)
        # Each game from both sides: a player, the opponent, and 1, 0 or -1 for a win, draw or loss.
        self.games: list[tuple[int, int, Array]] = []
        for number, (first, second) in enumerate(left):
            result = (outcomes // 3**number % 3 - 1).astype(np.int8)
            self.games += [(self.rows[first], self.rows[second], result)]
            self.games += [(self.rows[second], self.rows[first], -result)]
        self.active = sorted({row for row, _, _ in self.games})

        # Small integers are faster. No sum can be larger than this.
        largest = max(map(abs, tally.points.values()))  # a bonus or a penalty can make it large
        most = 16 * len(self.players) * max(len(self.players) * tally.pays[WIN], 2 * largest)
        pays = np.array([tally.pays[each] for each in (LOSS, DRAW, WIN)], np.min_scalar_type(-most))
        self.so_far = np.array([tally.points[player] for player in self.players], pays.dtype)
        self.points = self._columns(self.so_far)
        for row, _, result in self.games:
            self.points[row] += pays[result + 1]
        self.rivals = self._rivals()

        stayers = len(self.players) - len(tally.withdrawn)
        places = [stayers + 1 if player in tally.withdrawn else 1 for player in self.players]
        self.places = self._columns(np.array(places, np.int16))
        # Where a tie waits for scores, no later tiebreak may break it.
        self.unknown = np.zeros(self.shape, bool)
        self.places = self._split(self.places, self.points)
        for step in tally.steps:
            self._break_ties(step.name)

    def finishes(self) -> Iterator[tuple[int, Finish]]:
        all_points = self.points.sum(axis=0)
        # Everyone's points follow from the number of draws, and a player's from their own results.
        draws = sum((result == 0 for _, _, result in self.games), np.zeros(self.shape[1], int)) // 2
        own = np.zeros(self.shape, int)
        base = len(self.games) // 2 + 1
        for row, _, result in self.games:
            own[row] += np.array([0, 1, base])[result + 1]
        for row, player in enumerate(self.players):
            ends = [self.places[row]]
            if self.unknown[row].any():
                ends.append(self.places[row] + self._level_with(row, self.places).sum(axis=0) - 1)
            for places in ends:
                kinds = (own[row] * base + draws) * (self.shape[0] + 1) + places
                example = np.full(kinds.max() + 1, -1)
                example[kinds] = np.arange(self.shape[1])
                example = example[example >= 0]
                figures = (
                    each[example].tolist() for each in (places, self.points[row], all_points)
                )
                for figure in zip(*figures, strict=True):
                    yield player, Finish(*figure)

    def _columns(self, values: Array) -> Array:
        return np.repeat(values[:, None], self.shape[1], axis=1)

    def _rivals(self) -> list[slice]:
        least, most = self.points.min(axis=1), self.points.max(axis=1)
        withdrawn = np.array([player in self.tally.withdrawn for player in self.players])
        near = (
            (least[:, None] <= most) & (least <= most[:, None]) & (withdrawn[:, None] == withdrawn)
        )
        return [slice(int(rows[0]), int(rows[-1]) + 1) for rows in map(np.flatnonzero, near)]

    def _level_with(self, row: int, places: Array) -> Array:
        level: Array = places[self.rivals[row]] == places[row]
        return level

    def _split(self, places: Array, values: Array) -> Array:
        """The places once those who share one are ordered by their values, highest first."""
        behind = values.max() - values
        span = int(behind.max()) + 1
        kind = np.min_scalar_type((len(places) + 1) * span)
        keys = places.astype(kind) * span + behind.astype(kind)
        split = np.empty_like(places)
        for row, rivals in enumerate(self.rivals):
            ahead = (keys[rivals] < keys[row]).view(np.uint8)
            split[row] = ahead.sum(axis=0, dtype=np.min_scalar_type(len(places)))
            split[row] += rivals.start + 1
        return split

    def _break_ties(self, step: str) -> None:
        if step == "head_to_head":
            self._apply_head_to_head()
            return
        if step in ("score_difference", "score_for"):
            for row in self.active:
                self.unknown |= self.places == self.places[row]
        measures: dict[str, Callable[[], Array]] = {
            "sonneborn_berger": self._sonneborn_berger,
            "wins": self._wins,
        }
        values = measures[step]() if step in measures else self._settled_measure(step)
        self.places = self._split(self.places, values * ~self.unknown)

    def _apply_head_to_head(self) -> None:
        """Again and again, in the tables where it has just split a group."""
        balance = self._meetings(self.tally.head_to_head_wins)
        balance -= self._meetings(self.tally.head_to_head_losses)
        columns = np.arange(self.shape[1])
        while len(columns):
            places = self.places.take(columns, axis=1)
            values = np.empty(places.shape, np.int16)
            for row, rivals in enumerate(self.rivals):
                among = self._level_with(row, places).view(np.int8) * balance[row, rivals, None]
                values[row] = among.sum(axis=0, dtype=np.int16)
            for row, opponent, result in self.games:
                values[row] += result[columns] * (places[row] == places[opponent])
            split = self._split(places, values * ~self.unknown.take(columns, axis=1))
            self.places[:, columns] = split
            columns = columns[(split != places).any(axis=0)]

    def _sonneborn_berger(self) -> Array:
        opponents = self.tally.opponents
        weights = 2 * self._meetings(opponents[WIN]) + self._meetings(opponents[DRAW])
        values = self._columns(weights @ self.so_far)
        for row in self.active:
            values += weights[:, row, None] * (self.points[row] - self.so_far[row])
        for row, opponent, result in self.games:
            values[row] += (result + 1) * self.points[opponent]
        return values

    def _wins(self) -> Array:
        wins = self._columns(np.array(self.tally.measures["wins"](self.players), np.int16))
        for row, _, result in self.games:
            wins[row] += result == 1
        return wins

    def _settled_measure(self, step: str) -> Array:
        """Scores and seeds, of which only the order matters."""
        values = np.array(self.tally.measures[step](self.players))
        return self._columns(np.unique(values, return_inverse=True)[1].astype(np.int16))

    def _meetings(self, opponents: dict[int, list[int]]) -> Array:
        """How often each player's list holds each other player."""
        counts = np.zeros((len(self.players),) * 2, np.int8)
        for player, others in opponents.items():
            rows = np.array([self.rows[other] for other in others], np.intp)
            counts[self.rows[player]] = np.bincount(rows, minlength=len(counts))
        return counts
