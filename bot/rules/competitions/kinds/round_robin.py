"""A round robin: everyone meets everyone, once or twice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from bot.rules.competitions.amounts import ZERO, Points
from bot.rules.competitions.fixtures import Fixture, Pair, Pairings
from bot.rules.competitions.outcomes import table_finishes
from bot.rules.competitions.stages import Finish, Pace, SizedStage, StageSetup, StageState
from bot.rules.competitions.table import StageRow, Tally, Tiebreak
from bot.rules.errors import Refusal
from bot.rules.game import DRAW, LOSS, WIN, FixtureId
from bot.rules.once import kept_with_subject


class RoundRobin(SizedStage):
    kind: Literal["round_robin"] = "round_robin"
    double: bool = False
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

    names: ClassVar = {
        "round robin": {},
        "single round robin": {},
        "double round robin": {"double": True},
    }
    examples = "round robin", "double round robin"
    has_table = True
    pace = Pace.WITHIN_RANGE
    most_players = 64  # its fixtures grow with the square of its players

    @model_validator(mode="after")
    def _check_points_and_tiebreaks(self) -> Self:
        if not self.loss <= self.draw <= self.win or self.loss == self.win:
            raise ValueError("a win must pay more than a loss, and a draw something between")
        if len(set(self.tiebreaks)) < len(self.tiebreaks):
            raise ValueError("a tiebreak is listed twice")
        return self

    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        previous, fixtures = setup.previous, []
        order = previous.definition.draw_order(previous, setup.seeds) if previous else setup.seeds
        for number, pairs in enumerate(round_robin_rounds(order, self.double, setup.pairings), 1):
            for position, pair in enumerate(pairs):
                fixture_id = FixtureId(setup.edition, setup.stage, number, position)
                fixtures.append(setup.decide(Fixture(fixture_id, f"Round {number}", pair)))
        return fixtures

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        met = Counter(frozenset(pair) for pairs in pairings for pair in pairs if None not in pair)
        if any(count > 1 + self.double for count in met.values()):
            raise Refusal("A pair meets more often than this round robin allows.")

    def table(self, stage: StageState) -> tuple[StageRow, ...]:
        return tally_of(stage, self).rows()

    def places(self, stage: StageState) -> dict[int, int]:
        return {row.player: row.place for row in stage.table} if stage.is_finished else {}

    def finishes(self, stage: StageState, exhaustive_games: int) -> dict[int, set[Finish]]:
        left = [(f.players[0], f.players[1]) for f in stage.fixtures if not f.is_settled]
        return table_finishes(tally_of(stage, self), left, exhaustive_games)

    def tag(self, stage: StageState, run: int, league_round: str) -> str:
        return f"{league_round}{stage.current_round}"


@kept_with_subject
def tally_of(stage: StageState, rules: RoundRobin) -> Tally:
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


def round_robin_rounds(
    seeds: Sequence[int], double: bool, given: Pairings = ()
) -> list[list[Pair]]:
    """The organizer's own rounds, if any, and then whatever they leave out."""
    rounds = _circle(seeds)
    if double:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    if not given:
        return rounds
    own = [[(first, second) for first, second in pairs if second is not None] for pairs in given]
    left = [pair for pairs in rounds for pair in pairs]
    for pairs in own:
        for pair in pairs:
            left.remove(pair if pair in left else (pair[1], pair[0]))
    return own + _into_rounds(left)


def _circle(seeds: Sequence[int]) -> list[list[Pair]]:
    """The top seed stays put while the rest rotate, so the top two meet last."""
    circle: list[int | None] = [*seeds, None] if len(seeds) % 2 else [*seeds]
    rounds = []
    for number in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        pairs = [(first, second) for first, second in facing if first is not None]
        games = [(first, second) for first, second in pairs if second is not None]
        rounds.append([(second, first) for first, second in games] if number % 2 else games)
        circle.insert(1, circle.pop())
    return rounds


def _into_rounds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    rounds: list[tuple[list[Pair], set[int]]] = []
    for pair in pairs:
        free = next((each for each in rounds if each[1].isdisjoint(pair)), None)
        if free is None:
            rounds.append(free := ([], set()))
        free[0].append(pair)
        free[1].update(pair)
    return [games for games, _ in rounds]
