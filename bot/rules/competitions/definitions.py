"""How a rules file describes a title: its stages, its points and its calendar."""

from datetime import date
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.competitions.amounts import ZERO, Points
from bot.rules.competitions.kinds import Stage
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.competitions.kinds.title_match import TitleMatch, as_title_match
from bot.rules.competitions.stages import MOST_ENTRANTS
from bot.rules.model import Section


class Payout(Section):
    """A title's points table."""

    # The title match's winner and loser, when the loser won 0 games, 1 game, and so on.
    match: tuple[tuple[Points, Points], ...] = ()
    places: tuple[Points, ...] = ()  # from first place, or from third where `match` is given
    lower: Points = ZERO  # every place after those
    shared: Points = ZERO  # on top, in proportion to round-robin score
    share_step: Points = ZERO  # each share is rounded to a multiple of this; 0 keeps it exact

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        in_order = [
            *sorted((winner for winner, _ in self.match), reverse=True),
            *sorted((loser for _, loser in self.match), reverse=True),
            *self.places,
            self.lower,
        ]
        if any(better < worse for better, worse in pairwise(in_order)):
            raise ValueError("a lower place can't pay more than a higher one")
        return self


class Format(Section):
    """The stages and points table. Each edition keeps its own copy."""

    stages: tuple[Annotated[Stage, Field(discriminator="kind")], ...] = Field(
        min_length=1, max_length=10
    )
    points: Payout = Payout()

    @property
    def title_match(self) -> TitleMatch | None:
        return as_title_match(self.stages[-1])

    @property
    def most_entrants(self) -> int:
        """The limit on its entrants. A stage whose size is small enough sets none."""
        large = (s for s in self.stages if (s.capacity or MOST_ENTRANTS) > s.most_players)
        return min((stage.most_players for stage in large), default=MOST_ENTRANTS)

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.stages[1:] and any(isinstance(each, ChallengeLadder) for each in self.stages):
            raise ValueError("a challenge ladder must be the only stage")
        for stage, following in pairwise(self.stages):
            if stage.is_title_match:
                raise ValueError("a title match must be the last stage")
            if stage.has_third_place:
                raise ValueError("only the last stage can have a third-place game")
            if not following.is_title_match and following.capacity is None:
                raise ValueError("a stage after the first needs a size: how many go on to it")
        return self

    @model_validator(mode="after")
    def _check_points(self) -> Self:
        scores = self.title_match.wins_needed if self.title_match else 0
        if len(self.points.match) not in (0, scores):
            raise ValueError("points.match needs a title match, and one pair for each final score")
        if self.points.shared and sum(stage.has_table for stage in self.stages) != 1:
            raise ValueError("points.shared needs exactly one round robin")
        return self


class Opening(Section):
    """The day each year on which an edition is due. A month's second week begins on day 8."""

    month: int = Field(ge=1, le=12)
    day: int = Field(default=1, ge=1, le=31)

    @model_validator(mode="after")
    def _check_day(self) -> Self:
        try:
            date(2001, self.month, self.day)  # not a leap year
        except ValueError:
            raise ValueError("must be a day that every year has") from None
        return self

    def latest(self, today: date) -> date:
        """The last such day, today included."""
        this_year = date(today.year, self.month, self.day)
        return this_year if this_year <= today else this_year.replace(year=today.year - 1)


class Rolling(Section):
    """A nonstop title: the next run starts by itself when its seeds lock."""

    lock_hours: int = Field(default=24, ge=0, le=8784)
    seeds: Literal["ranking", "ladder"] = "ranking"


class Title(Format):
    key: str = Field(pattern=r"^[a-z0-9_-]{1,32}$")
    name: str = Field(min_length=1, max_length=80)
    style: str = Field(default="Champion", min_length=1, max_length=40)  # what its holder is called
    rank: Literal["main", "lesser"] = "lesser"
    calendar: str = Field(default="", max_length=200)
    opens: Opening | None = None
    rolling: Rolling | None = None
    breaks_ranking_ties: bool = False  # by the place in its league
    # With "A", the places below the winner's read A1, A2 and so on.
    place_prefix: str = Field(default="", max_length=10)
    round_tag: Literal["LR", "R"] = "LR"  # before the number of a round robin's round

    @property
    def format(self) -> Format:
        return Format(stages=self.stages, points=self.points)

    @model_validator(mode="after")
    def _check_calendar(self) -> Self:
        if self.opens and self.rolling:
            raise ValueError("a title either opens on a date or is rolling, not both")
        return self


def _check_titles(titles: tuple[Title, ...]) -> tuple[Title, ...]:
    if len({title.key for title in titles}) < len(titles):
        raise ValueError("two titles have the same key")
    if sum(title.breaks_ranking_ties for title in titles) > 1:
        raise ValueError("only one title can break ranking ties")
    return titles


Titles = Annotated[tuple[Title, ...], AfterValidator(_check_titles)]
