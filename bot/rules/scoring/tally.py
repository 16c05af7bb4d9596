"""What a season's scoring games add up to for each player."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.rules.records import Record

# A side's place, how many sides share that place, and whether it is a DNF.
Finish = tuple[int, int, bool]
# Scores are added up as whole millionths, so that taking a game off again leaves no float noise.
SCORE_UNIT = 1_000_000


def finishes_of(game: Game) -> tuple[Finish, ...]:
    """How each side finished a game."""
    return _finishes(tuple([(side.place, side.dnf) for side in game.sides]))


@lru_cache(maxsize=1024)  # most games have the same places
def _finishes(sides: tuple[tuple[int, bool], ...]) -> tuple[Finish, ...]:
    places = [place for place, _ in sides]
    if 1 not in places:  # a double forfeit, in which each side is simply second
        return ((2, 1, False),) * len(places)
    return tuple((place, places.count(place), dnf) for place, dnf in sides)


def outcome_of(finish: Finish) -> float:
    place, level, _ = finish
    return LOSS if place > 1 else WIN if level == 1 else DRAW


@dataclass(slots=True)
class Totals:
    finishes: dict[Finish, int] = field(default_factory=dict)  # how often each
    score_for: int = 0
    score_against: int = 0  # in a game of several sides, the best of the others' scores
    indexes: list[int] = field(default_factory=list)  # of the player's games in the tally
    in_order: list[Finish] = field(default_factory=list)  # the finish in each of those

    @property
    def record(self) -> Record:
        outcomes = {WIN: 0, DRAW: 0, LOSS: 0}
        for finish, times in self.finishes.items():
            outcomes[outcome_of(finish)] += times
        return Record(*outcomes.values())

    def times_in_place(self) -> Counter[int]:
        times: Counter[int] = Counter()
        for (place, _, dnf), count in self.finishes.items():
            times[place] += 0 if dnf else count
        return times


class Tally:
    """Never changes. It reuses an earlier tally's work up to the first game that differs."""

    def __init__(self, games: list[Game], earlier: "Tally | None" = None) -> None:
        self.games = games
        self._totals: dict[int, Totals] = {}
        kept = _same_until(games, earlier.games) if earlier else 0
        if earlier and kept > len(earlier.games) // 2:
            self._take_over(earlier, kept)
        else:
            kept = 0
        for index in range(kept, len(games)):
            self._count(games[index], index, 1)

    @property
    def totals(self) -> Mapping[int, Totals]:
        return self._totals

    def _take_over(self, earlier: "Tally", kept: int) -> None:
        self._totals = dict(earlier.totals)
        changing = {p for game in earlier.games[kept:] + self.games[kept:] for p in game.players}
        for player in changing & self._totals.keys():
            old = self._totals[player]
            cut = bisect_left(old.indexes, kept)
            self._totals[player] = replace(
                old,
                finishes=dict(old.finishes),
                indexes=old.indexes[:cut],
                in_order=old.in_order[:cut],
            )
        for index in range(kept, len(earlier.games)):
            self._count(earlier.games[index], index, -1)
        self._totals = {player: own for player, own in self._totals.items() if own.indexes}

    def _count(self, game: Game, index: int, sign: int) -> None:
        """Adds a game, or with a sign of -1 takes it off."""
        scores = [round(s.score * SCORE_UNIT) for s in game.sides if s.score is not None]
        best, second_best, *_ = [*sorted(scores, reverse=True), 0, 0]
        for side, finish in zip(game.sides, finishes_of(game), strict=True):
            for player in side.players:
                own = self._totals.get(player) or self._totals.setdefault(player, Totals())
                own.finishes[finish] = own.finishes.get(finish, 0) + sign
                if sign > 0:
                    own.indexes.append(index)
                    own.in_order.append(finish)
                if side.score is not None:
                    score = round(side.score * SCORE_UNIT)
                    own.score_for += sign * score
                    own.score_against += sign * (second_best if score == best else best)


def _same_until(games: list[Game], others: list[Game]) -> int:
    shorter = min(len(games), len(others))
    if games[:shorter] == others[:shorter]:
        return shorter
    return next(index for index in range(shorter) if games[index] != others[index])
