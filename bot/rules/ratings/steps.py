"""Ratings that keep what each game did, packed into arrays."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple

from bot.rules.game import Game
from bot.rules.ratings.base import Rating, RatingChange, Ratings, Setup

CHECKPOINT_GAMES_BACK = 1000


class Checkpoint(NamedTuple):
    """The ratings after the first so many games."""

    games: int
    values: Mapping[int, float]
    with_deviations: Mapping[int, Rating]


class SteppedRatings(Ratings):
    """The base of the systems that work through the games in order."""

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self.setup = setup
        self.games = games
        # Each player's rating before and after each game, in a fifth of the memory of objects.
        self.steps = array("d")
        self.deviations = array("d")  # the same, or empty if the system has none
        # Only games of more than two players are listed, so that finding a duel takes no memory.
        self._large_games = array("q")
        self._extra_players = array("q", [0])  # beyond two a game, before each of those and in all
        self._start = Checkpoint(0, {p: each.value for p, each in setup.carried.items()}, {})
        self._checkpoint = self._start
        # The ratings that organizers set, by the index of the game that they come before.
        self.set_ratings: dict[int, dict[int, float]] = {}
        for each in setup.adjustments:
            index = bisect_right(games, each.moment, key=lambda game: game.moment)
            self.set_ratings.setdefault(index, {})[each.player] = each.rating

    @property
    def rated(self) -> int:
        """How many games have a step so far."""
        return (len(self.steps) - 2 * self._extra_players[-1]) // 4

    def step(self, index: int) -> RatingChange:
        part = slice(self._offset(index), self._offset(index + 1))
        return RatingChange(self.games[index], self.steps[part], self.deviations[part])

    def add_step(self, before: list[Rating], after: list[Rating]) -> None:
        """Stores the next game's step. A duel with no deviation can go straight into `steps`."""
        if len(before) > 2:
            self._large_games.append(self.rated)
            self._extra_players.append(self._extra_players[-1] + len(before) - 2)
        for old, new in zip(before, after, strict=True):
            self.steps.fromlist([old.value, new.value])
            if old.deviation is not None and new.deviation is not None:
                self.deviations.fromlist([old.deviation, new.deviation])

    def after(self, count: int) -> dict[int, float]:
        start, known, _ = self._checkpoint_before(count)
        ratings = dict(known)
        values = iter(self.steps[self._offset(start) + 1 : self._offset(count) : 2])
        for set_ratings, games in self.runs(start, count):
            ratings.update(set_ratings)
            if self._large_games:
                ratings.update((p, next(values)) for game in games for p in game.players)
                continue
            for game, first, second in zip(games, values, values, strict=False):
                one, other = game.sides
                ratings[one.players[0]], ratings[other.players[0]] = first, second
        return ratings

    def with_deviations_after(self, count: int) -> dict[int, Rating]:
        """Each rating as its player's last game left it. Empty if the system has no deviation."""
        start, _, known = self._checkpoint_before(count)
        latest: dict[int, tuple[int, int]] = {}
        offset = self._offset(start) + 1
        for game in self.games[start:count] if self.deviations else ():
            for player in game.players:
                latest[player] = offset, game.played_at
                offset += 2
        found = {p: Rating(self.steps[i], self.deviations[i], at) for p, (i, at) in latest.items()}
        return {**known, **found}

    def runs(self, start: int, end: int) -> Iterator[tuple[Mapping[int, float], Iterator[Game]]]:
        """These games, split where ratings were set: the ratings, then the games that follow."""
        games = islice(self.games, start, end)
        splits = {start, end, *(index for index in self.set_ratings if start < index < end)}
        for first, last in pairwise(sorted(splits)):
            yield self.set_before(first), islice(games, last - first)

    def set_before(self, index: int) -> Mapping[int, float]:
        return self.set_ratings.get(index, {})

    def keep(self, previous: "SteppedRatings", count: int) -> None:
        """Takes over the first `count` steps of ratings with the same setup."""
        end, large = previous._offset(count), bisect_left(previous._large_games, count)
        self.steps, self.deviations = previous.steps[:end], previous.deviations[:end]
        self._large_games = previous._large_games[:large]
        self._extra_players = previous._extra_players[: large + 1]
        self._checkpoint = previous._checkpoint_before(count)
        self.set_checkpoint()

    def set_checkpoint(self) -> None:
        """Most changes are near the end, so ratings from a little before it save a replay."""
        count = max(self.rated - CHECKPOINT_GAMES_BACK, self._checkpoint.games)
        self._checkpoint = Checkpoint(count, self.after(count), self.with_deviations_after(count))

    def _checkpoint_before(self, count: int) -> Checkpoint:
        return self._checkpoint if self._checkpoint.games <= count else self._start

    def _offset(self, index: int) -> int:
        """Where a game's step begins in the arrays."""
        return 4 * index + 2 * self._extra_players[bisect_left(self._large_games, index)]
