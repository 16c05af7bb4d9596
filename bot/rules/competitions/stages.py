"""What every kind of stage must provide, and the state of one stage of an edition."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import groupby
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from bot.rules.competitions.challenge_ladder.facts import LadderFacts
from bot.rules.competitions.fixtures import Fixture, Pair, Pairings, Seat
from bot.rules.competitions.swiss.facts import SwissFacts
from bot.rules.competitions.table import StageRow
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.model import Section
from bot.rules.once import kept_with_subject, once

MOST_ENTRANTS = 512
NO_SWISS_FACTS = SwissFacts()
NO_LADDER_FACTS = LadderFacts()

WinsNeeded = Annotated[int, Field(ge=1, le=50)]
# Words in a typed format, and the settings that they stand for.
Phrases = dict[str, dict[str, object]]


class Pace(Enum):
    """When a running edition's ranking points take the place of the old edition's."""

    BY_ROUND = auto()  # and whoever goes out by forfeit is paid for the round before
    AT_THE_END = auto()
    WITHIN_RANGE = auto()


class Finish(NamedTuple):
    """One way in which a player can finish a stage."""

    place: int
    # In a stage with a table, the player's points and everyone's, in the same unit.
    points: int = 0
    all_points: int = 0


class StageSetup(NamedTuple):
    """What a stage's fixtures are made from."""

    edition: int
    stage: int
    seats: Sequence[Seat]  # in seed order; only a title match has seats that are not players
    seeds: tuple[int, ...]
    survivors: int
    is_last: bool
    pairings: Pairings  # the organizer's own
    previous: "StageState | None"
    decide: Callable[[Fixture], Fixture]  # applies the edition's games and rulings
    swiss: SwissFacts = NO_SWISS_FACTS
    balances_sides: bool = True
    ladder: LadderFacts = NO_LADDER_FACTS


class StageKind(Section):
    """A stage as a rules file describes it. Each subclass holds all the rules of its kind."""

    names: ClassVar[Phrases]  # how an organizer types it
    endings: ClassVar[Phrases] = {}  # what can follow its name and size
    size_setting: ClassVar[str] = "size"  # what the number in "of 4" sets
    examples: ClassVar[tuple[str, ...]]  # offered as the organizer types
    has_table: ClassVar[bool]  # if so, it has the settings win, draw, loss and tiebreaks
    pace: ClassVar[Pace]
    most_players: ClassVar[int] = MOST_ENTRANTS
    is_title_match: ClassVar[bool] = False
    # Whether its table, if it has one, takes the league's points and fills the league's table.
    is_round_robin: ClassVar[bool] = True
    # Whether a player who withdraws keeps the place that their results earn, or ranks last.
    drops_keep_place: ClassVar[bool] = False

    @property
    def capacity(self) -> int | None:
        """The size that its rules give it, if any."""
        return None

    @property
    def has_third_place(self) -> bool:
        return False

    def intake(self, entrants: int, has_holder: bool) -> int:
        """The most entrants that it takes."""
        return self.capacity or entrants

    def seats(self, field: Sequence[int], holder: int | None, in_doubt: bool) -> Sequence[Seat]:
        """Who plays in it, in seed order. `in_doubt` says that the holder may yet change."""
        return field

    def check_pairings(self, pairings: Pairings, field: Sequence[int], survivors: int) -> None:
        """Refuses an organizer's pairings that it can't play."""
        raise Refusal("The seeds decide who plays in this stage. Give seeds instead of pairings.")

    def check_game(self, fixture: Fixture, game: Game) -> None:
        """Refuses a result that can't decide this fixture, such as one without a score it needs."""

    def draw_order(self, stage: "StageState", going_on: Sequence[int]) -> Sequence[int]:
        """The order in which a round robin after this stage draws its players."""
        return going_on

    def seeds_after(
        self, stage: "StageState", going_on: tuple[int, ...], first_round: Callable[[], list[Pair]]
    ) -> tuple[int, ...]:
        """The next stage's seeds. `first_round` gives who would meet there, as `going_on` is."""
        return going_on

    def group_name(self, label: str) -> str:
        """Like "Group A", for the label on a fixture or a table's row."""
        return label

    def asks_if_early(self, has_deadlines: bool) -> bool:
        """Whether an open fixture may not be due yet."""
        return False

    def table_finishes(self, stage: "StageState", exhaustive_games: int) -> dict[int, set[Finish]]:
        """Like `finishes`, but with places as its table shows them, which may be by group."""
        return stage.finishes(exhaustive_games)

    def round_count(self, stage: "StageState") -> int:
        """How many rounds it has, with those that are not paired yet."""
        return len(stage.rounds)

    @abstractmethod
    def fixtures(self, setup: StageSetup) -> list[Fixture]:
        """All its fixtures by round and position, each passed through `setup.decide`."""

    @abstractmethod
    def table(self, stage: "StageState") -> tuple[StageRow, ...]:
        """Its standings so far. They are empty unless it `has_table`."""

    @abstractmethod
    def places(self, stage: "StageState") -> dict[int, int]:
        """The places that are settled, best first. They decide who goes on."""

    @abstractmethod
    def finishes(self, stage: "StageState", exhaustive_games: int) -> dict[int, set[Finish]]:
        """For each player, ways to finish that include their best and their worst."""

    @abstractmethod
    def tag(self, stage: "StageState", run: int, league_round: str) -> str:
        """A short label for how far it has come, such as "QF"."""


class SizedStage(StageKind):
    # The most players the stage takes. The stage before it sends on this many.
    size: int | None = Field(default=None, ge=2, le=4096)

    @property
    def capacity(self) -> int | None:
        return self.size


@dataclass(frozen=True, eq=False)
class StageState:
    index: int
    definition: StageKind
    seeds: tuple[int, ...]
    survivors: int  # how many are left when it ends; 1 in the last stage
    fixtures: tuple[Fixture, ...]  # by round, then position
    is_last: bool
    withdrawn: frozenset[int]
    forfeits_break_ties: bool
    bonuses: Mapping[int, Fraction]  # by player, less their penalties
    swiss: SwissFacts = NO_SWISS_FACTS
    ladder: LadderFacts = NO_LADDER_FACTS
    started_at: int = 0  # when its edition began to be played here
    left_at: tuple[tuple[int, int], ...] = ()  # each player who has withdrawn, and when

    def sends_on(self, place: int) -> bool:
        """Whether a place leads to the next stage."""
        stayers = len(self.seeds) - len(self.withdrawn)
        return not self.is_last and place <= min(self.survivors, stayers)

    @once
    def is_finished(self) -> bool:
        is_settled = all(fixture.is_settled for fixture in self.fixtures)
        return is_settled and len(self.rounds) == self.round_count

    @property
    def round_count(self) -> int:
        return self.definition.round_count(self)

    def before_round(self, number: int) -> "StageState":
        """The stage without this round and the later ones."""
        return replace(self, fixtures=tuple(f for f in self.fixtures if f.id.round < number))

    @once
    def rounds(self) -> list[list[Fixture]]:
        return [list(each) for _, each in groupby(self.fixtures, lambda f: f.id.round)]

    @property
    def current_round(self) -> int:
        """The first round with a fixture to settle, or else the next to be paired."""
        unsettled = (fixture.id.round for fixture in self.fixtures if not fixture.is_settled)
        return next(unsettled, len(self.rounds) + 1)

    @once
    def table(self) -> tuple[StageRow, ...]:
        return self.definition.table(self)

    @once
    def places(self) -> dict[int, int]:
        return self.definition.places(self)

    @kept_with_subject
    def finishes(self, exhaustive_games: int) -> dict[int, set[Finish]]:
        """Where each player can still finish, if the remaining games get played."""
        return self.definition.finishes(self, exhaustive_games)
