"""An edition's stages as pages of pictures."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from bot.league.base.snapshot import Snapshot
from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.definitions import Knockout, RoundRobin
from bot.rules.competitions.fixtures import Fixture, Seat, Vacancy
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.state import EditionState
from bot.views import text
from bot.views.competitions.wording import stage_name
from bot.views.pictures import cross_table
from bot.views.pictures.bracket import Round, bracket_pages, draw_bracket
from bot.views.pictures.ladder import Rung, draw_ladder, ladder_pages
from bot.views.pictures.ties import SeatLabel, Tie

# A cross-table's cells get too narrow to read beyond this; the text form has no limit.
MOST_IN_CROSS_TABLE = 24
CROSS_TABLE_KEY = "W won · D drew · L lost"
FORFEITS_KEY = " · + won by forfeit · − forfeited"


class Picture(NamedTuple):
    stage: StageState
    draw: Callable[[], bytes]
    appeal: tuple[int, ...]  # of a stage's pages, the one with the most is shown first


def pictures(snapshot: Snapshot, state: EditionState, asker: int | None = None) -> list[Picture]:
    """The latest stage first. Nothing is drawn until a page is asked for."""
    found = []
    for stage in reversed(state.stages):
        is_last = stage.index == len(state.edition.definition.stages) - 1
        heading = state.edition.name, stage_name(stage.definition, is_last).capitalize()
        found += _Artist(snapshot, stage, asker).pages(*heading)
    return found


def opening_page(drawn: list[Picture]) -> int:
    """The number of the page where the asker, or else most of the play, is."""
    appeals = [picture.appeal for picture in drawn if picture.stage is drawn[0].stage]
    return appeals.index(max(appeals)) + 1


class _Artist(NamedTuple):
    snapshot: Snapshot
    stage: StageState
    asker: int | None

    def pages(self, title: str, subtitle: str) -> list[Picture]:
        if not self.stage.fixtures:
            return []
        if isinstance(self.stage.definition, RoundRobin):
            return self._cross_table(self.stage.definition, title, subtitle)
        if isinstance(self.stage.definition, Knockout):
            return self._bracket(title, subtitle)
        return self._ladder(title, subtitle)

    def _cross_table(self, rules: RoundRobin, title: str, subtitle: str) -> list[Picture]:
        rows = self._rows() if len(self.stage.seeds) <= MOST_IN_CROSS_TABLE else []
        has_forfeits = any(fixture.absences for fixture in self.stage.fixtures)
        key = CROSS_TABLE_KEY + FORFEITS_KEY * has_forfeits
        return [
            Picture(
                self.stage,
                partial(cross_table.draw_cross_table, title, subtitle, page, key),
                (any(row.marked for row in page.rows),),
            )
            for page in cross_table.cross_table_pages(rows, 1 + rules.double)
        ]

    def _bracket(self, title: str, subtitle: str) -> list[Picture]:
        stage = self.stage
        rounds = [
            Round(ties[0].round_name, tuple(self._tie(t) for t in ties if not t.third_place))
            for ties in stage.rounds
        ]
        third = next((self._tie(tie) for tie in stage.fixtures if tie.third_place), None)
        pages = bracket_pages(rounds, third)
        return [
            Picture(
                stage,
                partial(draw_bracket, title, subtitle, page),
                (*_action(tie for each in page.rounds for tie in each.ties), page is pages[-1]),
            )
            for page in pages
        ]

    def _ladder(self, title: str, subtitle: str) -> list[Picture]:
        stage, first = self.stage, self.stage.fixtures[0]
        if first.id.title_match:
            pages = ladder_pages([], Rung(f"First to {first.wins_needed}", self._tie(first)))
        else:
            pages = ladder_pages([Rung(f"Step {f.id.round}", self._tie(f)) for f in stage.fixtures])
        return [
            Picture(
                stage,
                partial(draw_ladder, title, subtitle, page),
                _action(rung.tie for rung in page.rungs),
            )
            for page in pages
        ]

    def _tie(self, fixture: Fixture) -> Tie:
        return Tie(*(self._side(fixture, seat) for seat in fixture.seats))

    def _side(self, fixture: Fixture, seat: Seat) -> SeatLabel | str:
        if isinstance(seat, Vacancy):
            return "Bye" if seat is Vacancy.BYE else "To be decided"
        score = ""
        if fixture.games and fixture.wins_needed != 1:
            score = str(fixture.wins(seat))
        elif fixture.games and (points := fixture.games[-1].score_for(seat)):
            score = f"{points[0]:g}"
        return SeatLabel(
            self.snapshot.name(seat),
            seed=None if fixture.id.title_match else self.stage.seeds.index(seat) + 1,
            score=score,
            won=fixture.winner == seat,
            forfeited=fixture.missed_by(seat),
            marked=seat == self.asker,
        )

    def _rows(self) -> list[cross_table.Row]:
        games: dict[tuple[int, ...], list[cross_table.Cell]] = defaultdict(list)
        for fixture in self.stage.fixtures:
            if fixture.is_settled:
                for pair in fixture.players, fixture.players[::-1]:
                    games[pair].append(_cell(fixture, pair[0]))
        return [
            cross_table.Row(
                self.snapshot.name(row.player),
                format_points(row.points),
                tuple(tuple(games[row.player, other.player]) for other in self.stage.table),
                row.player == self.asker,
            )
            for row in self.stage.table
        ]


def _action(ties: Iterable[Tie]) -> tuple[int, int]:
    sides = [side for tie in ties for side in tie.waiting_to_play]
    return any(side.marked for side in sides), len(sides)


def _cell(fixture: Fixture, player: int) -> cross_table.Cell:
    if fixture.winner == player:
        return cross_table.Cell("+" if fixture.absences else "W", "win")
    if fixture.absences or fixture.winner is not None:
        return cross_table.Cell("−" if fixture.absences else "L", "loss")
    return cross_table.Cell("D", "draw")


def alt_text(snapshot: Snapshot, state: EditionState, stage: StageState) -> str:
    def name(seat: Seat) -> str:
        return seat.value if isinstance(seat, Vacancy) else text.clip(snapshot.name(seat), 25)

    parts = [f"{row.place}. {name(row.player)} {format_points(row.points)}" for row in stage.table]
    parts = parts or [
        f"{each.round_name}: {' v '.join(map(name, each.seats))}"
        + (f", won by {name(each.winner)}" if each.winner else "")
        for each in reversed(stage.fixtures)
        if each.players
    ]
    return f"{state.edition.name}. {'; '.join(parts)}"
