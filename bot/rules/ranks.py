"""Turns values into shared ranks: 1, 2, 2, 4."""

from collections.abc import Mapping


def ranks_by(values: Mapping[int, float], equal_within: float = 0) -> dict[int, int]:
    """Each player's rank, in table order. Equal players are listed by id."""
    ranks: dict[int, int] = {}
    rank, best_of_tie = 0, float("inf")
    for place, player in enumerate(sorted(values, key=values.__getitem__, reverse=True), 1):
        if best_of_tie - values[player] > equal_within:
            rank, best_of_tie = place, values[player]
        ranks[player] = rank
    return {player: ranks[player] for player in sorted(sorted(ranks), key=ranks.__getitem__)}


def best(values: Mapping[int, float], equal_within: float) -> list[int]:
    return [player for player, rank in ranks_by(values, equal_within).items() if rank == 1]
