"""Finds the Bradley-Terry ratings that best explain per-pair totals, under a normal prior."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.ratings.base import ELO_SCALE

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

LOGITS_PER_POINT = math.log(10) / ELO_SCALE


class Totals(NamedTuple):
    """For each pair of players: how many games count, and what `low` scored in those."""

    low: Indexes
    high: Indexes
    weight: Floats
    score: Floats


def solve(totals: Totals, guess: Floats, sigma: float, tolerance: float) -> Floats:
    """Each player's distance from the mean, by Newton's method, starting at `guess`."""
    precision = 1 / (sigma * LOGITS_PER_POINT) ** 2
    # No rating is further from the optimum than max|gradient| / precision.
    small_enough = tolerance * LOGITS_PER_POINT * precision
    logits = guess * LOGITS_PER_POINT
    gradient, expected = _gradient(totals, logits, precision)
    while (largest := np.abs(gradient).max(initial=0)) >= small_enough:
        curvature = totals.weight * expected * (1 - expected)
        # An early step is not worth solving exactly.
        accuracy = max(small_enough / 2, largest * min(0.03, largest))
        step = _newton_step(totals, curvature, precision, gradient, accuracy)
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
    strength = np.exp(logits)
    low = strength[totals.low]
    expected = low / (low + strength[totals.high])
    surprise = totals.score - totals.weight * expected
    return _spread(totals, surprise, len(logits)) - precision * logits, expected


def _newton_step(
    totals: Totals, curvature: Floats, precision: float, gradient: Floats, accuracy: float
) -> Floats:
    """Solves Hessian · step = gradient by Jacobi-preconditioned conjugate gradients."""
    size = len(gradient)
    diagonal = (
        np.bincount(totals.low, curvature, size)
        + np.bincount(totals.high, curvature, size)
        + precision
    )
    step = np.zeros(size)
    residual = gradient.copy()
    direction = residual / diagonal
    progress = residual @ direction
    for _ in range(size + 10):
        pull = curvature * (direction[totals.low] - direction[totals.high])
        product = _spread(totals, pull, size) + precision * direction
        length = progress / (direction @ product)
        step += length * direction
        residual -= length * product
        if np.abs(residual).max() < accuracy:
            break
        scaled = residual / diagonal
        progress, earlier = residual @ scaled, progress
        direction = scaled + progress / earlier * direction
    return step


def _spread(totals: Totals, amounts: Floats, size: int) -> Floats:
    """Adds each pair's amount to its low player and takes it from its high one."""
    gained = np.bincount(totals.low, amounts, size) - np.bincount(totals.high, amounts, size)
    return gained.astype(np.float64, copy=False)
