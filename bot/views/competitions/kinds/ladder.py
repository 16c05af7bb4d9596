"""A ladder, drawn as its steps."""

from bot.rules.competitions.kinds.ladder import Ladder
from bot.views.competitions.drawing import Drawing, Picture, relevance_of
from bot.views.competitions.kinds.base import StageView, first_to
from bot.views.pictures.ladder import Rung, draw_ladder, ladder_pages


class LadderView(StageView[Ladder]):
    def name(self) -> str:
        return "ladder"

    def details(self) -> str:
        return first_to(self.rules.wins_needed, self.rules.report)

    def pictures(self, drawing: Drawing) -> list[Picture]:
        steps = [Rung(f"Step {f.id.round}", drawing.tie(f)) for f in drawing.stage.fixtures]
        return [
            drawing.picture(relevance_of(rung.tie for rung in page.rungs), draw_ladder, page)
            for page in ladder_pages(steps)
        ]
