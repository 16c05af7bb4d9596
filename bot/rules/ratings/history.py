"""GOING: these are methods of `Ratings` now."""

from bot.rules.ratings.base import Course as Course
from bot.rules.ratings.base import RatingChange, Ratings


def own_indexes(ratings: Ratings, player: int) -> list[int]:
    return ratings.indexes_of(player)


def course(ratings: Ratings, player: int) -> Course:
    return ratings.course(player)


def step_at_the_time(ratings: Ratings, index: int, player: int) -> RatingChange:
    return ratings.step_at_the_time(index, player)


def regrouping(ratings: Ratings, index: int, player: int) -> float:
    return ratings.regrouping(index, player)
