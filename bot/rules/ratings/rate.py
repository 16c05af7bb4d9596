"""One way into all four rating systems."""

from bisect import insort
from collections.abc import Mapping

from bot.rules.game import Game
from bot.rules.numbers import exact
from bot.rules.ratings.banded import banded_chance, banded_move
from bot.rules.ratings.base import Ratings, Setup, expected_score
from bot.rules.ratings.definitions import Banded, Elo, Fit, GroupedElo, RatingSystem
from bot.rules.ratings.fit import FittedRatings
from bot.rules.ratings.grouped import GroupedRatings
from bot.rules.ratings.sequential import SequentialRatings, elo_move


def rate(setup: Setup, games: list[Game], previous: Ratings | None = None) -> Ratings:
    """Rates games that are in order. `previous` only saves work: the answer is the same."""
    if previous and previous.setup == setup and previous.games == games:
        return previous
    match setup.system:
        case Elo(k=k):
            return SequentialRatings(setup, games, elo_move(k), previous)
        case Banded() as system:
            return SequentialRatings(setup, games, banded_move(system, setup.results), previous)
        case GroupedElo() as system:
            return GroupedRatings(setup, system, games, previous)
        case Fit() as system:
            return FittedRatings(setup, system, games, previous)


def with_game(ratings: Ratings, game: Game) -> Ratings:
    """The ratings as they would be with one more game."""
    games = ratings.games.copy()
    insort(games, game)
    return rate(ratings.setup, games, ratings)


def win_chance(system: RatingSystem, own: float, opponent: float) -> float:
    if isinstance(system, Banded):
        return banded_chance(system, own, opponent)
    return expected_score(own, opponent)


def carry_over(ratings: Mapping[int, float], start: float, share: float) -> dict[int, float]:
    """Ratings for a new season: `share` is 1 to keep them, 0 to reset them."""
    if share == 0:
        return {}
    return {
        player: float(exact(start) + exact(share) * (exact(rating) - exact(start)))
        for player, rating in ratings.items()
    }
