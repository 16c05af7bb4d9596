"""Rates a season under any system."""

from bisect import insort

from bot.rules.game import Game
from bot.rules.ratings.base import Rating, Ratings, Setup
from bot.rules.ratings.model import RatingModel


def rate(setup: Setup, games: list[Game], previous: Ratings | None = None) -> Ratings:
    """Rates games that are in order. `previous` only saves work: the answer is the same."""
    if previous and previous.setup == setup and previous.games == games:
        return previous
    return setup.system.rate(setup, games, previous)


def with_game(ratings: Ratings, game: Game) -> Ratings:
    """The ratings as they would be with one more game."""
    games = ratings.games.copy()
    insort(games, game)
    return rate(ratings.setup, games, ratings)


def carry_over(ratings: Ratings | None, system: RatingModel, share: float) -> dict[int, Rating]:
    """Ratings for a new season under `system`: `share` is 1 to keep them, 0 to reset them."""
    if ratings is None or share == 0 or system.starts_level:
        return {}
    return {player: system.carry_over(ratings.rating(player), share) for player in ratings.current}
