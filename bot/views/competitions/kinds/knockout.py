"""A knockout, drawn as a bracket."""

from bot.rules.competitions.kinds.knockout import Knockout
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView, first_to
from bot.views.competitions.kinds.brackets import bracket_pictures


class KnockoutView(StageView[Knockout]):
    def name(self) -> str:
        return "knockout" if self.is_last else "qualifier"

    def details(self) -> str:
        third = "with a third-place game" if self.rules.third_place else ""
        wins = first_to(self.rules.wins_needed, self.rules.report, self.rules.finals_first_to)
        return f"{wins} {third}".strip()

    def pictures(self, drawing: Drawing) -> list[Picture]:
        return bracket_pictures(drawing, self.rules.trees(drawing.stage))
