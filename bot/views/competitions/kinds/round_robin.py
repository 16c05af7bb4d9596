"""A round robin, shown as a table and drawn as a cross-table."""

from collections import defaultdict
from typing import TypeVar

from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.kinds.round_robin import RoundRobinRules
from bot.rules.competitions.stages import StageState
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView
from bot.views.competitions.wording import bonus_note, step_name
from bot.views.message import dotted
from bot.views.pictures.cross_table import Cell, Row, cross_table_pages, draw_cross_table

# A cross-table's cells get too narrow to read beyond this; the text form has no limit.
MOST_IN_CROSS_TABLE = 24

Kind = TypeVar("Kind", bound=RoundRobinRules)


class RoundRobinView(StageView[Kind]):
    def name(self) -> str:
        return "double round robin" if self.rules.double else "round robin"

    def details(self) -> str:
        rules = self.rules
        paid = "-".join(map(format_points, (rules.win, rules.draw, rules.loss)))
        ties = ", ".join(map(step_name, rules.tiebreaks)) or "seed"
        return f"{'in order ' * rules.in_order}({paid}; ties: {ties})"

    def pictures(self, drawing: Drawing) -> list[Picture]:
        rows = cross_table_rows(drawing) if len(drawing.stage.seeds) <= MOST_IN_CROSS_TABLE else []
        key, who = cross_table_key(drawing.stage), text.competitor(drawing.info).capitalize()
        return [
            drawing.picture(
                (any(row.marked for row in page.rows),), draw_cross_table, page, key, who
            )
            for page in cross_table_pages(rows, 1 + self.rules.double)
        ]

    def table_lines(self, info: LeagueInfo, stage: StageState) -> list[str]:
        has_scores = any(row.score_for for row in stage.table)
        heading = text.aside(dotted("Points", "W-D-L", "for:against" if has_scores else ""))
        lines = [
            f"`{row.place:>2}` {text.name(info, row.player, 30)} "
            + dotted(
                f"**{format_points(row.points)}**",
                f"{row.wins}-{row.draws}-{row.losses}",
                f"{row.score_for:.13g}:{row.score_against:.13g}" if has_scores else "",
                bonus_note(stage.bonuses.get(row.player, ZERO)),
                f"by {step_name(row.tiebreak)}" if row.tiebreak and row.played else "",
                "withdrawn" if row.player in stage.withdrawn else "",
            )
            for row in stage.table
        ]
        return [heading, *lines] if lines else []


def cross_table_key(stage: StageState) -> str:
    key = "W won · D drew · L lost"
    if any(fixture.absences for fixture in stage.fixtures):
        key += " · + won by forfeit · − forfeited"
    if any(stage.bonuses.values()):
        key += " · * with a penalty or bonus"
    return key


def cross_table_rows(drawing: Drawing) -> list[Row]:
    cells: dict[tuple[int, ...], list[Cell]] = defaultdict(list)
    for fixture in drawing.stage.fixtures:
        if fixture.is_settled:
            for pair in fixture.players, fixture.players[::-1]:
                cells[pair].append(_cell(fixture, pair[0]))
    return [
        Row(
            drawing.info.name(row.player),
            format_points(row.points) + "*" * bool(drawing.stage.bonuses.get(row.player)),
            tuple(tuple(cells[row.player, other.player]) for other in drawing.stage.table),
            row.player == drawing.asker,
        )
        for row in drawing.stage.table
    ]


def _cell(fixture: Fixture, player: int) -> Cell:
    if fixture.winner == player:
        return Cell("+" if fixture.absences else "W", "win")
    if fixture.absences or fixture.winner is not None:
        return Cell("−" if fixture.absences else "L", "loss")
    return Cell("D", "draw")
