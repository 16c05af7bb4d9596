"""A series' table, with what each night paid each player."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.series import all_series, series_numbered
from bot.queries.base import LeagueInfo
from bot.rules.competitions.edition import Series, Status
from bot.rules.competitions.series import SeriesRow, nights_of, series_table


class Night(NamedTuple):
    edition: int
    name: str
    is_finished: bool


@dataclass(frozen=True)
class SeriesPage:
    info: LeagueInfo
    series: Series
    nights: list[Night]  # those that have started, the earliest first
    rows: list[SeriesRow]
    upcoming: list[str]  # the names of the nights that are taking entries


def series_of(snapshot: Snapshot, number: int) -> SeriesPage:
    """A series' table, night by night. Call it off the event loop."""
    series = series_numbered(snapshot, number)
    nights = nights_of(snapshot.competitions.states.values(), number)
    return SeriesPage(
        LeagueInfo.of(snapshot),
        series,
        [Night(night.edition.id, night.edition.name, night.is_finished) for night in nights],
        series_table(series, nights),
        [
            each.name
            for each in snapshot.facts.editions.values()
            if each.status is Status.OPEN and each.series and each.series.id == number
        ],
    )


def series_list(snapshot: Snapshot) -> list[Series]:
    return list(all_series(snapshot).values())
