"""A fixture: two seats, and what has happened between them."""

from collections.abc import Sequence
from enum import Enum, StrEnum
from typing import NamedTuple

from bot.rules.game import FixtureId, Game

Pair = tuple[int, int]
Pairing = tuple[int, int | None]  # None is a bye
Pairings = Sequence[Sequence[Pairing]]  # by round


class Vacancy(Enum):
    UNDECIDED = "undecided"  # someone will come from an earlier fixture
    BYE = "bye"  # nobody will


Seat = int | Vacancy


class FixtureState(StrEnum):
    WAITING = "waiting for players"
    OPEN = "open"
    DECIDED = "decided"
    BYE = "bye"
    FORFEITED = "forfeited"
    NEEDS_RULING = "needs a ruling"  # both forfeited, and nobody has been told to go on


SETTLED = frozenset({FixtureState.DECIDED, FixtureState.BYE, FixtureState.FORFEITED})
UNPLAYED = frozenset({FixtureState.OPEN, FixtureState.NEEDS_RULING})


class Absence(NamedTuple):
    player: int
    notice: bool


class Fixture(NamedTuple):
    id: FixtureId
    round_name: str
    seats: tuple[Seat, Seat]
    wins_needed: int | None = None  # None in a round robin, where any one game decides
    loser_place: int = 0  # the lowest place in its stage that losing it can lead to
    third_place: bool = False
    state: FixtureState = FixtureState.WAITING
    games: tuple[Game, ...] = ()
    winner: int | None = None
    absences: tuple[Absence, ...] = ()
    settled_at: int | None = None
    group: str = ""  # the label of its group or division
    is_whole: bool = False  # one result is the whole tie, and its score is the games won

    @property
    def players(self) -> tuple[int, ...]:
        first, second = self.seats
        if isinstance(first, int) and isinstance(second, int):
            return first, second
        return tuple(seat for seat in self.seats if isinstance(seat, int))

    @property
    def is_settled(self) -> bool:
        return self.state in SETTLED

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return next((player for player in self.players if player != self.winner), None)

    @property
    def losers(self) -> tuple[int, ...]:
        """Who lost a settled tie: both players, if both have withdrawn."""
        return tuple(p for p in self.players if p != self.winner) if self.is_settled else ()

    def wins(self, player: int) -> int:
        if self.is_whole:
            return sum(int(game.side_of(player).score or 0) for game in self.games)
        return sum(game.duel.winner == player for game in self.games)

    def missed_by(self, player: int) -> bool:
        return any(absence.player == player for absence in self.absences)
