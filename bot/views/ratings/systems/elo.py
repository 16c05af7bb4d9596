"""The words for Elo, plain and grouped."""

from bot.queries.base import LeagueInfo
from bot.rules.ratings.base import RatingChange
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.elo import Elo
from bot.rules.ratings.grouped import GroupedElo
from bot.views.ratings.systems.base import Wording
from bot.views.ratings.systems.weights import working_lines
from bot.views.text import trimmed


class EloWording(Wording[Elo]):
    def how_it_works(self) -> list[str]:
        return [_formula(self.system.k)]

    def working(self, info: LeagueInfo, step: RatingChange, results: Results) -> list[str]:
        return working_lines(info, self.system, step, "Change = K × (score − expected).")


class GroupedWording(Wording[GroupedElo]):
    def how_it_works(self) -> list[str]:
        return [
            _formula(self.system.k),
            f"Your games within {self.system.group_hours} hours of each other are rated from the "
            "same rating, so a new game can change what earlier ones gave; rarely, a win lowers a "
            "rating. A title match is rated throughout at the ratings it began with.",
        ]


def _formula(k: float) -> str:
    return f"Elo: a game moves you by K × (score − expected score), with K = {trimmed(k)}."
