"""The `[rating]` and `[results]` sections of a rules file."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, field_validator

from bot.rules.game import Score
from bot.rules.model import Section

MAX_RATING = 100_000

Amount = Annotated[Decimal, Field(ge=0, le=1000, decimal_places=6)]
# TOML's whole numbers have no limit, and those of numpy and SQLite do.
Count = Annotated[int, Field(ge=1, le=1_000_000)]
CountFromZero = Annotated[int, Field(ge=0, le=1_000_000)]


class System(Section):
    start: float = Field(ge=0, le=MAX_RATING)
    decimals: int = Field(default=0, ge=0, le=3)
    equal_within: float = Field(default=0.001, ge=0, le=1)


class Sequential(System):
    """A system that rates game after game, so an organizer can give a player a rating."""

    lock_after_games: Count = 2
    set_ratings_hold_from: Literal["then", "start"] = "then"


class Elo(Sequential):
    system: Literal["elo"]
    k: float = Field(gt=0, le=1000)


class GroupedElo(Sequential):
    system: Literal["grouped"]
    k: float = Field(gt=0, le=1000)
    group_hours: int = Field(default=24, ge=1, le=24 * 31)


class Band(Section):
    gap_up_to: CountFromZero | None = None
    favourite_wins: Amount
    underdog_wins: Amount
    favourite_chance: float = Field(ge=50, le=100)


class Banded(Sequential):
    system: Literal["banded"]
    bands: tuple[Band, ...] = Field(max_length=50)
    round_gap: bool = True
    compensation: Amount
    compensation_up_to: CountFromZero

    @field_validator("bands")
    @classmethod
    def _cover_every_gap(cls, bands: tuple[Band, ...]) -> tuple[Band, ...]:
        limits = [band.gap_up_to for band in bands if band.gap_up_to is not None]
        if len(limits) != len(bands) - 1 or bands[-1].gap_up_to is not None:
            raise ValueError("every band needs a gap_up_to, except the last, which must have none")
        if any(lower >= upper for lower, upper in pairwise(limits)):
            raise ValueError("gap_up_to must rise from each band to the next")
        return bands


class Fit(System):
    system: Literal["fit"]
    sigma: float = Field(ge=1, le=1000)
    games_per_pair: Count
    tolerance: float = Field(default=0.00001, ge=0.000001, le=0.01)


RatingSystem = Annotated[Elo | GroupedElo | Banded | Fit, Field(discriminator="system")]


class ScoreRule(Section):
    winner_factor: Amount = Decimal(1)
    loser_factor: Amount = Decimal(1)
    consolation: Decimal = Field(default=Decimal(0), ge=0, le=1, decimal_places=6)


PLAIN_SCORE = ScoreRule()


class Results(Section):
    draws: bool = True
    backdate_days: int = Field(default=7, ge=0, le=3660)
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

    def rule_for(self, score: Score | None) -> ScoreRule:
        """A result from before a score was unlisted still counts, at full value."""
        return self.scores.get(score_key(score), PLAIN_SCORE) if score else PLAIN_SCORE


def score_key(score: Score) -> str:
    return f"{max(score):g}-{min(score):g}"
