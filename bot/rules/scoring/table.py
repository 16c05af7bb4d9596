"""Orders a season's players by their points, and then by the league's tiebreaks."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from bot.rules.competitions.amounts import ZERO
from bot.rules.competitions.tiebreaks import Measure, TiebreakStep, break_ties
from bot.rules.records import Record
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.payment import pay
from bot.rules.scoring.round_robins import FORFEIT
from bot.rules.scoring.tally import SCORE_UNIT, Finish, Tally, Totals


class PointsRow(NamedTuple):
    rank: int
    player: int
    points: Fraction
    bonus: Fraction  # bonuses less penalties, which `points` includes
    record: Record  # of the results that score, with the dropped ones and forfeits
    score_for: float
    score_against: float
    tiebreak: str | None  # what separated the player from others on the same points


def points_table(
    scoring: Scoring, tally: Tally, bonuses: Mapping[int, Fraction], players: Collection[int]
) -> list[PointsRow]:
    """Players whom no tiebreak separates share a rank, and are listed by id."""
    totals = {p: tally.totals.get(p) or Totals() for p in {*players, *tally.totals}}
    paid = {f: pay(scoring, f) for f in {f for own in totals.values() for f in own.finishes}}
    # Whole multiples of one unit are much faster to add and compare than fractions.
    per_point = lcm(*(each.denominator for each in (*paid.values(), *bonuses.values())))
    pays = {finish: int(points * per_point) for finish, points in paid.items()}
    points = {player: _best(own, pays, scoring.best_of) for player, own in totals.items()}
    for player in bonuses.keys() & points:
        points[player] += int(bonuses[player] * per_point)
    measures = _Tiebreaks(scoring, tally, totals, points).by_name()
    steps = [TiebreakStep(name, measures[name]) for name in scoring.tie_order]
    steps.insert(0, TiebreakStep("points", lambda tied: [points[p] for p in tied], repeats=False))
    rows: list[PointsRow] = []
    for level, split_by in break_ties(sorted(players), steps):
        rank = len(rows) + 1
        rows += [
            PointsRow(
                rank,
                player,
                Fraction(points[player], per_point),
                bonuses.get(player, ZERO),
                totals[player].record,
                totals[player].score_for / SCORE_UNIT,
                totals[player].score_against / SCORE_UNIT,
                None if split_by == "points" else split_by,
            )
            for player in level
        ]
    return rows


def _best(own: Totals, pays: Mapping[Finish, int], best_of: int) -> int:
    total, left = 0, best_of or len(own.indexes)
    for finish in sorted(own.finishes, key=pays.__getitem__, reverse=True):
        counted = min(left, own.finishes[finish])
        total, left = total + counted * pays[finish], left - counted
    return total


class _Tiebreaks(NamedTuple):
    """Each gives a value for every tied player. Dropped results count in all of them."""

    scoring: Scoring
    tally: Tally
    totals: Mapping[int, Totals]
    points: Mapping[int, int]

    def by_name(self) -> dict[str, Measure]:
        totals = self.totals
        return {
            "countback": self._countback,
            "head_to_head": self._head_to_head,
            "sonneborn_berger": lambda tied: [self._sonneborn_berger(p) for p in tied],
            "wins": lambda tied: [totals[p].record.wins for p in tied],
            "score_for": lambda tied: [totals[p].score_for for p in tied],
            "score_difference": lambda tied: [
                totals[p].score_for - totals[p].score_against for p in tied
            ],
        }

    def _countback(self, tied: Sequence[int]) -> list[int]:
        """More first places, then more second places, and so on."""
        times = [self.totals[player].times_in_place() for player in tied]
        if not self.scoring.places:  # a win goes before a draw, though both are first places
            for player, own in zip(tied, times, strict=True):
                own[0] = self.totals[player].record.wins
        places = sorted(set().union(*times))
        counts = [tuple(own[place] for place in places) for own in times]
        order = {each: index for index, each in enumerate(sorted(counts))}
        return [order[each] for each in counts]

    def _head_to_head(self, tied: Sequence[int]) -> list[int]:
        """How often each was ahead of the others, less how often behind."""
        balance = dict.fromkeys(tied, 0)
        seen, shared = set[int](), set[int]()
        for player in tied:
            shared |= seen.intersection(self.totals[player].indexes)
            seen.update(self.totals[player].indexes)
        met: dict[int, list[tuple[int, int]]] = {index: [] for index in shared}  # players, places
        for player in tied:
            own = self.totals[player]
            for index in shared.intersection(own.indexes):
                place = own.in_order[bisect_left(own.indexes, index)][0]
                for other, other_place in met[index]:
                    lead = (place < other_place) - (place > other_place)
                    # Both lose a double forfeit, as in a round robin's own table.
                    both_lost = not lead and place > 1 and self.tally.games[index].id == FORFEIT
                    balance[player] += lead - both_lost
                    balance[other] -= lead + both_lost
                met[index].append((player, place))
        return list(balance.values())

    def _sonneborn_berger(self, player: int) -> int:
        """The points of beaten opponents, and half those of drawn opponents. Doubled."""
        total = 0
        for game in map(self.tally.games.__getitem__, self.totals[player].indexes):
            own = game.side_of(player)
            for side in game.sides:
                if side is not own and (side.place > own.place or side.place == own.place == 1):
                    weight = 2 if side.place > own.place else 1
                    total += weight * sum(self.points[other] for other in side.players)
        return total
