"""A Swiss stage, shown as a table."""

from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import ZERO, format_points
from bot.rules.competitions.fixtures import Fixture
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.stages import StageState
from bot.rules.competitions.swiss.records import is_requested_bye
from bot.views import text
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView
from bot.views.competitions.table_pictures import table_pictures
from bot.views.competitions.wording import bonus_note, step_name
from bot.views.message import dotted


class SwissView(StageView[SwissKind]):
    is_latest_first = True

    def name(self) -> str:
        return "chess Swiss" if self.rules.has_colours else "Swiss"

    def details(self) -> str:
        rules = self.rules
        paid = "-".join(map(format_points, (rules.win, rules.draw, rules.loss)))
        parts = [
            text.count(rules.rounds, "round") if rules.rounds else "",
            f"{rules.clock}-minute clock" if rules.clock else "",
            paid,
            f"ties: {', '.join(map(step_name, rules.tiebreaks)) or 'seed'}",
        ]
        return f"({'; '.join(filter(None, parts))})"

    def pictures(self, drawing: Drawing) -> list[Picture]:
        return table_pictures(drawing)

    def fixture_line(self, info: LeagueInfo, fixture: Fixture) -> str:
        if is_requested_bye(fixture) and fixture.players:
            return f"{text.name(info, fixture.players[0], 22)} has a bye on request"
        line = super().fixture_line(info, fixture)
        return f"Table {fixture.id.position + 1}: {line}" if fixture.players[1:] else line

    def table_lines(self, info: LeagueInfo, stage: StageState) -> list[str]:
        lines = [
            f"`{row.place:>2}` {text.name(info, row.player, 30)} "
            + dotted(
                f"**{format_points(row.points)}**",
                f"{row.wins}-{row.draws}-{row.losses}",
                bonus_note(stage.bonuses.get(row.player, ZERO)),
                "dropped" if row.player in stage.withdrawn else "",
            )
            for row in stage.table
        ]
        return [text.aside(dotted("Points", "W-D-L")), *lines] if lines else []
