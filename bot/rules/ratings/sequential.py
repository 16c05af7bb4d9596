"""Systems in which each game moves its players' ratings, from those they had before it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator

from bot.rules.game import Game, Side
from bot.rules.ratings.base import Ratings, Setup, shared_length
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.model import Settable
from bot.rules.ratings.steps import SteppedRatings

# Takes a duel's two sides and their ratings, and gives their new ratings.
DuelMove = Callable[[Side, Side, float, float], tuple[float, float]]


class Sequential(Settable):
    """A system that rates one game at a time, and keeps nothing but the ratings."""

    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        return SequentialRatings(setup, self, games, previous)

    def rate_game(self, game: Game, before: list[float]) -> list[float]:
        """The ratings after a game of any shape. Both lists are in the order of `game.players`."""
        raise ValueError(f"Match {game.id} is not one against one.")

    @abstractmethod
    def duel_move(self, results: Results) -> DuelMove:
        """How to rate one against one."""


class SequentialRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, system: Sequential, games: list[Game], previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        self.system = system
        if isinstance(previous, SequentialRatings) and previous.setup == setup:
            self.keep(previous, shared_length(previous.games, games))
        self.current: dict[int, float] = self.after(self.rated)
        move = system.duel_move(setup.results)
        for index, run in self.runs(self.rated, len(games)):
            self.current.update(self.set_before(index))
            self._rate_duels(run, move)
        self.current.update(self.set_before(len(games)))

    def _rate_game(self, game: Game) -> None:
        before = [self.of(player) for player in game.players]
        after = self.system.rate_game(game, before)
        self.add_step([value for pair in zip(before, after, strict=True) for value in pair])
        self.current.update(zip(game.players, after, strict=True))

    def _rate_duels(self, games: Iterator[Game], move: DuelMove) -> None:
        """The loop that a long history spends its time in, so it builds no objects."""
        ratings, start, add_step = self.current, self.system.start, self.steps.fromlist
        for game in games:
            try:
                one, other = game.sides
                (first,), (second,) = one.players, other.players
            except ValueError:
                self._rate_game(game)
                continue
            old_first, old_second = ratings.get(first, start), ratings.get(second, start)
            new_first, new_second = move(one, other, old_first, old_second)
            ratings[first], ratings[second] = new_first, new_second
            add_step([old_first, new_first, old_second, new_second])
