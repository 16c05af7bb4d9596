"""Lays out a rating's chart. Places are percentages, so it fills any width at one text size."""

from collections.abc import Sequence
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import local
from bot.rules.ratings.base import Course
from bot.views.pictures.axes import time_axis, value_ticks

MOST_POINTS = 400
LEAD_IN = 3


class Point(NamedTuple):
    x: float
    y: float
    at: int
    rating: float


class Chart(NamedTuple):
    points: list[Point]
    peak: Point
    line: str  # as an SVG `points` attribute
    band: str  # the outline of the deviation, in a system that has one
    ratings: list[tuple[float, float]]  # each grid line's place and rating
    times: list[tuple[float, str]]
    caption: str


def chart_of(course: Course, zone: ZoneInfo, decimals: int) -> Chart | None:
    if not course.points:
        return None
    kept = thinned(course)
    times, values = zip(*(course.points[index] for index in kept), strict=True)
    axis = time_axis([local(at, zone) for at in times])
    spreads = [course.deviations[index] if course.deviations else 0 for index in kept]
    upper = [value + spread for value, spread in zip(values, spreads, strict=True)]
    lower = [value - spread for value, spread in zip(values, spreads, strict=True)]
    ticks = value_ticks(min(lower), max(upper), decimals)

    # The starting rating has the first game's time, and would be drawn right above it.
    lead_in = LEAD_IN if axis.places[1] == 0 else 0

    def x(place: float) -> float:
        return round(lead_in + (100 - lead_in) * place, 2)

    def y(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 2)

    def path(heights: Sequence[float]) -> list[str]:
        return [f"{left:g},{y(each):g}" for left, each in zip(xs, heights, strict=True)]

    xs = [0, *map(x, axis.places[1:])]
    points = list(map(Point, xs, map(y, values), times, values))
    return Chart(
        points,
        max(points, key=lambda point: point.rating),
        " ".join(path(values)),
        " ".join(path(upper) + path(lower)[::-1]) if course.deviations else "",
        [(y(tick), tick) for tick in ticks],
        [(x(place), label) for place, label in axis.ticks],
        axis.caption,
    )


def thinned(course: Course) -> list[int]:
    """The indexes of the points to show: both ends, and the highest and lowest of each stretch."""
    values = [rating for _, rating in course.points]
    if len(values) <= MOST_POINTS:
        return list(range(len(values)))
    size, kept = -(-2 * len(values) // MOST_POINTS), {0, len(values) - 1}
    for start in range(0, len(values), size):
        stretch = range(start, min(start + size, len(values)))
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return sorted(kept)
