"""Plays one stage: its players, games and rulings give its fixtures and places."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.rules.competitions.definitions import Knockout, Ladder, RoundRobin, Stage, TitleMatch
from bot.rules.competitions.draws import bracket, round_robin_rounds
from bot.rules.competitions.edition import Edition, Pairing
from bot.rules.competitions.fixtures import Fixture, Referee, Seat, Vacancy
from bot.rules.competitions.table import StageRow, Tally
from bot.rules.game import FixtureId
from bot.rules.once import once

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
    survivors: int  # how many are left when it ends; 1 in the last stage
    fixtures: tuple[Fixture, ...]  # by round, then position
    is_last: bool
    withdrawn: frozenset[int]
    forfeits_break_ties: bool

    def sends_on(self, place: int) -> bool:
        """Whether a place leads to the next stage."""
        stayers = len(self.seeds) - len(self.withdrawn)
        return not self.is_last and place <= min(self.survivors, stayers)

    @once
    def is_finished(self) -> bool:
        return all(fixture.is_settled for fixture in self.fixtures)

    @once
    def rounds(self) -> list[list[Fixture]]:
        return [list(each) for _, each in groupby(self.fixtures, lambda f: f.id.round)]

    @once
    def table(self) -> tuple[StageRow, ...]:
        """Empty unless this is a round robin."""
        return self.tally.rows() if isinstance(self.definition, RoundRobin) else ()

    @once
    def tally(self) -> Tally:
        assert isinstance(self.definition, RoundRobin)
        return Tally(
            self.definition, self.seeds, self.fixtures, self.withdrawn, self.forfeits_break_ties
        )

    @once
    def places(self) -> dict[int, int]:
        """The places that are settled, best first. A knockout round's losers share one."""
        if isinstance(self.definition, RoundRobin):
            return {row.player: row.place for row in self.table} if self.is_finished else {}
        settled = {player: best for player, (best, worst) in self.reach.items() if best == worst}
        return dict(sorted(settled.items(), key=lambda item: item[1]))

    @once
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
            reach.update(dict.fromkeys(fixture.losers, Reach(worst, worst)))
        if self.is_finished:
            if not isinstance(self.definition, Ladder):
                self._replace_withdrawn(reach)
            through = [player for player in self.seeds if reach[player].best == 1]
            reach.update({player: Reach(place, place) for place, player in enumerate(through, 1)})
        is_ladder = isinstance(self.definition, Ladder)
        return self._with_withdrawn_last(reach) if is_ladder and self.withdrawn else reach

    def _replace_withdrawn(self, reach: dict[int, Reach]) -> None:
        """One who won through and withdrew gives way to a loser who turned up and stayed.

        That is the loser who came furthest: the one whom they beat, or else the best seed.
        """
        for player in self.seeds:
            if player not in self.withdrawn or reach[player].best != 1:
                continue
            beaten = {f.loser for f in self.fixtures if f.winner == player}
            out = self.withdrawn | {each.player for f in self.fixtures for each in f.absences}
            losers = [p for p in self.seeds if reach[p].best != 1 and p not in out]
            if losers:
                heir = min(losers, key=lambda p: (reach[p].best, p not in beaten))
                reach[heir] = reach[player]
            reach[player] = Reach(self.survivors + 1, self.survivors + 1)

    def _with_withdrawn_last(self, reach: dict[int, Reach]) -> dict[int, Reach]:
        gone = sorted(self.withdrawn, key=lambda p: (reach[p].worst, self.seeds.index(p)))
        places_left = [reach[player].worst for player in gone]
        moved = {}
        for player, (best, worst) in reach.items():
            place = worst - bisect_left(places_left, worst)
            moved[player] = Reach(min(best, place), place)
        first = len(self.seeds) - len(gone) + 1
        return moved | {player: Reach(place, place) for place, player in enumerate(gone, first)}


class StagePlayer:
    """Lays out the fixtures of one stage, deciding each so that the next can be seated."""

    def __init__(
        self, edition: Edition, index: int, seats: Sequence[Seat], referee: Referee
    ) -> None:
        self.edition = edition
        self.index = index
        self.seats = seats
        self.seeds = tuple(seat for seat in seats if isinstance(seat, int))
        self.decide = partial(referee.decide, seeds=self.seeds)
        self.is_last = index == len(edition.definition.stages) - 1
        self.pairings: Sequence[Sequence[Pairing]] = (
            edition.pairings if index == edition.first_stage else ()
        )

    def play(self, survivors: int, before: StageState | None) -> StageState:
        definition = self.edition.definition.stages[self.index]
        seats, seeds = self.seats, self.seeds
        match definition:
            case RoundRobin():
                fixtures = self._round_robin(definition, _draw_order(seeds, before))
            case Knockout():
                fixtures = self._knockout(definition, seeds, survivors)
            case Ladder():
                fixtures = self._ladder(definition, seeds, survivors)
            case TitleMatch():
                fixture_id = FixtureId(self.edition.id, self.index, 1, 0, title_match=True)
                match = Fixture(
                    fixture_id, "Title match", (seats[0], seats[1]), definition.wins_needed, 2
                )
                fixtures = [self.decide(match)]
        return StageState(
            self.index,
            definition,
            seeds,
            survivors,
            tuple(fixtures),
            self.is_last,
            withdrawn=self.edition.withdrawn_in(self.index).intersection(seeds),
            forfeits_break_ties=self.edition.is_revised(self.index),
        )

    def _slot(self, number: int, position: int) -> FixtureId:
        return FixtureId(self.edition.id, self.index, number, position)

    def _round_robin(self, rules: RoundRobin, seeds: Sequence[int]) -> list[Fixture]:
        return [
            self.decide(Fixture(self._slot(number, position), f"Round {number}", pair))
            for number, pairs in enumerate(
                round_robin_rounds(seeds, rules.double, self.pairings), 1
            )
            for position, pair in enumerate(pairs)
        ]

    def _ladder(self, rules: Ladder, seeds: Sequence[int], survivors: int) -> list[Fixture]:
        fixtures: list[Fixture] = []
        climber: Seat = seeds[-1] if seeds else Vacancy.BYE
        for number, place in enumerate(range(len(seeds), survivors, -1), 1):
            seats = seeds[place - 2], climber
            name = f"Ladder step {number}"
            step = Fixture(self._slot(number, 0), name, seats, rules.wins_needed, place)
            fixtures.append(self.decide(step))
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
            fixture_id = self._slot(len(rounds), 1)
            playoff = Fixture(
                fixture_id, "Third place", losers, rules.wins_needed, 4, third_place=True
            )
            rounds[-1].append(self.decide(playoff))
        return [fixture for fixtures in rounds for fixture in fixtures]

    def _knockout_round(self, rules: Knockout, number: int, seats: list[Seat]) -> list[Fixture]:
        name = f"Qualifier round {number}"
        if self.is_last:
            name = ROUND_NAMES.get(len(seats), f"Round {number}")
        loser_place = 4 if rules.third_place and len(seats) == 4 else len(seats) // 2 + 1
        return [
            self.decide(
                Fixture(self._slot(number, position), name, pair, rules.wins_needed, loser_place)
            )
            for position, pair in enumerate(zip(seats[::2], seats[1::2], strict=True))
        ]


def _draw_order(seeds: Sequence[int], before: StageState | None) -> Sequence[int]:
    """After a qualifier, by bracket line: correcting one tie then moves nobody else's games."""
    if before and isinstance(before.definition, Knockout) and before.rounds:
        lines = [fixture.winner for fixture in before.rounds[-1]]
        heirs = (player for player in seeds if player not in lines)
        filled = (player if player in seeds else next(heirs, None) for player in lines)
        return [player for player in filled if player is not None]
    return seeds


def _left_for_third_place(semifinal: Fixture) -> Seat:
    """Whoever forfeited a semifinal is out of the competition."""
    if not semifinal.is_settled:
        return Vacancy.UNDECIDED
    loser = semifinal.loser
    return Vacancy.BYE if loser is None or semifinal.missed_by(loser) else loser
