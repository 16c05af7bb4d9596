"""Double elimination: a first loss leads to the losers' bracket, and a second puts a player out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle
from typing import ClassVar, Literal

from bot.rules.competitions.brackets import (
    Bracket,
    LoserOf,
    Reach,
    Report,
    Seed,
    Source,
    Tie,
    TieKey,
    WinnerOf,
    reach_by_results,
)
from bot.rules.competitions.fixtures import Pairings
from bot.rules.competitions.kinds.knockout import check_first_round, first_round
from bot.rules.competitions.layout import Column, Tree, column_of
from bot.rules.competitions.stages import Pace, SizedStage, StageSetup, StageState, WinsNeeded

WINNERS, LOSERS = "Winners'", "Losers'"
GRAND_FINAL, RESET = "Grand final", "Grand final reset"
# By the number of the bracket's rounds that are still to come.
LAST_ROUNDS = {0: "final", 1: "semifinal", 2: "quarterfinal"}
FINALS = {f"{WINNERS} final", f"{LOSERS} final", GRAND_FINAL, RESET}

# A place in a round. It is None where the number of entrants leaves it empty.
Line = Source | None


class DoubleElimination(Bracket, SizedStage):
    """Before another stage it is played to its end, and its best places go on."""

    kind: Literal["double_elimination"] = "double_elimination"
    reset: bool = True  # the grand final is played again if the losers' champion wins it
    finals_first_to: WinsNeeded | None = None
    report: Report = "tie"

    names: ClassVar = {"double elimination": {}, "double elim": {}}
    endings: ClassVar = {"without reset": {"reset": False}, "with reset": {"reset": True}}
    examples = "double elimination", "double elimination without reset"
    pace = Pace.WITHIN_RANGE
    drops_keep_place = True

    @property
    def lengths(self) -> set[int]:
        return {self.wins_needed, self.finals_first_to or self.wins_needed}

    def ties(self, setup: StageSetup) -> Sequence[Tie]:
        if len(setup.seeds) < 2:
            return ()
        return _ties(self, tuple(first_round(setup, survivors=1)), len(setup.seeds))

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        check_first_round(pairings, field, survivors=1)

    def reach(self, stage: StageState) -> dict[int, Reach]:
        reach = reach_by_results(stage, survivors=1)
        if stage.is_last:
            return reach
        return _after_cut(stage, reach) if stage.is_finished else _before_cut(stage, reach)

    def places(self, stage: StageState) -> dict[int, int]:
        """Until the cut is made, a drop can still let through a player who is out."""
        return super().places(stage) if stage.is_last or stage.is_finished else {}

    def trees(self, stage: StageState) -> list[Tree]:
        winners, losers, finals = (
            [ties for ties in stage.rounds if ties[0].round_name.startswith(start)]
            for start in (WINNERS, LOSERS, GRAND_FINAL)
        )
        upper = [column_of(ties, len(ties)) for ties in winners]
        # Counted back from the final, the losers' rounds have room for 1, 1, 2, 2, 4, 4… ties.
        lower = [column_of(ties, 2 ** (back // 2)) for back, ties in enumerate(reversed(losers))]
        trees = [
            Tree(f"{WINNERS} bracket", _without(WINNERS, upper), tuple(tie for (tie,) in finals)),
            Tree(f"{LOSERS} bracket", _without(LOSERS, lower[::-1])),
        ]
        return [tree for tree in trees if tree.columns]

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        name = stage.rounds[stage.current_round - 1][0].round_name
        if name.startswith(GRAND_FINAL):
            return "GF"
        bracket, kind, *number = name.split()
        tags = {"final": "F", "semifinal": "SF", "quarterfinal": "QF", "round": "R"}
        return "".join([bracket[0], tags[kind], *number])


@lru_cache(maxsize=8)
def _ties(rules: DoubleElimination, seeds: tuple[Seed, ...], players: int) -> tuple[Tie, ...]:
    return tuple(_Draw(rules, players).ties(seeds))


class _Draw:
    """Lays out the rounds in the order they are played: W1, W2, L1, L2, W3, L3, L4, W4…"""

    def __init__(self, rules: DoubleElimination, players: int) -> None:
        self.rules, self.players = rules, players
        self.rounds: list[tuple[str, dict[int, tuple[Source, Source]]]] = []

    def ties(self, seeds: Sequence[Seed]) -> Iterator[Tie]:
        self._add_rounds(seeds)
        names, places = self._names(), self._loser_places()
        for number, (name, (_, pairs)) in enumerate(zip(names, self.rounds, strict=True), 1):
            wins = (name in FINALS and self.rules.finals_first_to) or self.rules.wins_needed
            for position, pair in pairs.items():
                key = number, position
                repeats = (number - 1, 0) if name == RESET else None
                yield Tie(key, name, *pair, wins, places[key], reset_of=repeats)

    def _add_rounds(self, seeds: Sequence[Seed]) -> None:
        upper, lower = self._winners_round(seeds)
        # The ways to cross a drop: reversed, each half reversed, halves swapped, and straight.
        crossings = cycle([(True, False), (True, True), (False, True), (False, False)])
        while len(upper) > 1:
            upper, dropping = self._winners_round(upper)
            lower = self._losers_round(lower[::2], lower[1::2])
            lower = self._losers_round(_crossed(dropping, *next(crossings)), lower)
        assert lower[0] is not None
        self.rounds.append((GRAND_FINAL, {0: (upper[0], lower[0])}))
        if self.rules.reset:
            final = len(self.rounds), 0
            self.rounds.append((RESET, {0: (LoserOf(final), WinnerOf(final))}))

    def _winners_round(self, lines: Sequence[Source]) -> tuple[list[Source], list[Line]]:
        """Gives its winners and its losers. A bye has no loser."""
        pairs = dict(enumerate(zip(lines[::2], lines[1::2], strict=True)))
        self.rounds.append((WINNERS, pairs))
        number = len(self.rounds)
        return [WinnerOf((number, position)) for position in pairs], [
            None if any(map(self._is_bye, pair)) else LoserOf((number, position))
            for position, pair in pairs.items()
        ]

    def _losers_round(self, firsts: Sequence[Line], seconds: Sequence[Line]) -> list[Line]:
        """Gives who goes on. A player with no opponent goes straight on, with no tie."""
        pairs: dict[int, tuple[Source, Source]] = {}
        going_on: list[Line] = []
        for position, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
            if first and second:
                pairs[position] = first, second
                going_on.append(WinnerOf((len(self.rounds) + 1, position)))
            else:
                going_on.append(first or second)
        if pairs:
            self.rounds.append((LOSERS, pairs))
        return going_on

    def _is_bye(self, source: Source) -> bool:
        return isinstance(source, Seed) and source.number > self.players

    def _names(self) -> list[str]:
        brackets, names = [bracket for bracket, _ in self.rounds], []
        for index, bracket in enumerate(brackets):
            number, to_come = brackets[: index + 1].count(bracket), brackets[index + 1 :]
            left = to_come.count(bracket)
            if bracket == WINNERS:
                names.append(f"{bracket} {LAST_ROUNDS.get(left, f'round {number}')}")
            elif bracket == LOSERS:
                names.append(f"{bracket} {LAST_ROUNDS[left] if left < 2 else f'round {number}'}")
            else:
                names.append(bracket)
        return names

    def _loser_places(self) -> dict[TieKey, int]:
        """The loser of a winners' tie ends, at worst, as the loser of the tie they drop into."""
        places: dict[TieKey, int] = {}
        left = self.players
        for number, (bracket, pairs) in enumerate(self.rounds, 1):
            left -= len(pairs) if bracket == LOSERS else 0
            place = {WINNERS: self.players, LOSERS: left + 1}.get(bracket, 2)
            for position, pair in pairs.items():
                places[number, position] = place
                places.update({each.tie: place for each in pair if isinstance(each, LoserOf)})
        return places


def _crossed(lines: list[Line], reverse: bool, swap_halves: bool) -> list[Line]:
    lines = lines[::-1] if reverse else lines
    half = len(lines) // 2 if swap_halves else 0
    return lines[half:] + lines[:half]


def _without(bracket: str, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The columns, headed without their bracket's name."""
    return tuple(
        c._replace(name=c.name.removeprefix(bracket).strip().capitalize()) for c in columns
    )


def _after_cut(stage: StageState, reach: dict[int, Reach]) -> dict[int, Reach]:
    """The best who stayed go on. Of those who share a place, the better seed is first."""
    stayers = [player for player in stage.seeds if player not in stage.withdrawn]
    going_on = sorted(stayers, key=lambda player: reach[player].worst)[: stage.survivors]
    places = {player: max(worst, len(going_on) + 1) for player, (_, worst) in reach.items()}
    places |= {player: place for place, player in enumerate(going_on, 1)}
    return {player: Reach(place, place) for player, place in places.items()}


def _before_cut(stage: StageState, reach: dict[int, Reach]) -> dict[int, Reach]:
    """Widens each reach: a shared place may straddle the cut, and drops make room above it."""
    cut = min(stage.survivors, len(stage.seeds) - len(stage.withdrawn))
    starts = {f.loser_place for f in stage.fixtures if f.round_name.startswith(LOSERS)}
    starts |= {2, len(stage.seeds) + 1}
    bounds = {}
    for player, (best, worst) in reach.items():
        last_sharing = min(start for start in starts if start > worst) - 1
        if player in stage.withdrawn:
            bounds[player] = Reach(max(best, cut + 1), max(worst, cut + 1))
        else:
            moved_up = max(best - len(stage.withdrawn), 1)
            bounds[player] = Reach(
                moved_up if moved_up <= cut else best, max(worst, min(last_sharing, cut + 1))
            )
    return bounds
