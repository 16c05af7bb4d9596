"""Finds the Bradley-Terry ratings that best explain per-pair totals, under a normal prior."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.once import once
from bot.rules.ratings.base import ELO_SCALE

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LOGITS_PER_POINT = math.log(10) / ELO_SCALE


@dataclass(frozen=True)
class Meetings:
    """The pairs that have met, ordered by their low seat and then by their high one.

    That order lets numpy repeat and add up whole runs, where it would look up each element.
    """

    lows: Indexes  # for each seat, in how many pairs it is the low one
    high: Indexes  # for each pair, its high seat

    def at_low(self, values: Floats) -> Floats:
        return values.repeat(self.lows)

    def at_high(self, values: Floats) -> Floats:
        return values.take(self.high, mode="clip")  # quicker than checking the bounds

    def by_low(self, amounts: Floats) -> Floats:
        sums, (seats, starts) = np.zeros(len(self.lows)), self._runs
        sums[seats] = np.add.reduceat(amounts, starts)
        return sums

    def by_high(self, amounts: Floats) -> Floats:
        return np.bincount(self.high, amounts, len(self.lows)).astype(np.float64, copy=False)

    def spread(self, amounts: Floats) -> Floats:
        """Adds each pair's amount to its low seat and takes it from its high one."""
        return self.by_low(amounts) - self.by_high(amounts)

    @once
    def _runs(self) -> tuple[Indexes, Indexes]:
        seats = np.flatnonzero(self.lows)
        return seats, (self.lows.cumsum() - self.lows)[seats]


class Totals(NamedTuple):
    pairs: Meetings
    weight: Floats  # for each pair, how many of its games count
    scored: Floats  # for each seat: what the low seats scored in those games, spread


def solve(totals: Totals, guess: Floats, sigma: float, tolerance: float) -> Floats:
    """Each player's distance from the mean, by Newton's method, starting at `guess`."""
    precision = 1 / (sigma * LOGITS_PER_POINT) ** 2
    # No rating is further from the optimum than max|gradient| / precision.
    small_enough = tolerance * LOGITS_PER_POINT * precision
    logits = guess * LOGITS_PER_POINT
    gradient, expected = _gradient(totals, logits, precision)
    while (largest := np.abs(gradient).max(initial=0)) >= small_enough:
        # A step leaves about a hundredth of the gradient's square, however exactly it is solved.
        accuracy = max(small_enough / 2, largest * min(0.03, largest / 100))
        step = _newton_step(totals, expected, precision, gradient, accuracy)
        norm = gradient @ gradient
        # Far from the optimum a whole step can overshoot.
        for _ in range(40):
            gradient, expected = _gradient(totals, logits + step, precision)
            if gradient @ gradient < norm:
                break
            step /= 2
        else:
            break  # floating point allows no better
        logits = logits + step
    return logits / LOGITS_PER_POINT


def _gradient(totals: Totals, logits: Floats, precision: float) -> tuple[Floats, Floats]:
    """Also gives each low seat's expected score. Arrays are reused: a large one is slow to make."""
    strength = np.exp(logits)
    expected, both = totals.pairs.at_low(strength), totals.pairs.at_high(strength)
    both += expected
    expected /= both
    due = np.multiply(expected, totals.weight, out=both)
    return totals.scored - totals.pairs.spread(due) - precision * logits, expected


def _newton_step(
    totals: Totals, expected: Floats, precision: float, gradient: Floats, accuracy: float
) -> Floats:
    """Solves Hessian · step = gradient by Jacobi-preconditioned conjugate gradients."""
    pairs, curvature = totals.pairs, 1 - expected
    curvature *= expected
    curvature *= totals.weight
    diagonal = pairs.by_low(curvature) + pairs.by_high(curvature) + precision
    step = np.zeros(len(gradient))
    residual = gradient.copy()

    def scale(residual: Floats) -> Floats:
        # Only the prior resists everyone moving together, which the diagonal alone misjudges.
        return residual / diagonal + float(residual.sum()) / (len(residual) * precision)

    direction = scale(residual)
    progress = residual @ direction
    for _ in range(len(gradient) + 10):
        pull = pairs.at_low(direction)
        pull -= pairs.at_high(direction)
        pull *= curvature
        product = pairs.spread(pull) + precision * direction
        length = progress / (direction @ product)
        step += length * direction
        residual -= length * product
        if np.abs(residual).max() < accuracy:
            break
        scaled = scale(residual)
        progress, earlier = residual @ scaled, progress
        direction = scaled + progress / earlier * direction
    return step
