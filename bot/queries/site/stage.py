"""One stage of a competition: a page of its standings, of its fixtures and of its bracket."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.queries.competitions.standings import StageTable, stage_table, with_final_places
from bot.queries.paging import Page
from bot.queries.site.bracket import Part, bracket_parts, opening_part
from bot.queries.site.search import players_named
from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.fixtures import UNPLAYED, Fixture, FixtureState
from bot.rules.competitions.kinds.round_robin import RoundRobinRules
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.standings import Standing
from bot.rules.competitions.state import EditionState

PAGE_ROWS = 40
PAGE_FIXTURES = 20
MOST_IN_CROSS_TABLE = 24
MOST_LISTED_TOGETHER = 10  # a table's stage with more fixtures is listed a round at a time


class Asked(NamedTuple):
    """What a visitor has chosen. Numbers count from 1, and 0 leaves the choice open."""

    search: str = ""
    page: int = 0  # of the standings
    round: int = 0
    games: int = 0  # the page of the fixtures
    part: int = 0  # of the bracket


class Line(NamedTuple):
    row: Standing
    cells: list[list[Fixture]]  # the player's fixtures, under each of the sheet's columns


class Sheet(NamedTuple):
    """The standings of one group, or a page of a stage that has none."""

    group: str
    lines: list[Line]
    columns: int  # one for each opponent in a cross-table, and for each round in a Swiss
    is_cross_table: bool


@dataclass(frozen=True)
class StagePage:
    stage: StageState
    table: StageTable
    found: Collection[int]  # by the search
    standings: Page[list[Sheet]]  # its one item is the page's sheets
    fixtures: Page[Fixture]
    round: int | None  # if the fixtures are of one round
    parts: Page[Part]
    has_last_rounds: bool  # as the last of the bracket's parts

    @property
    def is_bracket(self) -> bool:
        return isinstance(self.table.rules, Bracket)

    @property
    def is_swiss(self) -> bool:
        return isinstance(self.table.rules, SwissKind)


def stage_page(
    snapshot: Snapshot, state: EditionState, stage: StageState, asked: Asked
) -> StagePage:
    table, parts = with_final_places(stage_table(stage), state), bracket_parts(stage)
    found = players_named(snapshot, stage.seeds, asked.search) if asked.search else None
    listed = table.rows if found is None else _rows_of(table.rows, found)
    pages = Page(row_pages(listed, PAGE_ROWS) or [[]], asked.page, 1)
    standings = pages.map(lambda rows: _sheets(stage, rows))
    round_shown, fixtures = None, in_playing_order(stage.fixtures)
    if found is not None:
        fixtures = [each for each in fixtures if not found.isdisjoint(each.players)]
    else:
        labels = {sheet.group for sheet in standings.items[0]}
        if table.rules.has_table and len(stage.fixtures) > MOST_LISTED_TOGETHER:
            round_shown = min(asked.round or stage.current_round, len(stage.rounds))
            fixtures = stage.rounds[round_shown - 1]
        fixtures = [each for each in fixtures if each.group in labels]
    return StagePage(
        stage,
        table,
        found or (),
        standings,
        Page(fixtures, asked.games, PAGE_FIXTURES),
        round_shown,
        Page(parts, asked.part or opening_part(parts, found or ()), 1),
        any(part.is_last_rounds for part in parts),
    )


def in_playing_order(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Rounds being played, then played ones from the latest back, then those to come.

    A bracket's byes are left out, and so are ties that have no player yet.
    """
    shown = [
        each
        for each in fixtures
        if each.players and not (each.wins_needed and each.state is FixtureState.BYE)
    ]
    being_played = {each.id.round for each in shown if each.state in UNPLAYED}
    begun = {each.id.round for each in shown if each.is_settled}

    def order(fixture: Fixture) -> tuple[int, int]:
        number = fixture.id.round
        if number in being_played:
            return 0, number
        return (1, -number) if number in begun else (2, number)

    return sorted(shown, key=order)


def row_pages(rows: Sequence[Standing], size: int) -> list[list[Standing]]:
    """A group is split only if it is larger than a page."""
    pages: list[list[Standing]] = []
    for group in _groups(rows):
        if pages and len(pages[-1]) + len(group) <= size:
            pages[-1] += group
        else:
            pages += [group[at : at + size] for at in range(0, len(group), size)]
    return pages


def _groups(rows: Sequence[Standing]) -> list[list[Standing]]:
    return [list(each) for _, each in groupby(rows, lambda row: row.group)]


def _rows_of(rows: Sequence[Standing], players: set[int]) -> list[Standing]:
    """A player in a small group is shown with all of it."""
    found = []
    for group in _groups(rows):
        own = [row for row in group if row.player in players]
        found += group if own and len(group) <= MOST_IN_CROSS_TABLE else own
    return found


def _sheets(stage: StageState, page: list[Standing]) -> list[Sheet]:
    fixtures_of = defaultdict(list)
    for fixture in stage.fixtures:
        for player in fixture.players:
            fixtures_of[player].append(fixture)
    sheets = []
    for rows in _groups(page):
        size = sum(each.group == rows[0].group for each in stage.table)
        is_cross = isinstance(stage.definition, RoundRobinRules) and size <= MOST_IN_CROSS_TABLE
        rounds = len(stage.rounds) if isinstance(stage.definition, SwissKind) else 0
        lines = [
            Line(row, _by_opponent(fixtures_of[row.player], row.player, rows))
            if is_cross
            else Line(row, _by_round(fixtures_of[row.player], rounds))
            for row in rows
        ]
        sheets.append(Sheet(rows[0].group, lines, len(lines[0].cells), is_cross))
    return sheets


def _by_opponent(own: list[Fixture], player: int, rows: Sequence[Standing]) -> list[list[Fixture]]:
    return [[each for each in own if player != row.player in each.players] for row in rows]


def _by_round(own: list[Fixture], rounds: int) -> list[list[Fixture]]:
    return [[each for each in own if each.id.round == n] for n in range(1, rounds + 1)]
