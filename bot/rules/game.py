"""The facts that ratings are computed from. Players are ids; times are UTC seconds."""

from typing import NamedTuple

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
HOUR = 3600
DAY = 24 * HOUR

Score = tuple[float, float]

# A place in a league's history: a time, then a result id to order things within one second.
Moment = tuple[int, int]
BEGINNING: Moment = (-(2**62), 0)


class Slot(NamedTuple):
    """The fixture that a competition game belongs to. A tie's games share one slot."""

    edition: int
    stage: int
    round: int
    position: int
    title_match: bool = False


class Game(NamedTuple):
    """A played game. Games sort in the order they count: by time, then by id."""

    played_at: int
    id: int  # the match number that players see
    first: int
    second: int
    outcome: float  # for `first`: WIN, DRAW or LOSS
    score: Score | None = None  # `first`'s, then `second`'s
    slot: Slot | None = None

    @property
    def moment(self) -> Moment:
        return self.played_at, self.id

    @property
    def winner(self) -> int | None:
        return None if self.outcome == DRAW else self.first if self.outcome == WIN else self.second

    @property
    def loser(self) -> int | None:
        return None if self.outcome == DRAW else self.second if self.outcome == WIN else self.first

    def involves(self, player: int) -> bool:
        return player == self.first or player == self.second

    def opponent_of(self, player: int) -> int:
        return self.second if player == self.first else self.first

    def outcome_for(self, player: int) -> float:
        return self.outcome if player == self.first else 1 - self.outcome

    def score_for(self, player: int) -> Score | None:
        if self.score is None or player == self.first:
            return self.score
        return self.score[1], self.score[0]


class Adjustment(NamedTuple):
    """A rating set by an organizer. It holds for the games after `moment`."""

    moment: Moment
    player: int
    rating: float
