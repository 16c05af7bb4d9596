"""Ratings that move game by game: Elo and the banded exchange."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping

from bot.rules.game import Adjustment, Game
from bot.rules.ratings.base import ELO_SCALE, MOST_DECADES, Ratings, Setup, Step, shared_length

# Takes a game and its players' ratings; gives their new ratings.
Move = Callable[[Game, float, float], tuple[float, float]]


def elo_move(k: float) -> Move:
    def move(game: Game, first: float, second: float) -> tuple[float, float]:
        # `expected_score`, written out: a call for each game shows in a long history.
        decades = (second - first) / ELO_SCALE
        change = k * (game.outcome - (1 / (1 + 10**decades) if decades < MOST_DECADES else 0))
        return first + change, second - change

    return move


class SteppedRatings(Ratings):
    """Ratings that keep a step for every game."""

    steps: list[Step]

    def __init__(self, setup: Setup, games: list[Game]) -> None:
        self.setup = setup
        self.games = games
        # Keyed by the index of the game they come before.
        self.adjustments: dict[int, list[Adjustment]] = defaultdict(list)
        for adjustment in setup.adjustments:
            index = bisect_right(games, adjustment.moment, key=lambda game: game.moment)
            self.adjustments[index].append(adjustment)

    def step(self, index: int) -> Step:
        return self.steps[index]

    def after(self, count: int) -> dict[int, float]:
        ratings = dict(self.setup.carried)
        for index, (game, _, first, _, second) in enumerate(self.steps[:count]):
            if index in self.adjustments:
                ratings.update(self.set_before(index))
            ratings[game.first] = first
            ratings[game.second] = second
        return ratings

    def set_before(self, index: int) -> Mapping[int, float]:
        return {each.player: each.rating for each in self.adjustments.get(index, ())}


class SequentialRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, games: list[Game], move: Move, previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        self.steps = []
        if isinstance(previous, SequentialRatings) and previous.setup == setup:
            self.steps = previous.steps[: shared_length(previous.games, games)]

        steps, start = self.steps, setup.system.start
        ratings = self.after(len(steps))
        for index in range(len(steps), len(games)):
            if index in self.adjustments:
                ratings.update(self.set_before(index))
            game = games[index]
            first, second = ratings.get(game.first, start), ratings.get(game.second, start)
            new_first, new_second = move(game, first, second)
            ratings[game.first], ratings[game.second] = new_first, new_second
            steps.append(Step(game, first, new_first, second, new_second))
        self.current = {**ratings, **self.set_before(len(games))}
