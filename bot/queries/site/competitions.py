"""A league's competitions and series, and what heads the page of each."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import editions_that, is_any, is_current
from bot.queries.competitions.series import series_list
from bot.queries.paging import Page
from bot.rules.competitions.edition import Series
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal

PAGE_ROWS = 30


class SeriesLine(NamedTuple):
    series: Series
    nights: int


@dataclass(frozen=True)
class CompetitionList:
    current: list[EditionState]  # those running, then those taking entries
    past: Page[EditionState]  # the latest first
    series: list[SeriesLine]  # the one with the newest night first


def competition_list(snapshot: Snapshot, number: int) -> CompetitionList:
    states = editions_that(snapshot, is_any)
    past = [each for each in states if not is_current(each)]
    past.sort(key=lambda each: -(each.finished_at or 0))
    held = (each.edition.series for each in states if each.is_finished or is_current(each))
    nights = Counter(series.id for series in held if series)
    return CompetitionList(
        [each for each in states if is_current(each)],
        Page(past, number, PAGE_ROWS),
        [SeriesLine(each, nights[each.id]) for each in series_list(snapshot)],
    )


def stages_shown(state: EditionState) -> list[StageState]:
    """Those that had something to play, and the one that it has come to."""
    return [each for each in state.stages if each.fixtures or each is state.stages[-1]]


def stage_numbered(state: EditionState, number: int) -> StageState | None:
    """The stage of this number, counted from 1. 0 means the latest, if there is one."""
    stages = stages_shown(state)
    if not number:
        return stages[-1] if stages else None
    if found := [each for each in stages if each.index == number - 1]:
        return found[0]
    raise Refusal(f"{state.edition.name} has no stage {number} to show.")


def podium(state: EditionState) -> list[tuple[int, int]]:
    """The first three places and their players, once it is won. A widely shared one is left out."""
    top = [(place, player) for player, place in state.placings.items() if place <= 3]
    counts = Counter(place for place, _ in top)
    return [each for each in top if counts[each[0]] <= 2] if state.winner else []
