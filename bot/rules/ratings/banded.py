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
UNIT, UNITS, MOST = Decimal("1e-9"), 1e9, 1e15
# Adding this and taking it away rounds a float to a whole number, faster than `round` does.
ROUNDER = 1.5 * 2**52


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
        return _quick_move(self, results)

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


def _quick_move(system: Banded, results: Results) -> DuelMove:
    """Gives what decimal sums would, four times as fast, by adding whole units where it can."""
    limits = [band.gap_up_to for band in system.bands if band.gap_up_to is not None]
    limits = sorted([0, *limits, system.compensation_up_to])
    gap_between, has_scores = system.gap, bool(results.scores)
    known: dict[object, tuple[float, float]] = {}  # each kind of game's changes, in units

    def changes(one: Side, other: Side, first: float, second: float) -> tuple[Decimal, Decimal]:
        # A draw can only be left over from other rules; the bands have nothing to say about it.
        if one.place == other.place:
            return Decimal(0), Decimal(0)
        if one.place > other.place:
            return changes(other, one, second, first)[::-1]
        sums = system.exchange(results, first, second, one.score_against(other))
        return sums.winner_change, sums.loser_change

    def move(one: Side, other: Side, first: float, second: float) -> tuple[float, float]:
        gap, is_behind = gap_between(first, second)
        score = (one.score, other.score) if has_scores else None
        kind = bisect_left(limits, gap), is_behind, one.place - other.place, score
        units = known.get(kind)
        own, others = first * UNITS + ROUNDER - ROUNDER, second * UNITS + ROUNDER - ROUNDER
        are_whole = own / UNITS == first and others / UNITS == second
        if units and are_whole and -MOST < own < MOST and -MOST < others < MOST:
            return (own + units[0]) / UNITS, (others + units[1]) / UNITS
        for_first, for_second = changes(one, other, first, second)
        if not units and for_first % UNIT == for_second % UNIT == 0:
            known[kind] = float(for_first / UNIT), float(for_second / UNIT)
        return float(exact(first) + for_first), float(exact(second) + for_second)

    return move
