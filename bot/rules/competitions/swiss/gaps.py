"""A lower bound on a round's squared differences in points, which rules out most pairs.

Draw a line between each two neighbouring scores. With an odd number of players above it, an odd
number of pairs must cross it; otherwise an even number. Each crossing costs at least the square of
the step between the two scores.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple


class GapBound(NamedTuple):
    least: int  # no pairing has a smaller sum
    # By two scores, the higher first: a pairing with such a pair exceeds `least` by this or more.
    excess: dict[tuple[int, int], int]


def gap_bound(points: Iterable[int]) -> GapBound:
    """A lower bound on a pairing's gaps in points, for an even number of players."""
    counts = Counter(points)
    scores = sorted(counts, reverse=True)
    least = above = 0
    # From the top down to a score: the second crossings that a pair forces, less the first ones
    # that `least` holds already.
    crossings = dict.fromkeys(scores, 0)
    for high, low in pairwise(scores):
        above += counts[high]
        step = (high - low) ** 2
        least += step * (above % 2)
        crossings[low] = crossings[high] + (-step if above % 2 else step)
    excess = {
        (high, low): (high - low) ** 2 + crossings[low] - crossings[high]
        for high, low in combinations_with_replacement(scores, 2)
    }
    return GapBound(least, excess)
