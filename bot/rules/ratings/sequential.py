"""Systems in which each game moves its players' ratings, from those they had before it."""

from collections.abc import Callable, Iterator

from bot.rules.game import Game, Side
from bot.rules.ratings.base import Rating, Ratings, Setup, shared_length
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.model import Settable
from bot.rules.ratings.steps import SteppedRatings

# Takes a duel's two sides and their ratings, and gives their new ratings.
DuelMove = Callable[[Side, Side, float, float], tuple[float, float]]


class Sequential(Settable):
    """A system that rates one game at a time. It provides `rate_game`, `duel_move` or both."""

    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        return SequentialRatings(setup, self, games, previous)

    def rate_game(self, game: Game, before: list[Rating]) -> list[Rating]:
        """The ratings after a game of any shape. Both lists are in the order of `game.players`."""
        raise ValueError(f"Match {game.id} is not one against one.")

    def duel_move(self, results: Results) -> DuelMove | None:
        """A quicker way to rate one against one, for a system with no deviation."""
        return None

    def aged(self, rating: Rating, time: int) -> Rating:
        """The rating at a later time, if its player has not played since."""
        return rating


class SequentialRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, system: Sequential, games: list[Game], previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        self.system = system
        if isinstance(previous, SequentialRatings) and previous.setup == setup:
            self.keep(previous, shared_length(previous.games, games))
        self.current: dict[int, float] = self.after(self.rated)
        self._with_deviations = self.with_deviations_after(self.rated)
        move = system.duel_move(setup.results)
        for set_ratings, run in self.runs(self.rated, len(games)):
            self.current.update(set_ratings)
            if move:
                self._rate_duels(run, move)
            else:
                for game in run:
                    self._rate_game(game)
        self.current.update(self.set_before(len(games)))

    def rating(self, player: int) -> Rating:
        last = self._with_deviations.get(player) or self.setup.first_rating(player)
        value = self.of(player)  # an organizer may have set it since
        return last if value == last.value else last._replace(value=value)

    def _rate_game(self, game: Game) -> None:
        players = game.players
        before = [self.system.aged(self.rating(player), game.played_at) for player in players]
        after = self.system.rate_game(game, before)
        self.add_step(before, after)
        for player, (value, deviation, _) in zip(players, after, strict=True):
            self.current[player] = value
            if deviation is not None:
                self._with_deviations[player] = Rating(value, deviation, game.played_at)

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
