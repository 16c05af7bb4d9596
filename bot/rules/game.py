"""The facts that ratings are computed from. Players are ids; times are UTC seconds."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
OUTCOME_OF_PLACES = {(1, 2): WIN, (1, 1): DRAW, (2, 1): LOSS}
HOUR = 3600
DAY = 24 * HOUR

Score = tuple[float, float]

# A place in a league's history: a time, then a result id to order things within one second.
Moment = tuple[int, int]
BEGINNING: Moment = (-(2**62), 0)


class FixtureId(NamedTuple):
    """The fixture that a competition game belongs to. All the games of a tie have the same."""

    edition: int
    stage: int
    round: int
    position: int
    title_match: bool = False


class Side(NamedTuple):
    """The players who played together, and how they did. Sides may share a place: 1, 2, 2, 4."""

    players: tuple[int, ...]
    place: int
    score: float | None = None
    dnf: bool = False  # did not finish: such sides share the place after all who did
    drawn_games: int = 0  # the last number of a score such as 1-1-1; both sides have the same

    def outcome_against(self, other: "Side") -> float:
        return WIN if self.place < other.place else LOSS if self.place > other.place else DRAW

    def score_against(self, other: "Side") -> Score | None:
        return None if self.score is None or other.score is None else (self.score, other.score)


class Duel(NamedTuple):
    """A game of one against one, for the rules that know no other kind."""

    first: int
    second: int
    outcome: float  # for `first`: WIN, DRAW or LOSS
    score: Score | None = None  # `first`'s, then `second`'s

    @property
    def sides(self) -> tuple[Side, ...]:
        own, other = self.score or (None, None)
        return (
            shared_side((self.first,), 2 if self.outcome == LOSS else 1, own),
            shared_side((self.second,), 2 if self.outcome == WIN else 1, other),
        )

    @property
    def winner(self) -> int | None:
        return None if self.outcome == DRAW else self.first if self.outcome == WIN else self.second

    @property
    def loser(self) -> int | None:
        return None if self.outcome == DRAW else self.second if self.outcome == WIN else self.first

    def seen_by(self, player: int) -> "Duel":
        """The same duel, with this player first."""
        if player == self.first:
            return self
        score = self.score and (self.score[1], self.score[0])
        return Duel(self.second, self.first, 1 - self.outcome, score)


def with_drawn_games(sides: Iterable[Side], count: int) -> tuple[Side, ...]:
    return tuple(side._replace(drawn_games=count) for side in sides)


def as_duel(sides: tuple[Side, ...]) -> Duel | None:
    """The duel that says all that these sides say, if there is one."""
    if len(sides) != 2:
        return None
    (first, place, score, *rest), (second, other_place, other_score, *other_rest) = sides
    if len(first) != 1 or len(second) != 1 or any(rest) or any(other_rest):
        return None
    outcome = OUTCOME_OF_PLACES.get((place, other_place))
    if outcome is None or (score is None) != (other_score is None):
        return None
    return Duel(first[0], second[0], outcome, sides[0].score_against(sides[1]))


class Game(NamedTuple):
    """A played game. Games sort in the order they count: by time, then by id."""

    played_at: int
    id: int  # the match number that players see
    sides: tuple[Side, ...]  # in the order they were entered
    fixture_id: FixtureId | None = None

    @property
    def moment(self) -> Moment:
        return self.played_at, self.id

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side.players]

    @property
    def duel(self) -> Duel:
        """Raises ValueError for a game of another shape."""
        one, other = self.sides
        (first,), (second,) = one.players, other.players
        return Duel(first, second, one.outcome_against(other), one.score_against(other))

    @property
    def drawn_games(self) -> int:
        return self.sides[0].drawn_games

    def involves(self, player: int) -> bool:
        for side in self.sides:  # noqa: SIM110 (three times as fast as `any`)
            if player in side.players:
                return True
        return False

    def side_of(self, player: int) -> Side:
        return next(side for side in self.sides if player in side.players)

    def outcome_for(self, player: int) -> float:
        """First place alone is a win, a shared first place a draw, and any other place a loss."""
        if self.side_of(player).place > 1:
            return LOSS
        return WIN if sum(side.place == 1 for side in self.sides) == 1 else DRAW

    def remapped(self, new_id: Callable[[int], int]) -> "Game":
        """The game with its players' ids replaced."""
        sides = (shared_side(tuple(map(new_id, side.players)), *side[1:]) for side in self.sides)
        return self._replace(sides=tuple(sides))


@lru_cache(maxsize=16_384)
def shared_side(
    players: tuple[int, ...],
    place: int,
    score: float | None = None,
    dnf: bool = False,
    drawn_games: int = 0,
) -> Side:
    """Equal sides are one object, which takes a third of the memory in a long history."""
    return Side(_shared_players(players), place, score, dnf, drawn_games)


@lru_cache(maxsize=16_384)
def _shared_players(players: tuple[int, ...]) -> tuple[int, ...]:
    return players


class Adjustment(NamedTuple):
    """A rating set by an organizer. It holds for the games after `moment`."""

    moment: Moment
    player: int
    rating: float
    deviation: float | None = None  # None keeps the one that the player has
