"""Plays one stage: its players, games and rulings give its fixtures and places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from bot.rules.competitions.definitions import Knockout, Ladder, RoundRobin, Stage, TitleMatch
from bot.rules.competitions.draws import bracket, round_robin_rounds
from bot.rules.competitions.edition import Edition, Pairing
from bot.rules.competitions.fixtures import Fixture, Referee, Seat, Vacancy
from bot.rules.competitions.table import Row, Tally
from bot.rules.game import Slot

# By the number of players in the round.
ROUND_NAMES = {2: "Final", 4: "Semifinal", 8: "Quarterfinal"}


class Reach(NamedTuple):
    """The places that a player can still end in."""

    best: int
    worst: int


@dataclass(frozen=True, eq=False)
class StageState:
    index: int
    definition: Stage
    seeds: tuple[int, ...]
    survivors: int  # how many go on to the next stage; 1 in the last
    fixtures: tuple[Fixture, ...]  # by round, then position

    @cached_property
    def is_finished(self) -> bool:
        return all(fixture.is_settled for fixture in self.fixtures)

    @cached_property
    def rounds(self) -> list[list[Fixture]]:
        return [list(each) for _, each in groupby(self.fixtures, lambda f: f.slot.round)]

    @cached_property
    def table(self) -> tuple[Row, ...]:
        """Empty unless this is a round robin."""
        if not isinstance(self.definition, RoundRobin):
            return ()
        return Tally(self.definition, self.seeds, self.fixtures).rows()

    @cached_property
    def places(self) -> dict[int, int]:
        """The places that are settled, best first. A knockout round's losers share one."""
        if isinstance(self.definition, RoundRobin):
            return {row.player: row.place for row in self.table} if self.is_finished else {}
        settled = {player: best for player, (best, worst) in self.reach.items() if best == worst}
        return dict(sorted(settled.items(), key=lambda item: item[1]))

    @cached_property
    def reach(self) -> dict[int, Reach]:
        """For the stages in which a loss puts a player out, so not for a round robin."""
        reach = dict.fromkeys(self.seeds, Reach(1, self.survivors))
        for fixture in self.fixtures:
            worst = fixture.loser_place
            best = worst - 1 if fixture.third_place else 1
            if not fixture.is_settled:
                reach.update(dict.fromkeys(fixture.players, Reach(best, worst)))
            elif fixture.third_place and fixture.winner is not None:
                reach[fixture.winner] = Reach(best, best)
            if fixture.loser is not None:
                reach[fixture.loser] = Reach(worst, worst)
        if self.is_finished:
            through = [player for player in self.seeds if reach[player].best == 1]
            reach.update({player: Reach(place, place) for place, player in enumerate(through, 1)})
        return reach


class StagePlayer:
    """Lays out the fixtures of one stage, deciding each so that the next can be seated."""

    def __init__(self, edition: Edition, index: int, referee: Referee) -> None:
        self.edition = edition
        self.index = index
        self.referee = referee
        self.is_last = index == len(edition.definition.stages) - 1
        self.pairings: Sequence[Sequence[Pairing]] = (
            edition.pairings if index == edition.first_stage else ()
        )

    def play(self, seats: Sequence[Seat], survivors: int, before: StageState | None) -> StageState:
        definition = self.edition.definition.stages[self.index]
        seeds = tuple(seat for seat in seats if isinstance(seat, int))
        match definition:
            case RoundRobin():
                fixtures = self._round_robin(definition, _draw_order(seeds, before))
            case Knockout():
                fixtures = self._knockout(definition, seeds, survivors)
            case Ladder():
                fixtures = self._ladder(definition, seeds, survivors)
            case TitleMatch():
                slot = Slot(self.edition.id, self.index, 1, 0, title_match=True)
                match = Fixture(
                    slot, "Title match", (seats[0], seats[1]), definition.wins_needed, 2
                )
                fixtures = [self.referee.decide(match)]
        return StageState(self.index, definition, seeds, survivors, tuple(fixtures))

    def _slot(self, number: int, position: int) -> Slot:
        return Slot(self.edition.id, self.index, number, position)

    def _round_robin(self, rules: RoundRobin, seeds: Sequence[int]) -> list[Fixture]:
        return [
            self.referee.decide(Fixture(self._slot(number, position), f"Round {number}", pair))
            for number, pairs in enumerate(
                round_robin_rounds(seeds, rules.double, self.pairings), 1
            )
            for position, pair in enumerate(pairs)
        ]

    def _ladder(self, rules: Ladder, seeds: Sequence[int], survivors: int) -> list[Fixture]:
        fixtures: list[Fixture] = []
        climber: Seat = seeds[-1]
        for number, place in enumerate(range(len(seeds), survivors, -1), 1):
            seats = seeds[place - 2], climber
            name = f"Ladder step {number}"
            step = Fixture(self._slot(number, 0), name, seats, rules.wins_needed, place)
            fixtures.append(self.referee.decide(step))
            climber = fixtures[-1].goes_on
        return fixtures

    def _knockout(self, rules: Knockout, seeds: Sequence[int], survivors: int) -> list[Fixture]:
        own_lines = [player for pairs in self.pairings for pair in pairs for player in pair]
        lines = own_lines or bracket(seeds, survivors)
        seats: list[Seat] = [Vacancy.BYE if player is None else player for player in lines]
        rounds: list[list[Fixture]] = []
        while len(seats) > survivors:
            rounds.append(self._knockout_round(rules, len(rounds) + 1, seats))
            seats = [fixture.goes_on for fixture in rounds[-1]]
        if rules.third_place and len(rounds) > 1:
            losers = _left_for_third_place(rounds[-2][0]), _left_for_third_place(rounds[-2][1])
            slot = self._slot(len(rounds), 1)
            playoff = Fixture(slot, "Third place", losers, rules.wins_needed, 4, third_place=True)
            rounds[-1].append(self.referee.decide(playoff))
        return [fixture for fixtures in rounds for fixture in fixtures]

    def _knockout_round(self, rules: Knockout, number: int, seats: list[Seat]) -> list[Fixture]:
        name = f"Qualifier round {number}"
        if self.is_last:
            name = ROUND_NAMES.get(len(seats), f"Round {number}")
        loser_place = 4 if rules.third_place and len(seats) == 4 else len(seats) // 2 + 1
        return [
            self.referee.decide(
                Fixture(self._slot(number, position), name, pair, rules.wins_needed, loser_place)
            )
            for position, pair in enumerate(zip(seats[::2], seats[1::2], strict=True))
        ]


def _draw_order(seeds: Sequence[int], before: StageState | None) -> Sequence[int]:
    """After a qualifier, by bracket line: correcting one tie then moves nobody else's games."""
    if before and isinstance(before.definition, Knockout) and before.rounds:
        return [fixture.winner for fixture in before.rounds[-1] if fixture.winner is not None]
    return seeds


def _left_for_third_place(semifinal: Fixture) -> Seat:
    """Whoever forfeited a semifinal is out of the competition."""
    if not semifinal.is_settled:
        return Vacancy.UNDECIDED
    loser = semifinal.loser
    return Vacancy.BYE if loser is None or semifinal.missed_by(loser) else loser
