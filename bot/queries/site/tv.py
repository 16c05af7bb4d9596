"""What a screen at the venue shows, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import editions_that
from bot.league.competitions.seeding import entry_lists
from bot.league.tables.building import TableRow, build_table
from bot.queries.competitions.competition import Competition
from bot.queries.competitions.rounds import Round
from bot.queries.competitions.standings import StageTable, stage_table, with_final_places
from bot.queries.paging import Page
from bot.queries.site.front import Played, played
from bot.queries.site.stage import in_playing_order, row_pages
from bot.queries.tables.table import TablePage, table_page
from bot.rules.competitions.brackets import Bracket
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import UNPLAYED, Fixture
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.standings import Standing
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.game import HOUR

T = TypeVar("T")

STAYS_ON = 6 * HOUR  # after a competition's end


class Room(NamedTuple):
    """How many of each fit on the screen."""

    rows: int
    fixtures: int
    results: int


@dataclass(frozen=True)
class LeagueScreen:
    table: TablePage
    rows: Page[TableRow]
    latest: list[Played]  # the newest first

    @property
    def turns(self) -> int:
        return self.rows.count


@dataclass(frozen=True)
class EntriesScreen:
    state: EditionState
    entries: Page[int]

    @property
    def turns(self) -> int:
        return self.entries.count


@dataclass(frozen=True)
class StageScreen:
    state: EditionState
    table: StageTable
    standings: Page[list[Standing]]  # its one item is the page's rows
    fixtures: Page[Fixture]
    round: Round | None  # of a Swiss that is under way

    @property
    def turns(self) -> int:
        return max(self.standings.count, self.fixtures.count)

    @property
    def is_bracket(self) -> bool:
        return isinstance(self.table.rules, Bracket)

    @property
    def is_swiss(self) -> bool:
        return isinstance(self.table.rules, SwissKind)


def featured(snapshot: Snapshot, now: int) -> int | None:
    """The competition that is running or has just ended. Of several, the one with the last news.

    A round against the clock comes before the rest.
    """

    def is_on(state: EditionState) -> bool:
        return state.is_running or bool(state.stages and (state.finished_at or 0) > now - STAYS_ON)

    def urgency(state: EditionState) -> tuple[bool, int]:
        under_way = Round.of(Competition.of(snapshot, state.edition.id))
        is_timed = bool(under_way and (under_way.ends_at or 0) > now - HOUR)
        return is_timed, max([state.edition.dated or 0, *(g.played_at for g in state.games[-1:])])

    state = max(editions_that(snapshot, is_on), key=urgency, default=None)
    return state.edition.id if state else None


def league_screen(snapshot: Snapshot, now: int, turn: int, room: Room) -> LeagueScreen:
    table = build_table(snapshot, now)
    latest = [played(snapshot, game) for game in table.standings.ratings.games[-room.results :]]
    return LeagueScreen(table_page(table), _in_turn(table.rows, turn, room.rows), latest[::-1])


def competition_screen(
    snapshot: Snapshot, number: int, turn: int, room: Room
) -> EntriesScreen | StageScreen:
    competition = Competition.of(snapshot, number)
    state, edition = competition.state, competition.edition
    if edition.status is Status.OPEN:
        players, _ = entry_lists(snapshot, edition)
        return EntriesScreen(state, _in_turn(players, turn, 2 * room.rows))
    if not state.stages:
        raise Refusal(f"{edition.name} has no games to show.")
    stage = state.stages[-1]
    table = with_final_places(stage_table(stage), state)
    rows = table.rows
    if isinstance(table.rules, Bracket) and not stage.is_finished:
        rows = rows[: max(room.rows, sum(row.is_playing for row in rows))]
    return StageScreen(
        state,
        table,
        _in_turn(row_pages(rows, room.rows) or [[]], turn, 1),
        _in_turn(_fixtures(stage, room.fixtures), turn, room.fixtures),
        Round.of(competition),
    )


def _fixtures(stage: StageState, room: int) -> list[Fixture]:
    """A table's round in hand. Otherwise all that can be played, then the latest that fit."""
    if stage.definition.has_table and stage.rounds:
        return stage.rounds[min(stage.current_round, len(stage.rounds)) - 1]
    fixtures = in_playing_order(stage.fixtures)
    to_play = [each for each in fixtures if each.state in UNPLAYED]
    settled = sorted((f for f in fixtures if f.is_settled), key=lambda f: -(f.settled_at or 0))
    return to_play + settled[: max(0, room - len(to_play))]


def _in_turn(items: Sequence[T], turn: int, size: int) -> Page[T]:
    """The page to show at this turn. After its last page, a list starts again."""
    return Page(items, (turn - 1) % Page(items, 1, size).count + 1, size)
