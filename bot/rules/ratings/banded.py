"""The club exchange: points change hands by the band that the rating gap falls in.

The arithmetic is decimal. Its results have few digits, so a float carries them without loss.
"""

from bisect import bisect_left
from decimal import Decimal
from itertools import pairwise
from math import floor
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from bot.rules.game import Score, Side
from bot.rules.model import Section
from bot.rules.numbers import exact
from bot.rules.ratings.base import Rating, RatingChange
from bot.rules.ratings.definitions import Amount, CountFromZero, Results, ScoreRule
from bot.rules.ratings.sequential import DuelMove, Sequential

# A float holds 15 digits exactly, so it can count billionths of a point up to a million points.
UNITS_PER_POINT, MOST_UNITS = 1e9, 1e15


class Band(Section):
    gap_up_to: CountFromZero | None = None
    favourite_wins: Amount
    underdog_wins: Amount
    favourite_chance: float = Field(ge=50, le=100)


class Exchange(NamedTuple):
    """The working of one match."""

    gap: int | Decimal
    band: Band
    is_upset: bool
    base: Decimal
    rule: ScoreRule
    compensation: Decimal

    @property
    def winner_change(self) -> Decimal:
        return self.base * self.rule.winner_factor + self.compensation

    @property
    def loser_change(self) -> Decimal:
        return self.compensation - self.base * self.rule.loser_factor


class Banded(Sequential):
    rates_draws = False
    uses_score_factors = True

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

    def conflict(self, results: Results) -> str | None:
        if results.draws:
            return "results.draws: must be false, as the banded exchange has no draws"
        return None

    def win_chance(self, own: Rating, opponent: Rating) -> float:
        gap, is_behind = self.gap(own.value, opponent.value)
        favourite = self._band_for(gap).favourite_chance / 100
        return 0.5 if gap == 0 else 1 - favourite if is_behind else favourite

    def explain(self, results: Results, step: RatingChange) -> Exchange | None:
        duel = step.game.duel
        if duel.winner is None or duel.loser is None:
            return None
        return self.exchange(results, step.before(duel.winner), step.before(duel.loser), duel.score)

    def duel_move(self, results: Results) -> DuelMove:
        return _Exchanges(self, results).move

    def exchange(
        self, results: Results, winner: float, loser: float, score: Score | None
    ) -> Exchange:
        gap, is_upset = self.gap(winner, loser)
        band = self._band_for(gap)
        base = band.underdog_wins if is_upset else band.favourite_wins
        compensation = self.compensation if gap <= self.compensation_up_to else Decimal(0)
        return Exchange(gap, band, is_upset, base, results.rule_for(score), compensation)

    def gap(self, own: float, opponent: float) -> tuple[int | Decimal, bool]:
        """The gap, and whether `own` is behind. Anyone can check a rounded gap by hand."""
        if self.round_gap:
            lead = floor(own + 0.5) - floor(opponent + 0.5)
            return abs(lead), lead < 0
        return abs(exact(own) - exact(opponent)), own < opponent

    def _band_for(self, gap: int | Decimal) -> Band:
        return next(band for band in self.bands if band.gap_up_to is None or gap <= band.gap_up_to)


class _Change(NamedTuple):
    """An amount to add to a rating."""

    points: Decimal
    units: float | None  # None unless it is a whole number of them

    @classmethod
    def of(cls, points: Decimal) -> "_Change":
        units = points * int(UNITS_PER_POINT)
        return cls(points, float(units) if units == int(units) else None)

    def added_to(self, rating: float) -> float:
        """The decimal sum. Whole units give the same answer several times as fast."""
        change, units = self.units, float(floor(rating * UNITS_PER_POINT + 0.5))
        if change is not None and units / UNITS_PER_POINT == rating and abs(units) < MOST_UNITS:
            return (units + change) / UNITS_PER_POINT
        return float(exact(rating) + self.points)


class _Exchanges:
    """Rates duels, and works out the exchange only once for each band and score."""

    def __init__(self, system: Banded, results: Results) -> None:
        self.system, self.results, self.gap = system, results, system.gap
        limits = [band.gap_up_to for band in system.bands if band.gap_up_to is not None]
        self.limits = sorted([*limits, system.compensation_up_to])
        self.has_scores = bool(results.scores)
        self.known: dict[object, tuple[_Change, _Change]] = {}

    def move(self, one: Side, other: Side, first: float, second: float) -> tuple[float, float]:
        # A draw can only be left over from other rules; the bands have nothing to say about it.
        if one.place == other.place:
            return first, second
        first_won = one.place < other.place
        winner, loser = (first, second) if first_won else (second, first)
        gap, is_upset = self.gap(winner, loser)
        score = one.score_against(other) if self.has_scores else None
        case = bisect_left(self.limits, gap), is_upset, score
        if not (changes := self.known.get(case)):
            sums = self.system.exchange(self.results, winner, loser, score)
            changes = _Change.of(sums.winner_change), _Change.of(sums.loser_change)
            self.known[case] = changes
        gain, loss = changes
        winner, loser = gain.added_to(winner), loss.added_to(loser)
        return (winner, loser) if first_won else (loser, winner)


exchange = Banded.exchange  # GOING
