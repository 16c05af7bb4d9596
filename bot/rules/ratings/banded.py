"""The club exchange: points change hands by the band that the rating gap falls in.

The arithmetic is decimal. Its results have few digits, so a float carries them without loss.
"""

import math
from decimal import Decimal
from typing import NamedTuple

from bot.rules.game import DRAW, LOSS, Game, Score
from bot.rules.numbers import exact
from bot.rules.ratings.definitions import Band, Banded, Results, ScoreRule
from bot.rules.ratings.sequential import Move


class Exchange(NamedTuple):
    """The working of one match."""

    gap: Decimal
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


def lead(system: Banded, own: float, opponent: float) -> Decimal:
    """Between rounded ratings, the gap is one that anyone can check by hand."""
    if not system.round_gap:
        return exact(own) - exact(opponent)
    return Decimal(math.floor(own + 0.5) - math.floor(opponent + 0.5))


def band_for(system: Banded, gap: Decimal) -> Band:
    return next(band for band in system.bands if band.gap_up_to is None or gap <= band.gap_up_to)


def exchange(
    system: Banded, results: Results, winner: float, loser: float, score: Score | None
) -> Exchange:
    ahead = lead(system, winner, loser)
    gap = abs(ahead)
    band = band_for(system, gap)
    base = band.underdog_wins if ahead < 0 else band.favourite_wins
    compensation = system.compensation if gap <= system.compensation_up_to else Decimal(0)
    return Exchange(gap, band, ahead < 0, base, results.rule_for(score), compensation)


def banded_chance(system: Banded, own: float, opponent: float) -> float:
    ahead = lead(system, own, opponent)
    favourite = band_for(system, abs(ahead)).favourite_chance / 100
    return 0.5 if ahead == 0 else favourite if ahead > 0 else 1 - favourite


def banded_move(system: Banded, results: Results) -> Move:
    def move(game: Game, first: float, second: float) -> tuple[float, float]:
        # A draw can only be left over from other rules; the bands have nothing to say about it.
        if game.outcome == DRAW:
            return first, second
        winner, loser = (second, first) if game.outcome == LOSS else (first, second)
        working = exchange(system, results, winner, loser, game.score)
        winner = float(exact(winner) + working.winner_change)
        loser = float(exact(loser) + working.loser_change)
        return (loser, winner) if game.outcome == LOSS else (winner, loser)

    return move
