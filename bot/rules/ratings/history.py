"""One player's rating through a season."""

from typing import NamedTuple

from bot.rules.ratings.base import RatingChange, Ratings
from bot.rules.ratings.fit import FittedRatings
from bot.rules.ratings.grouped import GroupedRatings
from bot.rules.ratings.rate import rate

# Each point of an event's course costs a fit, so a long event is sampled.
MOST_FITTED_EXACTLY = 250
SAMPLES = 36


class Course(NamedTuple):
    points: list[tuple[int, float]]  # time, rating
    is_sampled: bool = False

    @property
    def peak(self) -> float:
        return max(rating for _, rating in self.points)


def own_indexes(ratings: Ratings, player: int) -> list[int]:
    return [i for i, game in enumerate(ratings.games) if player in (game.first, game.second)]


def course(ratings: Ratings, player: int) -> Course:
    """From just before the player's first game. Empty if there is none."""
    own, games = own_indexes(ratings, player), ratings.games
    if not own:
        return Course([])
    if isinstance(ratings, FittedRatings):
        return _fitted_course(ratings, player, own)
    points = [(games[i].moment, ratings.step(i).after(player)) for i in own]
    points += [
        (each.moment, each.rating)
        for each in ratings.setup.adjustments
        if each.player == player and each.moment >= points[0][0]
    ]
    first = games[own[0]].played_at, ratings.step(own[0]).before(player)
    return Course([first, *((at, r) for (at, _), r in sorted(points, key=lambda p: p[0]))])


def step_at_the_time(ratings: Ratings, index: int, player: int) -> RatingChange:
    """What a game did before the player's later games regrouped it."""
    if _neighbour(ratings, index, player, 1) is None:
        return ratings.step(index)
    return _up_to(ratings, index + 1).step(index)


def regrouping(ratings: Ratings, index: int, player: int) -> float:
    """What a game did to the player's earlier games, by joining their 24-hour group."""
    earlier = _neighbour(ratings, index, player, -1)
    if earlier is None:
        return 0
    with_it, without = (_up_to(ratings, count).step(earlier) for count in (index + 1, index))
    return with_it.after(player) - without.after(player)


def _fitted_course(ratings: FittedRatings, player: int, own: list[int]) -> Course:
    games = ratings.games
    indexes = list(range(own[0], len(games)))
    is_sampled = len(games) > MOST_FITTED_EXACTLY and len(indexes) > SAMPLES
    if is_sampled:
        # A rating moves most in its owner's games, so they get most of the samples.
        indexes = sorted({*_spread(own, SAMPLES * 5 // 6), *_spread(indexes, SAMPLES // 6)})
    points = [(games[i].played_at, ratings.after(i + 1)[player]) for i in indexes]
    return Course([(points[0][0], ratings.system.start), *points], is_sampled)


def _spread(items: list[int], count: int) -> list[int]:
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]


def _neighbour(ratings: Ratings, index: int, player: int, direction: int) -> int | None:
    """The player's next or previous game, if it is near enough to share a group."""
    if not isinstance(ratings, GroupedRatings):
        return None
    games = ratings.games
    for other in range(index + direction, len(games) if direction > 0 else -1, direction):
        if abs(games[other].played_at - games[index].played_at) > ratings.window:
            break
        if games[other].involves(player):
            return other
    return None


def _up_to(ratings: Ratings, count: int) -> Ratings:
    return rate(ratings.setup, ratings.games[:count], ratings)
