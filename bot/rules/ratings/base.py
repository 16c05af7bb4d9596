"""What every rating system takes and gives."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.game import Adjustment, Game
from bot.rules.ratings.definitions import RatingSystem, Results

ELO_SCALE = 400
# Odds of more than 10 to this power overflow a float, and are certainty anyway.
MOST_DECADES = 300


def expected_score(own: float, opponent: float) -> float:
    odds: float = 10 ** min((opponent - own) / ELO_SCALE, MOST_DECADES)
    return 1 / (1 + odds)


@dataclass(frozen=True)
class Setup:
    """Everything but the games that a season's ratings depend on."""

    system: RatingSystem
    results: Results = field(default_factory=Results)
    adjustments: Sequence[Adjustment] = ()  # in order
    carried: Mapping[int, float] = field(default_factory=dict)  # from the season before


class RatingChange(NamedTuple):
    """What one game did to its two players."""

    game: Game
    first_before: float
    first_after: float
    second_before: float
    second_after: float

    def before(self, player: int) -> float:
        return self.first_before if player == self.game.first else self.second_before

    def after(self, player: int) -> float:
        return self.first_after if player == self.game.first else self.second_after

    def change(self, player: int) -> float:
        return self.after(player) - self.before(player)


class Ratings(ABC):
    """One season's ratings. Never changes once built, so any thread may read it."""

    setup: Setup
    games: list[Game]
    current: Mapping[int, float]

    def of(self, player: int) -> float:
        return self.current.get(player, self.setup.system.start)

    def index(self, game: Game) -> int:
        return bisect_left(self.games, game.moment)

    def opening(self, index: int, player: int) -> float:
        """The rating at which an opponent meets `player` in a game."""
        return self.step(index).before(player)

    @abstractmethod
    def step(self, index: int) -> RatingChange: ...

    @abstractmethod
    def after(self, count: int) -> Mapping[int, float]:
        """Everyone's rating once the first `count` games have been played."""


def shared_length(old: list[Game], new: list[Game]) -> int:
    """How many games two histories share before they differ."""
    # Comparing slices runs in C and skips identical objects, so this costs next to nothing.
    start, limit = 0, min(len(old), len(new))
    if old == new[:limit]:
        return limit
    for chunk in 4096, 64:
        while start < limit and old[start : start + chunk] == new[start : start + chunk]:
            start += chunk
    return next((i for i in range(start, limit) if old[i] != new[i]), limit)
