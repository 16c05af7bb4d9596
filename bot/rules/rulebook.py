"""A league's rules, and how they are read from TOML."""

import re
import tomllib
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, Self

from pydantic import Field, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_core import ErrorDetails

from bot.rules.competitions.definitions import Titles
from bot.rules.errors import Refusal
from bot.rules.faults import describe_fault
from bot.rules.model import Section
from bot.rules.points.definitions import PointsRules
from bot.rules.queue.definitions import QueueRules
from bot.rules.ratings.definitions import Count, CountFromZero, Results
from bot.rules.ratings.registry import RatingSystem
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.round_robins import with_scoring

LARGEST_ROSTER = 30


class TableRules(Section):
    min_games: CountFromZero = 0
    hide_after_days: int = Field(default=0, ge=0, le=36600)  # 0 hides nobody
    hide_provisional: bool = False  # from the table by rating


class Merit(Section):
    divisor: Decimal = Field(default=Decimal(10), ge=Decimal("0.001"), le=100_000, decimal_places=6)
    year_starts_month: int = Field(default=1, ge=1, le=12)


class Event(Section):
    one_night_hours: Count = 24


class Alpha(Section):
    name: str = Field(default="Alpha of the Pack", min_length=1, max_length=50)
    min_matches_one_night: Count = 3
    min_matches: Count = 5


class Boosters(Section):
    losses_per_pack: Count = 3
    opponent_cap: CountFromZero = 3  # 0 counts every loss
    cap_restart_days: int = Field(default=7, ge=0, le=3660)  # 0 never restarts it
    fee_covers_packs: bool = True


class WorthALook(Section):
    min_games: Count = 6
    win_share: Decimal = Field(default=Decimal("0.85"), gt=Decimal("0.5"), le=1, decimal_places=6)


class RosterRules(Section):
    """For a league of named teams."""

    least: int = Field(default=1, ge=1, le=LARGEST_ROSTER)  # a smaller team can't play
    most: int = Field(default=16, ge=1, le=LARGEST_ROSTER)
    locked: bool = False  # only organizers can change a roster
    captains_only: bool = False  # only captains report, answer reports and enter competitions

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.least > self.most:
            raise ValueError(f"least ({self.least}) is more than most ({self.most})")
        return self


class Rulebook(Section):
    """A section that is left out is switched off."""

    version: Literal[1] = 1
    rating: RatingSystem
    results: Results = Results()
    table: TableRules = TableRules()
    roster: RosterRules = RosterRules()
    queue: QueueRules = QueueRules()
    merit: Merit | None = None
    event: Event | None = None
    alpha: Alpha | None = None
    boosters: Boosters | None = None
    worth_a_look: WorthALook | None = None
    scoring: Scoring | None = None
    points: PointsRules | None = None
    titles: Titles = Field(default=(), max_length=50)

    @property
    def has_teams(self) -> bool:
        return self.results.competitors == "teams"

    @field_validator("titles")
    @classmethod
    def _take_the_scoring(cls, titles: Titles, info: ValidationInfo) -> Titles:
        return tuple(with_scoring(title, info.data.get("scoring")) for title in titles)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.rating.duels_only and not self.results.duels_only:
            raise ValueError(
                f"The {self.rating.system} system rates only one against one. For more sides or "
                "larger ones (results.sides, results.side_size), use elo or glicko. "
                f"For {self.rating.system}, set sides to 2 and side_size to 1"
            )
        if self.points and not self.results.duels_only:
            raise ValueError(
                "Ranking points are only for one against one. For more sides or larger ones "
                "(results.sides, results.side_size), take [points] out of the rules file; "
                "[scoring] gives a points table for any game"
            )
        if conflict := self.rating.conflict(self.results):
            raise ValueError(conflict)
        if self.scoring and self.points:
            raise ValueError("A league has [scoring] or ranking points ([points]), not both")
        if self.scoring and self.scoring.min_sides > self.results.sides:
            raise ValueError(
                f"scoring.min_sides is {self.scoring.min_sides}, but a game has at most "
                f"{self.results.sides} sides (results.sides), so none would score"
            )
        return self


@lru_cache(maxsize=64)
def parse_rules(text: str) -> Rulebook:
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # also a number of thousands of digits
        raise Refusal(f"The rules are not valid TOML. {_syntax_fault(text, error)}") from error
    try:
        return Rulebook.model_validate(settings)
    except ValidationError as error:
        # A list whose only item is wrong is also called too short, which would mislead.
        faults = [each for each in error.errors() if each["type"] != "too_short"] or error.errors()
        described = "; ".join(map(_describe, faults[:5]))
        raise Refusal(f"The rules can't be used. {described}.") from error


def _syntax_fault(text: str, error: Exception) -> str:
    found = re.search(r"\(at line (\d+)", str(error))
    if not found:
        return "Look for a bracket or a quote that is never closed, or an endless value."
    line = text.split("\n")[int(found[1]) - 1].strip()[:60]
    if str(error).startswith("Cannot"):  # overwrite, declare twice, redefine
        return f"What is on line {found[1]} has been set already: {line}"
    return f'Check line {found[1]} ({line}). Settings look like k = 32.5 or name = "Club Cup".'


def _describe(fault: ErrorDetails) -> str:
    path, context = list(fault["loc"]), fault.get("ctx", {})
    # pydantic puts the name of the rating system or stage in the path; it is no key of the file.
    if path[:1] == ["rating"]:
        del path[1:2]
    if path[2:3] == ["stages"]:
        del path[4:5]
    if "discriminator" in context:
        path.append(context["discriminator"].strip("'"))
    path = [part for part in path if part != "[key]"]
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p[:40]}" for p in path).lstrip(".")
    message = describe_fault(fault)
    if fault["type"] == "extra_forbidden":
        message += _nearest_key(str(path[-1])[:40])
    return f"{key}: {message}" if key else message


def _nearest_key(typed: str) -> str:
    schema = Rulebook.model_json_schema(mode="serialization")
    keys = {key for each in [schema, *schema["$defs"].values()] for key in each["properties"]}
    if typed in keys:
        return " in this place"
    return "".join(f" (did you mean {key}?)" for key in get_close_matches(typed, keys, 1))
