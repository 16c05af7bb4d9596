"""Finds the Bradley-Terry ratings that best explain per-pair totals, under a normal prior."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.ratings.base import ELO_SCALE

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LOGITS_PER_POINT = math.log(10) / ELO_SCALE
STEPS_REMEMBERED = 2
# In logits. A short step leaves the Hessian much as it was, and a very long one could overflow.
SHORT_STEP, LONGEST_STEP = 0.1, 4
MOST_HALVINGS = 30


class SeatPairs:
    """The pairs that have met, ordered by their low seat and then by their high one.

    That order lets numpy repeat and add up whole runs, where it would look up each element.
    """

    def __init__(self, lows: Indexes, high: Indexes) -> None:
        self.lows = lows  # for each seat, in how many pairs it is the low one
        self.high = high  # for each pair, its high seat
        self.ends = lows.cumsum()  # for each seat, where those pairs end
        self._low_seats = lows.nonzero()[0]
        self._run_starts = (self.ends - lows)[self._low_seats]

    def of_seat(self, seat: int) -> tuple[Indexes, Indexes]:
        """A seat's pairs, and its opponent in each."""
        as_low = np.arange(self.ends[seat] - self.lows[seat], self.ends[seat])
        as_high = (self.high == seat).nonzero()[0]
        opponents = self.high[as_low], self.ends.searchsorted(as_high, "right")
        return np.concatenate((as_low, as_high)), np.concatenate(opponents)

    def only(self, pairs: Indexes) -> "SeatPairs":
        return SeatPairs(np.diff(pairs.searchsorted(self.ends), prepend=0), self.high[pairs])

    def pair_sums(self, values: Floats) -> Floats:
        """For each pair, the sum of its two seats' values."""
        sums = values.take(self.high, mode="clip")  # quicker than checking the bounds
        sums += values.repeat(self.lows)
        return sums

    def seat_sums(self, for_low: Floats, for_high: Floats) -> Floats:
        """For each seat, the sum of what its pairs give it."""
        sums = np.bincount(self.high, for_high, len(self.lows)).astype(np.float64, copy=False)
        sums[self._low_seats] += np.add.reduceat(for_low, self._run_starts)
        return sums


class Totals(NamedTuple):
    pairs: SeatPairs
    weight: Floats  # for each pair, how many of its games count
    played: Floats  # for each seat, how many of its games count
    scored: Floats  # for each seat, its score in those games


class _Step(NamedTuple):
    move: Floats
    fall: Floats  # of the gradient
    curvature: float  # move · fall


def solve(totals: Totals, guess: Floats, sigma: float, tolerance: float) -> Floats:
    """Each player's distance from the mean, by L-BFGS, starting at `guess`.

    The time goes into passes over the pairs. This makes one a step, where Newton's method needs
    several.
    """
    precision = 1 / (sigma * LOGITS_PER_POINT) ** 2
    # No rating is further from the optimum than max|gradient| / precision.
    small_enough = tolerance * LOGITS_PER_POINT * precision
    logits = guess * LOGITS_PER_POINT
    gradient = _gradient(totals, logits, precision)
    longest = math.inf
    steps: deque[_Step] = deque(maxlen=STEPS_REMEMBERED)
    while np.abs(gradient).max(initial=0) >= small_enough:
        if longest > SHORT_STEP:
            diagonal = _diagonal(totals, logits, gradient, precision)
        move = _direction(gradient, steps, diagonal, precision)
        if (longest := np.abs(move).max()) > LONGEST_STEP:
            move *= LONGEST_STEP / longest
        for _ in range(MOST_HALVINGS):
            fall = gradient - _gradient(totals, logits + move, precision)
            curvature = move.dot(fall)
            # At 2, the move would end as far past the best point as it began short of it.
            if 0 < curvature < 1.8 * move.dot(gradient):
                break
            move /= 2
        else:
            break  # floating point allows no better
        steps.append(_Step(move, fall, curvature))
        logits += move
        gradient -= fall
    return logits / LOGITS_PER_POINT


def head_start(totals: Totals, guess: Floats, sigma: float, seats: Iterable[int]) -> Floats:
    """A better guess after a new game: its players move, and pull their opponents along.

    This reads only their own pairs, and saves `solve` two passes over all of them.
    """
    precision = 1 / (sigma * LOGITS_PER_POINT) ** 2
    logits = guess * LOGITS_PER_POINT
    for seat in seats:
        pairs, opponents = totals.pairs.of_seat(seat)
        chances = 1 / (1 + np.exp(logits[opponents] - logits[seat]))
        expected = totals.weight[pairs] * chances
        curvatures = expected * (1 - chances)
        slope = totals.scored[seat] - expected.sum() - precision * logits[seat]
        move = min(max(slope / (curvatures.sum() + precision), -1), 1)
        logits[seat] += move
        # A game between equals has a curvature of a quarter.
        logits[opponents] += move * curvatures / (totals.played[opponents] / 4 + precision)
    return logits / LOGITS_PER_POINT


def _gradient(totals: Totals, logits: Floats, precision: float) -> Floats:
    """Of the log-posterior. A player's expected score is their share of the pair's strength."""
    strength = np.exp(logits)
    shares = totals.pairs.pair_sums(strength)
    np.divide(totals.weight, shares, out=shares)
    expected = strength * totals.pairs.seat_sums(shares, shares)
    return totals.scored - expected - precision * logits


def _diagonal(totals: Totals, logits: Floats, gradient: Floats, precision: float) -> Floats:
    """Estimates the Hessian's diagonal without a pass over the pairs."""
    expected = totals.scored - gradient - precision * logits
    chance = expected / np.maximum(totals.played, 1)
    curvature = chance * (1 - chance)  # of a player's average game
    # Their games are less close than that, the more the field's strengths differ.
    variance = logits.dot(logits) / len(logits)
    diagonal: Floats = totals.played * curvature / (1 + variance * curvature) + precision
    return diagonal


def _direction(
    gradient: Floats, steps: Sequence[_Step], diagonal: Floats, precision: float
) -> Floats:
    """Estimates Newton's step from the diagonal and the latest steps: the two-loop recursion."""
    amounts = []
    for step in reversed(steps):
        amounts.append(step.move.dot(gradient) / step.curvature)
        gradient = gradient - amounts[-1] * step.fall
    # Only the prior resists everyone moving together, so that part of the step is known exactly.
    mean = gradient.sum() / len(gradient)
    move: Floats = (gradient - mean) / diagonal
    move += mean / precision - move.sum() / len(move)
    for step, amount in zip(steps, reversed(amounts), strict=True):
        move += (amount - step.fall.dot(move) / step.curvature) * step.move
    return move
