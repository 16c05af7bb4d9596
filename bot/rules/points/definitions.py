"""The `[points]` section of a rules file."""

from itertools import pairwise
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from bot.rules.competitions.amounts import ZERO, Points
from bot.rules.model import Section

# In their default order.
RankingStep = Literal[
    "main_titles",
    "lesser_titles",
    "league_place",
    "recent_head_to_head",
    "head_to_head",
    "rating",
]


class Band(Section):
    rating: int = Field(ge=-100_000, le=100_000)  # the opponent's, from this up
    points: Points


class PointsRules(Section):
    editions_counted: int = Field(default=2, ge=1, le=100)
    independent_years: int = Field(default=2, ge=1, le=100)
    deduction_years: int = Field(default=2, ge=1, le=100)
    head_to_head_years: int = Field(default=2, ge=1, le=100)
    rating_decimals: int = Field(default=1, ge=0, le=6)
    below_bands: Points = ZERO
    bands: tuple[Band, ...] = ()
    # Each further game triples the work.
    exhaustive_games: int = Field(default=8, ge=0, le=10)
    repeat_head_to_head: bool = True
    tiebreaks: tuple[RankingStep, ...] = get_args(RankingStep)

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if any(low.rating >= high.rating for low, high in pairwise(self.bands)):
            raise ValueError("the bands must go from the lowest rating to the highest")
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise ValueError("a tiebreak is listed twice")
        return self
