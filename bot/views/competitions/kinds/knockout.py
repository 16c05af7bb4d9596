"""A knockout, drawn as a bracket."""

from bot.rules.competitions.kinds.knockout import Knockout
from bot.views.competitions.drawing import Drawing, Picture, relevance_of
from bot.views.competitions.kinds.base import StageView, first_to
from bot.views.pictures.bracket import Round, bracket_pages, draw_bracket


class KnockoutView(StageView[Knockout]):
    def name(self) -> str:
        return "knockout" if self.is_last else "qualifier"

    def details(self) -> str:
        third = "with a third-place game" if self.rules.third_place else ""
        return f"{first_to(self.rules.wins_needed)} {third}".strip()

    def pictures(self, drawing: Drawing) -> list[Picture]:
        stage = drawing.stage
        rounds = [
            Round(ties[0].round_name, tuple(drawing.tie(t) for t in ties if not t.third_place))
            for ties in stage.rounds
        ]
        third = next((drawing.tie(each) for each in stage.fixtures if each.third_place), None)
        pages, pictures = bracket_pages(rounds, third), []
        for page in pages:
            relevance = relevance_of(tie for each in page.rounds for tie in each.ties)
            pictures.append(drawing.picture((*relevance, page is pages[-1]), draw_bracket, page))
        return pictures
