"""Glicko, updated after every game and extended to sides.

The less sure a rating is, the further it moves.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import Literal

from pydantic import Field

from bot.rules.game import Game
from bot.rules.ratings.base import Rating, RatingChange, Ratings, Setup, expected_score
from bot.rules.ratings.definitions import MAX_DEVIATION, CountFromZero
from bot.rules.ratings.glicko_ratings import DAMPING, YEAR, GlickoRatings, Q
from bot.rules.ratings.model import Settable
from bot.rules.ratings.working import PlayerWorking


class Glicko(Settable):
    duels_only = False

    system: Literal["glicko"]
    deviation: float = Field(default=350, ge=1, le=MAX_DEVIATION)  # a new player's, and the most
    drift: float = Field(default=100, ge=0, le=MAX_DEVIATION)  # in an idle year, in quadrature
    provisional_above: float = Field(default=110, ge=0, le=MAX_DEVIATION)
    established_after: CountFromZero = 15

    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        return GlickoRatings(setup, self, games, previous)

    def new_rating(self) -> Rating:
        return Rating(self.start, self.deviation)

    def aged(self, rating: Rating, time: int) -> Rating:
        idle = 0 if rating.as_of is None else max(time - rating.as_of, 0)
        grown = hypot(self._deviation(rating), self.drift * sqrt(idle / YEAR))
        return Rating(rating.value, min(grown, self.deviation), time, rating.games)

    def is_provisional(self, rating: Rating) -> bool:
        is_unsure = self._deviation(rating) > self.provisional_above
        return is_unsure and rating.games < self.established_after

    def side_rating(self, members: Sequence[Rating]) -> Rating:
        deviation = hypot(*map(self._deviation, members)) / len(members)
        return super().side_rating(members)._replace(deviation=deviation)

    def win_chance(self, own: Rating, opponent: Rating) -> float:
        variance = self._deviation(own) ** 2 + self._deviation(opponent) ** 2
        return expected_score(_g(variance) * (own.value - opponent.value), 0)

    def workings(self, step: RatingChange) -> list[PlayerWorking]:
        """The sums of `GlickoRatings`, rearranged. A surer opponent counts for more."""
        sides, before, found = self.side_ratings(step), step.everyone_before(), []
        scale = 2 / len(sides) * Q
        for side, own in sides.items():
            total = score = expected = information = 0.0
            for other, rating in sides.items():
                if other is not side:
                    g = _g(self._deviation(rating) ** 2)
                    chance = expected_score(g * (own.value - rating.value), 0)
                    total += g
                    score += g * side.outcome_against(other)
                    expected += g * chance
                    information += scale * Q * g**2 * chance * (1 - chance)
            divisor = len(side.players) * (1 + self._deviation(own) ** 2 * information)
            for player in side.players:
                deviation = self._deviation(before[player])
                weight = deviation**2 * scale * total / divisor
                sums = weight, score / total, expected / total
                found.append(PlayerWorking(player, deviation, own.value, *sums))
        return found

    def carry_over(self, rating: Rating, share: float) -> Rating:
        kept = min(self._deviation(rating), self.deviation)
        deviation = kept + (1 - share) * (self.deviation - kept)
        value = super().carry_over(rating, share).value
        return Rating(value, deviation, rating.as_of, int(share * rating.games))

    def _deviation(self, rating: Rating) -> float:
        """A rating from another system is as unsure as a new one."""
        return self.deviation if rating.deviation is None else rating.deviation


def _g(variance: float) -> float:
    """How much a rating gap counts for, given the doubt about it."""
    return 1 / sqrt(1 + DAMPING * variance)
