"""Pairs one Swiss round, as a maximum-weight matching. Input and output are plain data.

The rules, in order:

1. No pair meets twice, nobody has a second bye, and colours stay within their limits.
2. The bye goes to the lowest-placed player with whom 1 can be kept.
3. The sum of the squared differences in points is the least possible.
4. As many as possible get the colour that they are due.
5. Among players level on points, in seed order, the top half meets the bottom half.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby
from typing import NamedTuple

from bot.rules.competitions.fixtures import Pairing
from bot.rules.competitions.swiss.gaps import gap_bound
from bot.rules.errors import Refusal

WHITE, BLACK = 1, -1
# The matching counts in 128 bits. Only absurd bonuses put two players further apart than this.
WIDEST_GAP = 2**30
NARROW_SEARCHES = 3  # before every pair is tried


class NoPairingLeft(Refusal):
    def __init__(self, cause: str = "every one has a rematch or a second bye") -> None:
        super().__init__(cause)

    def __str__(self) -> str:
        return f"No pairing is left: {self.args[0]}. End the stage, or pair the round by hand."


class Entrant(NamedTuple):
    player: int
    place: int
    seed: int
    points: int  # in a unit that makes everyone's whole
    met: frozenset[int] = frozenset()
    may_have_bye: bool = True
    colours: tuple[int, ...] = ()  # those of their games so far; none in a stage without colours


class Field(NamedTuple):
    """All that a round is paired from."""

    entrants: tuple[Entrant, ...]  # those whom the bot is to pair
    has_colours: bool = False
    is_first_round: bool = False
    by_hand: tuple[Pairing, ...] = ()  # the organizer's own, which take the top tables


class Paired(NamedTuple):
    pairings: tuple[Pairing, ...]  # top table first, and byes last
    lifted_colour_limits: bool = False


class _Needs(NamedTuple):
    """What a player's colours so far ask of the next one."""

    due: int  # 0 for either
    imbalance: int
    barred: frozenset[int]


class _Spot(NamedTuple):
    """Where a player stands among those on the same points, in seed order."""

    from_top: int
    from_bottom: int
    half: int  # how far apart the two players of an ideal pair are
    is_top_half: bool


Match = tuple[Entrant, Entrant]  # the higher placed first
ScorePairs = Container[tuple[int, int]]  # the higher first
# By how much a pairing misses rules 2, 3 and 4, and the two parts of rule 5.
Cost = tuple[int, int, int, int, int]


def first_round(seeds: Sequence[int], has_colours: bool) -> tuple[Pairing, ...]:
    """The top half meets the bottom half, and the last seed has the bye."""
    half = len(seeds) // 2
    pairs: list[Pairing] = [
        (low, high) if has_colours and table % 2 else (high, low)
        for table, (high, low) in enumerate(zip(seeds[:half], seeds[half:], strict=False))
    ]
    return (*pairs, *((player, None) for player in seeds[2 * half :]))


def pair(field: Field) -> Paired:
    """Raises NoPairingLeft. It holds the GIL, so a large field belongs in a worker process."""
    if field.is_first_round:
        seeds = [each.player for each in sorted(field.entrants, key=lambda each: each.seed)]
        paired = Paired(first_round(seeds, field.has_colours))
    else:
        paired = _later_round(field)
    pairings = sorted((*field.by_hand, *paired.pairings), key=lambda each: each[1] is None)
    return paired._replace(pairings=tuple(pairings))


def _later_round(field: Field) -> Paired:
    entrants = sorted(field.entrants, key=lambda each: each.place)
    for keeps_limits in (True, False) if field.has_colours else (True,):
        needs = {each.player: _needs(each.colours, keeps_limits) for each in entrants}
        if (matches := _best_matches(entrants, needs)) is None:
            continue
        matches = _with_exact_halves(matches, needs)
        matches.sort(key=lambda match: (-match[0].points, -match[1].points, match[0].place))
        pairings: list[Pairing] = []
        for table, (high, low) in enumerate(matches):
            colour = _colour(needs[high.player], needs[low.player]) or (WHITE, BLACK)[table % 2]
            is_turned = field.has_colours and colour == BLACK
            pairings.append((low.player, high.player) if is_turned else (high.player, low.player))
        seated = {player for each in pairings for player in each}
        pairings += [(each.player, None) for each in entrants if each.player not in seated]
        return Paired(tuple(pairings), not keeps_limits)
    raise NoPairingLeft


def _best_matches(entrants: Sequence[Entrant], needs: dict[int, _Needs]) -> list[Match] | None:
    """None if rule 1 can't be kept. `entrants` are by place. Whoever is left has the bye."""
    bye = _likely_bye(entrants)
    playing = [each for each in entrants if each is not bye]
    found = None if len(playing) % 2 else _narrow_search(playing, needs)
    return _search(entrants, needs) if found is None else found


def _narrow_search(entrants: Sequence[Entrant], needs: dict[int, _Needs]) -> list[Match] | None:
    """Tries only pairs close in points. None unless that proves to be as good as trying all."""
    bound, slack = gap_bound(each.points for each in entrants), 0
    for _ in range(NARROW_SEARCHES):
        near = {scores for scores, excess in bound.excess.items() if excess <= slack}
        if (found := _search(entrants, needs, near)) is None:
            slack = 2 * min((each for each in bound.excess.values() if each > slack), default=slack)
            continue
        excess = sum((high.points - low.points) ** 2 for high, low in found) - bound.least
        if excess <= slack:
            return found  # any pair that was left out would have cost more
        slack = excess
    return None


def _search(
    entrants: Sequence[Entrant], needs: dict[int, _Needs], near: ScorePairs | None = None
) -> list[Match] | None:
    """With `near`, only players on those pairs of scores may meet."""
    count = len(entrants)
    costs = list(_match_costs(entrants, needs, near))
    if count % 2:
        # The bye is one more player, whom it costs more to meet the higher one is placed.
        byes = (index for index, each in enumerate(entrants) if each.may_have_bye)
        costs += [(index, count, (count - index, 0, 0, 0, 0)) for index in byes]
    found = _cheapest_matching(count + count % 2, costs)
    if 2 * len(found) < count:
        return None
    return [(entrants[high], entrants[low]) for high, low in found if low < count]


def _match_costs(
    entrants: Sequence[Entrant], needs: dict[int, _Needs], near: ScorePairs | None
) -> Iterator[tuple[int, int, Cost]]:
    """For each two who may meet: their indexes, and what their meeting costs."""
    spots = _spots(entrants)
    rows = [
        (index, each.player, each.points, each.met, needs[each.player], spots[each.player])
        for index, each in enumerate(entrants)
    ]
    for high, low in combinations(rows, 2):
        one, _, points, met, own_needs, own = high
        other, opponent, other_points, _, other_needs, theirs = low
        if near is not None and (points, other_points) not in near:
            continue
        if opponent in met or (misses := _colour_misses(own_needs, other_needs)) is None:
            continue
        if gap := min(points - other_points, WIDEST_GAP):
            # The last seed of a group is the first choice to play down, against the next's first.
            yield one, other, (0, gap * gap, misses, 0, own.from_bottom + theirs.from_top)
        else:
            off = abs(own.from_top - theirs.from_top) - own.half
            yield one, other, (0, 0, misses, own.is_top_half == theirs.is_top_half, off * off)


def _spots(entrants: Sequence[Entrant]) -> dict[int, _Spot]:
    """The halves leave out those who are likely to have the bye, or to play up or down."""
    bye = _likely_bye(entrants)
    spots = {bye.player: _Spot(0, 0, 0, False)} if bye else {}
    plays_up = 0
    for group in _by_points(each for each in entrants if each is not bye):
        half, plays_down = divmod(len(group) - plays_up, 2)
        for index, each in enumerate(group):
            spots[each.player] = _Spot(index, len(group) - 1 - index, half, index < plays_up + half)
        plays_up = plays_down
    return spots


def _likely_bye(entrants: Sequence[Entrant]) -> Entrant | None:
    allowed = (each for each in reversed(entrants) if each.may_have_bye)
    return next(allowed, None) if len(entrants) % 2 else None


def _with_exact_halves(matches: Sequence[Match], needs: dict[int, _Needs]) -> list[Match]:
    """Pairs each group again by itself, now that it is known who plays outside it."""
    exact = [(high, low) for high, low in matches if high.points != low.points]
    level = (each for match in matches if match[0].points == match[1].points for each in match)
    for group in _by_points(level):
        exact += _search(sorted(group, key=lambda each: each.place), needs) or ()
    return exact


def _by_points(entrants: Iterable[Entrant]) -> list[list[Entrant]]:
    """From the most points down, and each group in seed order."""
    in_order = sorted(entrants, key=lambda each: (-each.points, each.seed))
    return [list(group) for _, group in groupby(in_order, lambda each: each.points)]


def _cheapest_matching(nodes: int, costs: Sequence[tuple[int, int, Cost]]) -> list[tuple[int, int]]:
    """Among the largest matchings. No saving on a later part of a cost outweighs an earlier one."""
    import rustworkx  # slow to import, and most leagues never need it

    distinct = {cost for _, _, cost in costs}
    totals = dict.fromkeys(distinct, 0)
    for part in range(5):
        room = max((cost[part] for cost in distinct), default=0) * nodes // 2 + 1
        totals = {cost: total * room + cost[part] for cost, total in totals.items()}
    ceiling = max(totals.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from([(one, other, ceiling - totals[cost]) for one, other, cost in costs])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in found)


def _needs(colours: Sequence[int], keeps_limits: bool) -> _Needs:
    balance = sum(colours)
    due = BLACK if balance > 0 else WHITE if balance < 0 else -sum(colours[-1:])
    barred = (c for c in (WHITE, BLACK) if c * balance >= 2 or c * sum(colours[-2:]) == 2)
    return _Needs(due, abs(balance), frozenset(barred if keeps_limits else ()))


def _colour(high: _Needs, low: _Needs) -> int:
    """The higher-placed player's colour, or 0 if neither is due one."""
    wanted = high.due if high.due and high.imbalance >= low.imbalance else -low.due
    return -wanted if wanted in high.barred or -wanted in low.barred else wanted


@cache
def _colour_misses(high: _Needs, low: _Needs) -> int | None:
    """How many of the two would not get their due colour. None if the limits keep them apart."""
    colour = _colour(high, low)
    if colour in high.barred or -colour in low.barred:
        return None
    return (high.due == -colour) + (low.due == colour) if colour else 0
