"""The words for the whole-event fit."""

from bot.rules.ratings.fit import Fit
from bot.views.ratings.systems.base import Wording
from bot.views.text import trimmed


class FitWording(Wording[Fit]):
    movement_note = "All results are fitted together, so a player rises when their opponents win."
    level_start_warning = "⚠️ In a fit everyone starts level: set and carried ratings are ignored."

    def how_it_works(self) -> list[str]:
        sigma = trimmed(self.system.sigma)
        return [
            f"After every result all ratings are fitted again to all results (σ {sigma}), so "
            "yours can move when people you played win or lose.",
            f"Games against one opponent count as {self.system.games_per_pair} at most.",
        ]
