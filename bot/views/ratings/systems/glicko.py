"""The words for Glicko."""

from bot.queries.base import LeagueInfo
from bot.rules.ratings.base import Rating, RatingChange
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.glicko import Glicko
from bot.rules.ratings.glicko_ratings import YEAR
from bot.views.ratings.systems.base import Wording
from bot.views.ratings.systems.weights import working_lines
from bot.views.text import count, rounded, trimmed


class GlickoWording(Wording[Glicko]):
    def how_it_works(self) -> list[str]:
        system, idle = self.system, ""
        if system.drift:
            settled = system.deviation / 5
            later = system.aged(Rating(system.start, settled, 0), YEAR).deviation or 0
            idle = f" A year without a game takes ±{rounded(settled)} to ±{rounded(later)}."
        return [
            "Glicko: a game moves you by weight × (score − expected score). The less sure your "
            "rating is, the greater the weight.",
            f"The ± of a rating says how unsure it is. It starts at {trimmed(system.deviation)} "
            f"and shrinks with each game.{idle}",
            self.provisional_note(),
        ]

    def provisional_note(self) -> str:
        games = count(self.system.established_after, "game")
        limit = trimmed(self.system.provisional_above)
        return f"A rating with ? is provisional, until it has {games} or its ± is down to {limit}."

    def working(self, info: LeagueInfo, step: RatingChange, results: Results) -> list[str]:
        formula = (
            "Change = weight × (score − expected). The less sure a rating (±), the more weight."
        )
        return working_lines(info, self.system, step, formula)
