"""Groups and divisions, each shown as the round robin that it is."""

from dataclasses import replace
from typing import TypeVar

from bot.rules.competitions.kinds.divisions import Divisions
from bot.rules.competitions.kinds.groups import Groups, SideBySide, groups_of
from bot.rules.competitions.stages import StageState
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.round_robin import (
    MOST_IN_CROSS_TABLE,
    RoundRobinView,
    cross_table_key,
    cross_table_rows,
)
from bot.views.pictures.cross_table import Page, cross_table_pages, draw_cross_tables

# Small groups share a picture up to this many rows, which a phone shows without scrolling.
ROWS_PER_PICTURE = 12

Kind = TypeVar("Kind", bound=SideBySide)


class SideBySideView(RoundRobinView[Kind]):
    def sections(self, stage: StageState) -> list[tuple[str, StageState]]:
        parts = groups_of(stage, self.rules).items()
        return [(self.rules.group_name(label), part) for label, part in parts]

    def pictures(self, drawing: Drawing) -> list[Picture]:
        sections = self.sections(drawing.stage)
        if any(len(part.seeds) > MOST_IN_CROSS_TABLE for _, part in sections):
            return []
        moves = {row.player: row.move for row in drawing.stage.table}
        sheets: list[list[Page]] = []
        for heading, part in sections:
            rows = cross_table_rows(drawing._replace(stage=part))
            if any(fixture.is_settled for fixture in part.fixtures):
                standing = zip(rows, part.table, strict=True)
                rows = [replace(row, move=moves[each.player]) for row, each in standing]
            for page in cross_table_pages(rows, 1 + self.rules.double):
                if not sheets or sum(len(p.rows) for p in (*sheets[-1], page)) > ROWS_PER_PICTURE:
                    sheets.append([])
                sheets[-1].append(replace(page, heading=heading))
        key, who = cross_table_key(drawing.stage), text.competitor(drawing.info).capitalize()
        if any(moves.values()):
            key += " · arrows show who goes up or down"
        pictures = []
        for pages in sheets:
            has_asker = any(row.marked for page in pages for row in page.rows)
            pictures.append(drawing.picture((has_asker,), draw_cross_tables, pages, key, who))
        return pictures

    def _name(self, word: str) -> str:
        return f"{'double round robin ' * self.rules.double}{word} of {self.rules.group_size}"

    def size(self) -> str:
        return f"for {self.rules.size}" if self.rules.size else ""


class GroupsView(SideBySideView[Groups]):
    def name(self) -> str:
        return self._name("groups")


class DivisionsView(SideBySideView[Divisions]):
    def name(self) -> str:
        return self._name("divisions")

    def details(self) -> str:
        return f"with {self.rules.promoted} up {super().details()}"
