"""A competition's standings, stage by stage."""

from dataclasses import dataclass, replace

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.finding import edition_numbered, title_of
from bot.queries.base import LeagueInfo
from bot.rules.competitions.definitions import Title
from bot.rules.competitions.edition import Edition
from bot.rules.competitions.stages import StageKind, StageState
from bot.rules.competitions.standings import Standing, stage_standings
from bot.rules.competitions.state import EditionState


@dataclass(frozen=True)
class StageTable:
    rules: StageKind  # `has_table` says whether the rows have points, and `group_name` names groups
    is_last: bool
    rows: list[Standing]  # best first, one group after another
    is_finished: bool
    round_name: str  # of the earliest round with something to play, if any
    rounds_played: int
    round_count: int

    @property
    def tiebreaks(self) -> list[str]:
        """The keys of each row's values, in order."""
        return [key for key, _ in self.rows[0].values] if self.rows else []


@dataclass(frozen=True)
class StandingsPage:
    info: LeagueInfo
    edition: Edition
    title: Title | None
    tables: list[StageTable]  # the latest stage first; none unless it has been played here
    placings: dict[int, int]  # the final places that are settled, by player, best first
    winner: int | None
    is_finished: bool


def standings_of(snapshot: Snapshot, number: int) -> StandingsPage:
    """A competition's standings. Call it off the event loop."""
    state = edition_numbered(snapshot, number)
    return StandingsPage(
        LeagueInfo.of(snapshot),
        state.edition,
        title_of(snapshot, state.edition.title),
        [
            with_final_places(stage_table(stage), state)
            for stage in reversed(state.stages)
            if stage.fixtures or stage is state.stages[-1]
        ],
        state.placings,
        state.winner,
        state.is_finished,
    )


def stage_table(stage: StageState) -> StageTable:
    round_name = next((each.round_name for each in stage.fixtures if not each.is_settled), "")
    return StageTable(
        stage.definition,
        stage.is_last,
        stage_standings(stage),
        stage.is_finished,
        round_name,
        sum(all(each.is_settled for each in fixtures) for fixtures in stage.rounds),
        stage.round_count,
    )


def with_final_places(table: StageTable, state: EditionState) -> StageTable:
    """Whoever goes out of a bracket before a title match ends below its holder too."""
    if table.rules.has_table:
        return table
    rows = [
        row if row.mark else row._replace(place=state.placings.get(row.player, row.place))
        for row in table.rows
    ]
    return replace(table, rows=rows)
