"""A league's rules, and how they are read from TOML."""

import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from bot.rules.competitions.definitions import Titles
from bot.rules.errors import Refusal
from bot.rules.model import Section
from bot.rules.points.definitions import PointsRules
from bot.rules.ratings.definitions import Banded, RatingSystem, Results


class TableRules(Section):
    min_games: int = Field(default=0, ge=0)
    hide_after_days: int = Field(default=0, ge=0, le=36600)  # 0 hides nobody


class Merit(Section):
    divisor: Decimal = Field(default=Decimal(10), ge=Decimal("0.001"), le=100_000)
    year_starts_month: int = Field(default=1, ge=1, le=12)


class Event(Section):
    one_night_hours: int = Field(default=24, ge=1)


class Alpha(Section):
    name: str = Field(default="Alpha of the Pack", min_length=1, max_length=50)
    min_matches_one_night: int = Field(default=3, ge=1)
    min_matches: int = Field(default=5, ge=1)


class Boosters(Section):
    losses_per_pack: int = Field(default=3, ge=1)
    opponent_cap: int = Field(default=3, ge=0)  # 0 counts every loss
    cap_restart_days: int = Field(default=7, ge=0, le=3660)  # 0 never restarts it
    fee_covers_packs: bool = True


class WorthALook(Section):
    min_games: int = Field(default=6, ge=1)
    win_share: Decimal = Field(default=Decimal("0.85"), gt=Decimal("0.5"), le=1)


class Rulebook(Section):
    """A section that is left out is switched off."""

    version: Literal[1] = 1
    rating: RatingSystem
    results: Results = Results()
    table: TableRules = TableRules()
    merit: Merit | None = None
    event: Event | None = None
    alpha: Alpha | None = None
    boosters: Boosters | None = None
    worth_a_look: WorthALook | None = None
    points: PointsRules | None = None
    titles: Titles = ()

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if isinstance(self.rating, Banded) and self.results.draws:
            raise ValueError("results.draws: must be false, as the banded exchange has no draws")
        return self


@lru_cache(maxsize=64)
def parse_rules(text: str) -> Rulebook:
    try:
        return Rulebook.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"The rules are not valid TOML: {error}.") from error
    except ValidationError as error:
        faults = "; ".join(_describe(fault) for fault in error.errors()[:5])
        raise Refusal(f"The rules can't be used. {faults}.") from error


def _describe(fault: ErrorDetails) -> str:
    path = list(fault["loc"])
    if path[:1] == ["rating"]:
        del path[1:2]  # pydantic puts the system's name here, which is no key of the file
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in path).lstrip(".")
    known = {"extra_forbidden": "there is no such setting", "missing": "this setting is missing"}
    message = known.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return f"{key}: {message}" if key else message
