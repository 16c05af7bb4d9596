"""A double elimination, drawn as its two brackets."""

from bot.rules.competitions.kinds.double_elimination import DoubleElimination
from bot.views.competitions.drawing import Drawing, Picture
from bot.views.competitions.kinds.base import StageView, first_to
from bot.views.competitions.kinds.brackets import bracket_pictures


class DoubleEliminationView(StageView[DoubleElimination]):
    def name(self) -> str:
        return "double elimination"

    def details(self) -> str:
        reset = "" if self.rules.reset else "without reset"
        wins = first_to(self.rules.wins_needed, self.rules.report, self.rules.finals_first_to)
        return f"{reset} {wins}".strip()

    def pictures(self, drawing: Drawing) -> list[Picture]:
        return bracket_pictures(drawing, self.rules.trees(drawing.stage))
