"""What every rating system takes and gives."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import starmap, zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.rules.game import Adjustment, Game, Moment
from bot.rules.once import kept_with_subject, once
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.working import PlayerWorking

if TYPE_CHECKING:
    from bot.rules.ratings.model import RatingModel

ELO_SCALE = 400
# Odds of more than 10 to this power overflow a float, and are certainty anyway.
MOST_DECADES = 300


def expected_score(own: float, opponent: float) -> float:
    decades = (opponent - own) / ELO_SCALE
    odds: float = 10 ** (decades if decades < MOST_DECADES else MOST_DECADES)  # `min` is slower
    return 1 / (1 + odds)


class Rating(NamedTuple):
    """A player's rating and, in a system that has a deviation, how uncertain it is."""

    value: float
    deviation: float | None = None
    as_of: int | None = None  # when the deviation held, as it grows with time
    games: int = 0  # counted only in a system that has a deviation


@dataclass(frozen=True)
class Setup:
    """Everything but the games that a season's ratings depend on."""

    system: "RatingModel"
    results: Results = field(default_factory=Results)
    adjustments: Sequence[Adjustment] = ()  # in order
    carried: Mapping[int, Rating] = field(default_factory=dict)  # from the season before

    def first_rating(self, player: int) -> Rating:
        return self.carried.get(player) or self.system.new_rating()


class RatingChange(NamedTuple):
    """What one game did to its players' ratings."""

    game: Game
    values: Sequence[float]  # before and after, for each of `game.players` in turn
    deviations: Sequence[float] = ()  # the same, in a system that has them
    played: Sequence[int] = ()  # and there, how many games each player had before

    @property
    def moment(self) -> Moment:
        return self.game.moment

    def before(self, player: int) -> float:
        return self.values[2 * self.game.players.index(player)]

    def after(self, player: int) -> float:
        return self.values[2 * self.game.players.index(player) + 1]

    def change(self, player: int) -> float:
        return self.after(player) - self.before(player)

    def everyone_before(self) -> dict[int, Rating]:
        """Each player's rating and deviation, in one pass over a large game."""
        pairs = zip_longest(self.values[::2], self.deviations[::2])
        return dict(zip(self.game.players, starmap(Rating, pairs), strict=True))

    def ratings(self, player: int) -> tuple[Rating, Rating]:
        """The player's rating before the game and after it, with any deviation."""
        if not self.deviations:
            return Rating(self.before(player)), Rating(self.after(player))
        at, time = 2 * self.game.players.index(player), self.game.played_at
        games = self.played[at // 2]
        return (
            Rating(self.values[at], self.deviations[at], time, games),
            Rating(self.values[at + 1], self.deviations[at + 1], time, games + 1),
        )


class Course(NamedTuple):
    """One player's rating through a season."""

    points: list[tuple[int, float]]  # time, rating
    is_sampled: bool = False
    deviations: Sequence[float] = ()  # at each point, in a system that has them

    @property
    def peak(self) -> float:
        return max(rating for _, rating in self.points)


class Ratings(ABC):
    """One season's ratings. Never changes once built, so any thread may read it.

    The defaults are for a system in which a game moves only its own players, and only once.
    """

    setup: Setup
    games: list[Game]
    current: Mapping[int, float]

    @once
    def subtotals(self) -> dict[Hashable, tuple[int, dict[int, Any]]]:
        """Players' sums over the steps before an index. Later ratings keep those that hold."""
        return {}

    @abstractmethod
    def step(self, index: int) -> RatingChange: ...

    @abstractmethod
    def after(self, count: int) -> Mapping[int, float]:
        """Everyone's rating once the first `count` games have been played."""

    @abstractmethod
    def going_in(self) -> Iterator[Rating]:
        """For each player of each game in turn, a rating that only earlier games have moved."""

    def of(self, player: int) -> float:
        return self.current.get(player, self.setup.system.start)

    def rating(self, player: int) -> Rating:
        return Rating(self.of(player))

    def rating_at(self, player: int, time: int) -> Rating:
        """The current rating, with its deviation as it will have grown by `time`."""
        return self.setup.system.aged(self.rating(player), time)

    def is_provisional(self, player: int, time: int) -> bool:
        return self.setup.system.is_provisional(self.rating_at(player, time))

    def index(self, game: Game) -> int:
        return bisect_left(self.games, game.moment)

    @kept_with_subject
    def indexes_of(self, player: int) -> list[int]:
        games = enumerate(self.games)
        return [index for index, game in games for side in game.sides if player in side.players]

    def opening(self, index: int, player: int) -> float:
        """The rating at which an opponent meets `player` in a game."""
        return self.step(index).before(player)

    def course(self, player: int) -> Course:
        """The player's rating from just before their first game. Empty if they have none."""
        steps = [self.step(index) for index in self.indexes_of(player)]
        if not steps:
            return Course([])
        events: list[RatingChange | Adjustment] = [*steps]
        events += [
            each
            for each in self.setup.adjustments
            if each.player == player and each.moment >= steps[0].moment
        ]
        course = [(steps[0].game.played_at, steps[0].ratings(player)[0])]
        for each in sorted(events, key=lambda each: each.moment):
            if isinstance(each, Adjustment):
                kept = self.setup.system.aged(course[-1][1], each.moment[0])
                deviation = kept.deviation and (each.deviation or kept.deviation)
                course.append((each.moment[0], Rating(each.rating, deviation, each.moment[0])))
            else:
                course.append((each.moment[0], each.ratings(player)[1]))
        deviations = [each.deviation for _, each in course if each.deviation is not None]
        return Course([(at, each.value) for at, each in course], deviations=deviations)

    def was_provisional(self, player: int, count: int) -> bool:
        """Whether the rating was provisional once the first `count` games had been played."""
        system = self.setup.system
        if not system.has_deviation:
            return False
        last = next((i for i in reversed(range(count)) if self.games[i].involves(player)), None)
        rating = (
            self.setup.first_rating(player) if last is None else self.step(last).ratings(player)[1]
        )
        return system.is_provisional(system.aged(rating, self.games[count - 1].played_at))

    def gains(self, indexes: range) -> dict[int, float]:
        """What these games did to each rating. A rating that an organizer set is no gain."""
        gains: dict[int, float] = defaultdict(float)
        for step in map(self.step, indexes):
            for player in step.game.players:
                gains[player] += step.change(player)
        return gains

    def workings(self, index: int) -> list[PlayerWorking]:
        """For each player whose change is one sum of weight × (score − expected)."""
        return self.setup.system.full_workings(self.step(index))

    def step_at_the_time(self, index: int, player: int) -> RatingChange:
        """What a game did before the player's later games regrouped it."""
        return self.step(index)

    def regroupings(self, index: int) -> dict[int, float]:
        """What a game did to the earlier games of each player whose group it joined."""
        return {}

    def after_own_games(self, player: int) -> float:
        """The player's rating before other people's later games moved it."""
        return self.of(player)

    def worths(self, player: int, count: int | None = None) -> dict[Game, float]:
        """What each of a player's games is worth, in a system where later games change that."""
        return {}


def shared_length(old: list[Game], new: list[Game]) -> int:
    """How many games two histories share before they differ."""
    # Comparing slices runs in C and skips identical objects, so this costs next to nothing.
    if len(old) > len(new):
        old, new = new, old
    start, limit = 0, len(old)
    if old == new[:limit]:
        return limit
    for chunk in 4096, 64:
        while start < limit and old[start : start + chunk] == new[start : start + chunk]:
            start += chunk
    return next((i for i in range(start, limit) if old[i] != new[i]), limit)
