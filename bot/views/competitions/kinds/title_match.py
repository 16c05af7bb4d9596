"""A title match, drawn as the top of a ladder."""

from bot.rules.competitions.kinds.title_match import TitleMatch
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView, first_to
from bot.views.pictures.ladder import Rung, draw_ladder, ladder_pages


class TitleMatchView(StageView[TitleMatch]):
    def name(self) -> str:
        return "title match"

    def details(self) -> str:
        return first_to(self.rules.wins_needed, self.rules.report)

    def pictures(self, drawing: Drawing) -> list[Picture]:
        match = Rung(f"First to {self.rules.wins_needed}", drawing.tie(drawing.stage.fixtures[0]))
        return [drawing.picture((), draw_ladder, page) for page in ladder_pages([], match)]
