"""The `[scoring]` section of a rules file."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules.competitions.amounts import ZERO, Points
from bot.rules.competitions.table import Tiebreak
from bot.rules.model import Section
from bot.rules.ratings.definitions import MOST_SIDES, CountFromZero


class Scoring(Section):
    """Games pay by place if `places` is given, and otherwise by outcome."""

    win: Points = Fraction(3)
    draw: Points = Fraction(1)
    loss: Points = ZERO
    places: tuple[Points, ...] = Field(default=(), max_length=MOST_SIDES)  # from first place
    tiebreaks: tuple[Tiebreak | Literal["countback"], ...] | None = None  # see `tie_order`
    best_of: CountFromZero = 0  # 0 counts every result
    min_sides: int = Field(default=2, ge=0, le=MOST_SIDES)  # a smaller game pays nothing

    @property
    def tie_order(self) -> tuple[str, ...]:
        """The tiebreaks, or the usual ones where none are given."""
        if self.tiebreaks is not None:
            return self.tiebreaks
        return ("countback",) if self.places else ("score_difference", "score_for", "head_to_head")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.places and self.model_fields_set & {"win", "draw", "loss"}:
            raise ValueError("give either places, or win, draw and loss, not both")
        if not self.loss <= self.draw <= self.win or self.loss == self.win:
            raise ValueError("a win must pay more than a loss, and a draw something between")
        if any(better < worse for better, worse in pairwise(self.places)):
            raise ValueError("a lower place can't pay more than a higher one")
        if self.places and not self.places[0]:
            raise ValueError("first place must pay something")
        if len(set(self.tie_order)) < len(self.tie_order):
            raise ValueError("a tiebreak is listed twice")
        return self
