"""Orders players by a list of steps, each applied to those whom the earlier ones left tied."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

# A value for each of the tied players, higher being better; None if it can't be known yet.
Measure = Callable[[Sequence[int]], Sequence[float | Fraction] | None]
Values = tuple[tuple[str, float | Fraction], ...]  # tiebreaks by their keys


class TiebreakStep(NamedTuple):
    name: str
    measure: Measure
    repeats: bool = True  # in a group that it leaves tied, where head-to-head can differ


class TiedGroup(NamedTuple):
    players: Sequence[int]  # more than one where nothing tells them apart
    split_by: str | None  # the last step that separated them from others


class Lead(NamedTuple):
    """The tiebreak that puts a player above the next, and its value for each of them."""

    key: str
    own: float | Fraction
    next: float | Fraction


def break_ties(
    players: Sequence[int], steps: Sequence[TiebreakStep], split_by: str | None = None
) -> list[TiedGroup]:
    """Measures whole groups, never pairs, so that A > B > C > A is simply a tie."""
    if len(players) > 1:
        for index, (name, measure, repeats) in enumerate(steps):
            values = measure(players)
            if values is None:
                break
            groups: dict[float | Fraction, list[int]] = {}
            for player, value in zip(players, values, strict=True):
                groups.setdefault(value, []).append(player)
            if len(groups) > 1:
                remaining = steps[index if repeats else index + 1 :]
                return [
                    tier
                    for value in sorted(groups, reverse=True)
                    for tier in break_ties(groups[value], remaining, name)
                ]
    return [TiedGroup(players, split_by)]


def leads(players: Sequence[int], steps: Sequence[TiebreakStep]) -> dict[int, Lead]:
    """What puts each player above the next. `players` are in the order that `break_ties` gave."""
    for index, (name, measure, repeats) in enumerate(steps if len(players) > 1 else ()):
        if (values := measure(players)) is None:
            break
        if len(set(values)) > 1:
            value = dict(zip(players, values, strict=True))
            groups = [list(group) for _, group in groupby(players, value.__getitem__)]
            found = {
                above[-1]: Lead(name, value[above[-1]], value[below[0]])
                for above, below in pairwise(groups)
            }
            for group in groups:
                found |= leads(group, steps[index if repeats else index + 1 :])
            return found
    return {}


def figures(players: Sequence[int], steps: Sequence[TiebreakStep]) -> dict[int, Values]:
    """What a table shows of each step but the seed. Head-to-head is among those still level."""
    values: dict[int, Values] = dict.fromkeys(players, ())
    for name, measure, _ in (step for step in steps if step.name != "seed"):
        groups = defaultdict(list)
        for player in players:
            groups[values[player] if name == "head_to_head" else ()].append(player)
        for tied in groups.values():
            for player, value in zip(tied, measure(tied) or (), strict=True):
                values[player] += ((name, value),)
    return values


def head_to_head(beaten: Mapping[int, Sequence[int]], players: Sequence[int]) -> list[int]:
    """Wins minus losses among `players`. `beaten` lists the loser of each of a player's wins."""
    balance = dict.fromkeys(players, 0)
    for player in players:
        for loser in beaten.get(player, ()):
            if loser in balance:
                balance[player] += 1
                balance[loser] -= 1
    return list(balance.values())
