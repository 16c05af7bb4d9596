"""A round robin: everyone meets everyone, once or twice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from bot.rules.competitions.amounts import ZERO, Points
from bot.rules.competitions.fixtures import Fixture, FixtureState, Pair, Pairings
from bot.rules.competitions.outcomes import table_finishes
from bot.rules.competitions.schedule import Rounds, balanced_rounds, first_release_rounds
from bot.rules.competitions.stages import Finish, Pace, Phrases, SizedStage, StageSetup, StageState
from bot.rules.competitions.table import StageRow, Tally, Tiebreak
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, FixtureId
from bot.rules.once import kept_with_subject


class RoundRobinRules(SizedStage):
    """What one round robin shares with several side by side."""

    double: bool = False
    in_order: bool = False  # a player's fixture is not due before their earlier ones are played
    win: Points = Fraction(1)
    draw: Points = Fraction(1, 2)
    loss: Points = ZERO
    # The seed settles whatever these leave tied.
    tiebreaks: tuple[Tiebreak | Literal["seed"], ...] = (
        "head_to_head",
        "sonneborn_berger",
        "wins",
        "seed",
    )

    endings: ClassVar[Phrases] = {"in order": {"in_order": True}}
    has_table = True
    pace = Pace.WITHIN_RANGE

    @model_validator(mode="after")
    def _check_points_and_tiebreaks(self) -> Self:
        if not self.loss <= self.draw <= self.win or self.loss == self.win:
            raise ValueError("a win must pay more than a loss, and a draw something between")
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise ValueError("a tiebreak is listed twice")
        return self

    def rounds(self, seeds: Sequence[int], given: Pairings, balances_sides: bool) -> Rounds:
        schedule = balanced_rounds if balances_sides else first_release_rounds
        return schedule(seeds, self.double, given)

    def asks_if_early(self, has_deadlines: bool) -> bool:
        return self.in_order or has_deadlines

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        met = Counter(frozenset(pair) for pairs in pairings for pair in pairs if None not in pair)
        if any(count > 1 + self.double for count in met.values()):
            raise Refusal("A pair meets more often than this round robin allows.")

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return f"{league_round}{stage.current_round}"


class RoundRobin(RoundRobinRules):
    kind: Literal["round_robin"] = "round_robin"

    names: ClassVar = {
        "round robin": {},
        "single round robin": {},
        "double round robin": {"double": True},
    }
    examples = "round robin", "double round robin", "round robin in order"
    most_players = 64  # its fixtures grow with the square of its players

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        previous = setup.previous
        order = previous.definition.draw_order(previous, setup.seeds) if previous else setup.seeds
        rounds = tuple(map(tuple, self.rounds(order, setup.pairings, setup.balances_sides)))
        return list(map(setup.decide, _unplayed(setup.edition, setup.stage, rounds)))

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        return tally_of(stage, self).rows()

    def places(self, stage: StageState) -> dict[int, int]:
        return {row.player: row.place for row in stage.table} if stage.is_finished else {}

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        left = [(f.players[0], f.players[1]) for f in stage.fixtures if not f.is_settled]
        return table_finishes(tally_of(stage, self), left, exhaustive_games)


# Each result replays its stage, which would otherwise make all the same fixtures again.
@lru_cache(maxsize=8)
def _unplayed(edition: int, stage: int, rounds: tuple[tuple[Pair, ...], ...]) -> list[Fixture]:
    fixtures = []
    for number, pairs in enumerate(rounds, 1):
        name = f"Round {number}"
        for position, pair in enumerate(pairs):
            fixture_id = FixtureId(edition, stage, number, position)
            fixtures.append(Fixture(fixture_id, name, pair, state=FixtureState.OPEN))
    return fixtures


@kept_with_subject
def tally_of(stage: StageState, rules: RoundRobinRules) -> Tally:
    paid = {WIN: rules.win, DRAW: rules.draw, LOSS: rules.loss}
    return Tally(
        paid,
        rules.tiebreaks,
        stage.seeds,
        stage.fixtures,
        stage.withdrawn,
        stage.forfeits_break_ties,
        stage.bonuses,
    )
