"""The working of a game under Elo or Glicko: change = weight × (score − expected)."""

from typing import NamedTuple


class PlayerWorking(NamedTuple):
    player: int
    deviation: float | None  # before the game
    side_rating: float
    weight: float
    score: float  # with several other sides, an average over them
    expected: float

    @property
    def change(self) -> float:
        return self.weight * (self.score - self.expected)
