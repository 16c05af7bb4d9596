"""Fitting parties into two sides. A party is one player, or friends who stay together."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

Room = tuple[int, int]  # the free places on each side


def first_that_fill(sizes: Sequence[int], room: Room) -> list[int] | None:
    """The indexes of the earliest parties that fill both sides exactly, if any do."""
    if sum(sizes) < sum(room):
        return None
    # For each index, the rooms that the parties from there on can fill.
    fillable: list[set[Room]] = [{(0, 0)}]
    for size in reversed(sizes):
        grown = {each for a, b in fillable[0] for each in ((a + size, b), (a, b + size))}
        fillable.insert(0, fillable[0] | {(a, b) for a, b in grown if max(a, b) <= max(room)})
    if room not in fillable[0]:
        return None
    chosen, left = [], {room}
    for index, size in enumerate(sizes):
        after = {each for a, b in left for each in ((a - size, b), (a, b - size))}
        if after := after & fillable[index + 1]:
            chosen.append(index)
            left = after
    return chosen


def all_fit(sizes: Iterable[int], room: Room) -> bool:
    """Whether parties with as many players as there are places fill them, with none split."""
    totals = {0}
    for size in sizes:
        totals |= {total + size for total in totals}
    return min(room) >= 0 and room[0] in totals


def most_even(parties: Sequence[Sequence[float]], places: int, lead: float = 0) -> set[int]:
    """The indexes of the parties that take `places` on the first side; the rest go opposite.

    Of all splits, it has the least gap between the sides' total ratings. `lead` is the first
    side's before these parties. Between sides of one size, each system's win chance grows with
    that gap alone. Half of the parties are matched against the other half, so 16v16 takes 2^17
    steps instead of 600 million.
    """
    half = len(parties) // 2
    wanted = (sum(map(sum, parties)) - lead) / 2
    later = _selections(parties, range(half, len(parties)))
    best = float("inf"), 0
    for count, selections in _selections(parties, range(half)).items():
        completions = sorted(later[places - count])
        for total, mask in selections:
            at = bisect_left(completions, (wanted - total, 0))
            for rest, rest_mask in completions[max(at - 1, 0) : at + 1]:
                best = min(best, (abs(total + rest - wanted), mask | rest_mask))
    return {index for index in range(len(parties)) if best[1] >> index & 1}


def _selections(
    parties: Sequence[Sequence[float]], indexes: range
) -> dict[int, list[tuple[float, int]]]:
    """Every choice of these parties, by its number of players: its total, and a bit for each."""
    found = [(0, 0.0, 0)]
    for index in indexes:
        size, rating, bit = len(parties[index]), sum(parties[index]), 1 << index
        found += [(count + size, total + rating, mask | bit) for count, total, mask in found]
    by_count = defaultdict(list)
    for count, total, mask in found:
        by_count[count].append((total, mask))
    return by_count
