"""The `[results]` section of a rules file, and the limits that rating settings share."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot.rules.game import Score
from bot.rules.model import Section

MAX_RATING = 100_000
MAX_DEVIATION = 1000
MOST_SIDES = 32
LARGEST_SIDE = 16

Amount = Annotated[Decimal, Field(ge=0, le=1000, decimal_places=6)]
# TOML's whole numbers have no limit, and those of numpy and SQLite do.
Count = Annotated[int, Field(ge=1, le=1_000_000)]
CountFromZero = Annotated[int, Field(ge=0, le=1_000_000)]


class ScoreRule(Section):
    winner_factor: Amount = Decimal(1)
    loser_factor: Amount = Decimal(1)
    consolation: Decimal = Field(default=Decimal(0), ge=0, le=1, decimal_places=6)


PLAIN_SCORE = ScoreRule()


class Results(Section):
    draws: bool = True
    backdate_days: int = Field(default=7, ge=0, le=3660)
    sides: int = Field(default=2, ge=2, le=MOST_SIDES)  # the most in one game
    side_size: int = Field(default=1, ge=1, le=LARGEST_SIDE)  # the most players on one side
    winner_only: bool = False  # everyone after first place is level
    # Who must agree with a report: most of its sides, one other side, or every side.
    confirm: Literal["majority", "one", "all"] = "majority"
    confirm_sides: int = Field(default=3, ge=2, le=32)  # the most that a majority takes
    competitors: Literal["players", "teams"] = "players"
    # Keyed like "3-1". If any is listed, every result needs one of them.
    scores: dict[str, ScoreRule] = Field(default_factory=dict, max_length=100)

    @field_validator("scores")
    @classmethod
    def _higher_first(cls, scores: dict[str, ScoreRule]) -> dict[str, ScoreRule]:
        for key in scores:
            found = re.fullmatch(r"(0|[1-9][0-9]{0,5})-(0|[1-9][0-9]{0,5})", key)
            if not found or int(found[1]) < int(found[2]):
                raise ValueError(f'"{key}" is not a score with the higher number first, like "3-1"')
        if scores and all(len(set(key.split("-"))) == 1 for key in scores):
            raise ValueError("every score is level, so nobody could win")
        return scores

    @property
    def duels_only(self) -> bool:
        return self.sides == 2 and self.side_size == 1

    def rule_for(self, score: Score | None) -> ScoreRule:
        """A result from before a score was unlisted still counts, at full value."""
        return self.scores.get(score_key(score), PLAIN_SCORE) if score else PLAIN_SCORE


@lru_cache(maxsize=256)
def score_key(score: Score) -> str:
    return f"{max(score):g}-{min(score):g}"
