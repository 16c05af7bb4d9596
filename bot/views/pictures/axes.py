"""Where a chart's points and tick labels go."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, pairwise

_MOST_TICKS = 5
_MINUTE_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)


@dataclass(frozen=True)
class TimeAxis:
    """Places run from 0 at the left edge to 1 at the right."""

    places: list[float]
    ticks: list[tuple[float, str]]
    caption: str


def value_ticks(low: float, high: float, decimals: int) -> list[float]:
    """Round values that enclose `low` and `high`, and differ when shown with `decimals`."""
    unit = 10.0**-decimals
    padding = max((high - low) * 0.04, unit * 2)
    low, high = low - padding, high + padding
    step = next(n * unit for n in _round_numbers() if n * unit * _MOST_TICKS >= high - low)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def time_axis(times: Sequence[datetime]) -> TimeAxis:
    """For times in order. Labels are in the time zone of the first."""
    first, last = times[0], times[-1].astimezone(times[0].tzinfo)
    caption = _date(first) if first.date() == last.date() else f"{_date(first)} – {_date(last)}"
    if len(times) == 1:
        return TimeAxis([0.5], [], caption)

    start, seconds = first.timestamp(), last.timestamp() - first.timestamp()
    # Results entered in batches would pile up in vertical lines on a time scale.
    piled_up = sum(b.timestamp() - a.timestamp() < 60 for a, b in pairwise(times))
    if piled_up * 2 > len(times) - 1:
        return _match_axis(len(times), caption)

    ticks = [((at.timestamp() - start) / seconds, label) for at, label in _time_ticks(first, last)]
    places = [(time.timestamp() - start) / seconds for time in times]
    return TimeAxis(places, [tick for tick in ticks if 0 <= tick[0] <= 1], caption)


def _match_axis(total: int, dates: str) -> TimeAxis:
    # Unnumbered, since the points may be a sample of the matches or begin with a starting rating.
    places = [index / (total - 1) for index in range(total)]
    return TimeAxis(places, [(0, "first"), (1, "latest")], f"{dates}, match by match")


def _time_ticks(first: datetime, last: datetime) -> list[tuple[datetime, str]]:
    """Round times that cover the span; some fall outside it."""
    least_step = (last - first) / _MOST_TICKS
    midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
    new_year = midnight.replace(month=1, day=1)

    if least_step <= timedelta(hours=12):
        step = next(s for m in _MINUTE_STEPS if (s := timedelta(minutes=m)) >= least_step)
        start = midnight + (first - midnight) // step * step
        pattern = "%a %H:%M" if step > timedelta(hours=3) else "%H:%M"
        return [(at, at.strftime(pattern)) for at in _stepped(start, step)]
    if least_step <= timedelta(days=21):
        step = next(s for d in (1, 2, 4, 7, 14, 21) if (s := timedelta(days=d)) >= least_step)
        return [(at, f"{at.day} {at:%b}") for at in _stepped(midnight, step)]
    if least_step <= timedelta(days=183):
        months = next(m for m in (1, 2, 3, 6) if timedelta(days=30.5 * m) >= least_step)
        starts = [
            new_year.replace(year=year, month=month)
            for year in range(first.year, last.year + 1)
            for month in range(1, 13, months)
        ]
        return [(at, f"{at:%b %Y}") for at in starts]
    years = next(n for n in _round_numbers() if timedelta(days=366 * n) >= least_step)
    round_years = [year for year in range(first.year, last.year + 1) if year % years == 0]
    return [(new_year.replace(year=year), str(year)) for year in round_years]


def _stepped(start: datetime, step: timedelta) -> list[datetime]:
    return [start + step * n for n in range(_MOST_TICKS + 2)]


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _date(time: datetime) -> str:
    return f"{time.day} {time:%b} {time.year}"
