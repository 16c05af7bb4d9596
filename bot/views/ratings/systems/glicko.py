"""The words for Glicko."""

from bot.rules.ratings.glicko import Glicko
from bot.views.ratings.systems.base import Wording
from bot.views.text import count, trimmed


class GlickoWording(Wording[Glicko]):
    def how_it_works(self) -> list[str]:
        system = self.system
        return [
            "Glicko: the less sure a rating is, the further a game moves it.",
            f"The ± after a rating says how unsure it is. It starts at {trimmed(system.deviation)}"
            ", shrinks with each game, and grows again while you don't play.",
            f"A rating has a ? while its ± is above {trimmed(system.provisional_above)} and you "
            f"have fewer than {count(system.established_after, 'game')}.",
        ]
