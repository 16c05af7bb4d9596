"""Ratings that move game by game: Elo and the banded exchange."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping

from bot.rules.game import Adjustment, Game
from bot.rules.ratings.base import (
    ELO_SCALE,
    MOST_DECADES,
    RatingChange,
    Ratings,
    Setup,
    shared_length,
)

# Takes a game and its players' ratings; gives their new ratings.
Move = Callable[[Game, float, float], tuple[float, float]]

CHECKPOINT_GAMES_BACK = 1000


def elo_move(k: float) -> Move:
    def move(game: Game, first: float, second: float) -> tuple[float, float]:
        # `expected_score`, written out: a call for each game shows in a long history.
        decades = (second - first) / ELO_SCALE
        change = k * (game.outcome - (1 / (1 + 10**decades) if decades < MOST_DECADES else 0))
        return first + change, second - change

    return move


class SteppedRatings(Ratings):
    """Ratings that keep a step for every game."""

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self.setup = setup
        self.games = games
        # Each step's four ratings, in a row: a fifth of the memory that Step objects would take.
        self.steps = array("d")
        self._checkpoint: tuple[int, Mapping[int, float]] = 0, setup.carried
        # Keyed by the index of the game they come before.
        self.adjustments: dict[int, list[Adjustment]] = defaultdict(list)
        for adjustment in setup.adjustments:
            index = bisect_right(games, adjustment.moment, key=lambda game: game.moment)
            self.adjustments[index].append(adjustment)

    @property
    def rated(self) -> int:
        return len(self.steps) // 4

    def step(self, index: int) -> RatingChange:
        return RatingChange(self.games[index], *self.steps[4 * index : 4 * index + 4])

    def after(self, count: int) -> dict[int, float]:
        start, known = self._checkpoint if self._checkpoint[0] <= count else (0, self.setup.carried)
        ratings = dict(known)
        firsts, seconds = (self.steps[4 * start + side : 4 * count : 4] for side in (1, 3))
        for index, (first, second) in enumerate(zip(firsts, seconds, strict=True), start):
            if index in self.adjustments:
                ratings.update(self.set_before(index))
            game = self.games[index]
            ratings[game.first], ratings[game.second] = first, second
        return ratings

    def keep(self, previous: "SteppedRatings", count: int) -> None:
        """Takes over the first `count` steps of ratings with the same setup."""
        self.steps = previous.steps[: 4 * count]
        if previous._checkpoint[0] <= count:
            self._checkpoint = previous._checkpoint
        self.set_checkpoint()

    def set_checkpoint(self) -> None:
        """Most changes are near the end, so ratings from a little before it save a replay."""
        count = max(self.rated - CHECKPOINT_GAMES_BACK, self._checkpoint[0])
        self._checkpoint = count, self.after(count)

    def set_before(self, index: int) -> Mapping[int, float]:
        return {each.player: each.rating for each in self.adjustments.get(index, ())}


class SequentialRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, games: list[Game], move: Move, previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        if isinstance(previous, SequentialRatings) and previous.setup == setup:
            self.keep(previous, shared_length(previous.games, games))

        steps, start = self.steps, setup.system.start
        ratings = self.after(self.rated)
        for index in range(self.rated, len(games)):
            if index in self.adjustments:
                ratings.update(self.set_before(index))
            game = games[index]
            first, second = ratings.get(game.first, start), ratings.get(game.second, start)
            new_first, new_second = move(game, first, second)
            ratings[game.first], ratings[game.second] = new_first, new_second
            steps.fromlist([first, new_first, second, new_second])
        self.current = {**ratings, **self.set_before(len(games))}
