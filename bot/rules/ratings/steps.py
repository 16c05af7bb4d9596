"""Ratings that keep what each game did, packed into arrays."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from bot.rules.game import Adjustment, Game
from bot.rules.ratings.base import Rating, RatingChange, Ratings, Setup

CHECKPOINT_GAMES_BACK = 1000


class Checkpoint(NamedTuple):
    """The ratings after the first so many games."""

    games: int
    values: Mapping[int, float]


class SteppedRatings(Ratings):
    """The base of the systems that work through the games in order."""

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self.setup = setup
        self.games = games
        # Each player's rating before and after each game, in a fifth of the memory of objects.
        self.steps = array("d")
        # Only games of more than two players are listed, so that finding a duel takes no memory.
        self._large_games = array("q")
        self._extra_players = array("q", [0])  # beyond two a game, before each of those and in all
        self._start = Checkpoint(0, {p: each.value for p, each in setup.carried.items()})
        self._checkpoint = self._start
        # The ratings that organizers set, by the index of the game that they come before.
        self.adjustments: dict[int, list[Adjustment]] = {}
        for each in setup.adjustments:
            index = bisect_right(games, each.moment, key=lambda game: game.moment)
            self.adjustments.setdefault(index, []).append(each)

    @property
    def rated(self) -> int:
        """How many games have a step so far."""
        return (len(self.steps) - 2 * self._extra_players[-1]) // 4

    def step(self, index: int) -> RatingChange:
        part = slice(self._offset(index), self._offset(index + 1))
        return RatingChange(self.games[index], self.steps[part])

    def going_in(self) -> Iterator[Rating]:
        return map(Rating, self.steps[::2])

    def add_step(self, values: list[float]) -> None:
        """Stores the next game's step. A duel's can go straight into `steps`."""
        if len(values) > 4:
            self._large_games.append(self.rated)
            self._extra_players.append(self._extra_players[-1] + len(values) // 2 - 2)
        self.steps.fromlist(values)

    def after(self, count: int) -> dict[int, float]:
        start, known = self._checkpoint_before(count)
        ratings = dict(known)
        values = iter(self.steps[self._offset(start) + 1 : self._offset(count) : 2])
        for index, games in self.runs(start, count):
            ratings.update(self.set_before(index))
            if self._large_games:
                ratings.update((p, next(values)) for game in games for p in game.players)
                continue
            for game, first, second in zip(games, values, values, strict=False):
                one, other = game.sides
                ratings[one.players[0]], ratings[other.players[0]] = first, second
        return ratings

    def runs(self, start: int, end: int) -> Iterator[tuple[int, Iterator[Game]]]:
        """These games, split where ratings were set: each run with its first index."""
        games = islice(self.games, start, end)
        splits = {start, end, *(index for index in self.adjustments if start < index < end)}
        for first, last in pairwise(sorted(splits)):
            yield first, islice(games, last - first)

    def set_before(self, index: int) -> Mapping[int, float]:
        return {each.player: each.rating for each in self.adjustments.get(index, ())}

    def keep(self, previous: "SteppedRatings", count: int) -> None:
        """Takes over the first `count` steps of ratings with the same setup."""
        end, large = previous._offset(count), bisect_left(previous._large_games, count)
        self.steps = previous.steps[:end]
        self._large_games = previous._large_games[:large]
        self._extra_players = previous._extra_players[: large + 1]
        self._checkpoint = previous._checkpoint_before(count)
        known = previous.subtotals.copy()
        self.subtotals.update({key: each for key, each in known.items() if each[0] <= count})
        self.set_checkpoint()

    def set_checkpoint(self) -> None:
        """Most changes are near the end, so ratings from a little before it save a replay."""
        self.move_checkpoint(max(self.rated - CHECKPOINT_GAMES_BACK, self._checkpoint.games))

    def move_checkpoint(self, count: int) -> None:
        self._checkpoint = Checkpoint(count, self.after(count))

    def _checkpoint_before(self, count: int) -> Checkpoint:
        return self._checkpoint if self._checkpoint.games <= count else self._start

    def _offset(self, index: int) -> int:
        """Where a game's step begins in the arrays."""
        return 4 * index + 2 * self._extra_players[bisect_left(self._large_games, index)]
