"""Elo in which a player's games within a day of each other are rated from the same rating."""

from array import array
from bisect import bisect_left, bisect_right
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from bot.rules.collector import collector_paused
from bot.rules.game import DRAW, HOUR, LOSS, WIN, Game
from bot.rules.ratings.base import (
    ELO_SCALE,
    MOST_DECADES,
    RatingChange,
    Ratings,
    Setup,
    expected_score,
    shared_length,
)
from bot.rules.ratings.model import Settable
from bot.rules.ratings.steps import SteppedRatings

# The least that is rated at once. Each stretch reads four windows more than it rates.
STRETCH_GAMES, STRETCH_WINDOWS = 20_000, 20
# From this many evaluations on, numpy is faster than a loop.
MANY = 32

# A game from one player's side: their outcome, the opponent's rating, and in a title match, which
# is always evaluated at one rating, their own.
Encounter = tuple[float, float, float | None]


class GroupedElo(Settable):
    system: Literal["grouped"]
    k: float = Field(gt=0, le=1000)
    group_hours: int = Field(default=24, ge=1, le=24 * 31)

    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        return GroupedRatings(setup, self, games, previous)

    @property
    def grouping_hours(self) -> int:
        return self.group_hours


class Track:
    """One player's games since their rating was last set."""

    __slots__ = (
        "encounters",
        "ends",
        "firsts",
        "flat",
        "k",
        "lasts",
        "ratings",
        "starts",
        "times",
        "window",
    )

    def __init__(self, rating: float, k: float, window: int) -> None:
        self.k = k
        self.window = window
        self.times: list[int] = []  # all of them, in advance: a group reaches into the future
        self.ratings = [rating]  # before each game, and after the last one recorded
        self.encounters: list[Encounter] = []
        self.flat = array("d")  # the same for numpy, filled only when it is needed
        self.firsts: list[int] = []  # each group's first and last game
        self.lasts: list[int] = []
        self.starts = array("d")  # the rating at the start of each group that has begun
        self.ends: dict[int, float] = {}

    def find_groups(self) -> None:
        for first, time in enumerate(self.times):
            last = bisect_right(self.times, time + self.window) - 1
            if not self.lasts or last > self.lasts[-1]:
                self.firsts.append(first)
                self.lasts.append(last)

    def opening(self, time: int) -> float:
        return self.ratings[bisect_left(self.times, time - self.window)]

    def rating_after(self, encounter: Encounter) -> float:
        """The rating after the next game: its mean evaluation is added."""
        index = len(self.encounters)
        group = bisect_left(self.lasts, index)
        begun = bisect_right(self.firsts, index)
        while len(self.starts) < begun:
            self.starts.append(self.ratings[self.firsts[len(self.starts)]])
        evaluated_at = self.starts[group:]
        if group > 0 and self.lasts[group - 1] >= self.firsts[group]:
            evaluated_at.append(self.end(group - 1))
        outcome, opponent, own = encounter
        if own is None and len(evaluated_at) >= MANY:
            total = self.total(outcome, opponent - np.frombuffer(evaluated_at))
        else:
            total = sum([self.evaluate(encounter, rating) for rating in evaluated_at])
        return self.ratings[-1] + total / len(evaluated_at)

    def record(self, encounter: Encounter, rating: float) -> None:
        self.encounters.append(encounter)
        self.ratings.append(rating)

    def end(self, group: int) -> float:
        if group not in self.ends:
            start = self.ratings[self.firsts[group]]
            games = slice(self.firsts[group], self.lasts[group] + 1)
            if games.stop - games.start >= MANY:
                outcomes, opponents, own = self.columns()[games].T
                total = self.total(outcomes, opponents - np.where(np.isnan(own), start, own))
            else:
                total = sum([self.evaluate(each, start) for each in self.encounters[games]])
            self.ends[group] = start + total
        return self.ends[group]

    def columns(self) -> NDArray[np.float64]:
        """The encounters so far, one a row, with NaN for None."""
        for outcome, opponent, own in self.encounters[len(self.flat) // 3 :]:
            self.flat.fromlist([outcome, opponent, np.nan if own is None else own])
        return np.frombuffer(self.flat).reshape(-1, 3)

    def total(self, outcomes: float | NDArray[np.float64], gaps: NDArray[np.float64]) -> float:
        """The sum of many evaluations. `gaps` are how far the opponent is rated above."""
        odds = np.exp(np.minimum(gaps / ELO_SCALE, MOST_DECADES) * np.log(10))
        return self.k * float((outcomes - 1 / (1 + odds)).sum())

    def evaluate(self, encounter: Encounter, rating: float) -> float:
        outcome, opponent, own = encounter
        return self.k * (outcome - expected_score(rating if own is None else own, opponent))


class GroupedRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, system: GroupedElo, games: list[Game], previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        self.system = system
        self.window = system.group_hours * HOUR
        self.openings = array("d")  # two for each game
        self.title_openers: dict[tuple[int, int], int] = {}  # each title match's first game
        if isinstance(previous, GroupedRatings) and previous.setup == setup:
            self._keep_unaffected(previous)
        with collector_paused():
            while self.rated < len(games):
                self._rate_a_stretch()
                self.set_checkpoint()
        self.current = {**self.after(len(games)), **self.set_before(len(games))}

    def opening(self, index: int, player: int) -> float:
        return self.openings[2 * index + (player not in self.games[index].sides[0].players)]

    def step_at_the_time(self, index: int, player: int) -> RatingChange:
        if self._neighbour(index, player, 1) is None:
            return self.step(index)
        return self._up_to(index + 1).step(index)

    def regrouping(self, index: int, player: int) -> float:
        earlier = self._neighbour(index, player, -1)
        if earlier is None:
            return 0
        with_it, without = (self._up_to(count).step(earlier) for count in (index + 1, index))
        return with_it.after(player) - without.after(player)

    def _neighbour(self, index: int, player: int, direction: int) -> int | None:
        """The player's next or previous game, if it is near enough to share a group."""
        games = self.games
        for other in range(index + direction, len(games) if direction > 0 else -1, direction):
            if abs(games[other].played_at - games[index].played_at) > self.window:
                break
            if games[other].involves(player):
                return other
        return None

    def _up_to(self, count: int) -> Ratings:
        """The ratings as they were after the first `count` games."""
        if count == len(self.games):
            return self
        return GroupedRatings(self.setup, self.system, self.games[:count], self)

    def _keep_unaffected(self, previous: "GroupedRatings") -> None:
        """A changed game can regroup the window before it, and nothing earlier."""
        kept = shared_length(previous.games, self.games)
        changed = previous.games[kept : kept + 1] + self.games[kept : kept + 1]
        if changed:
            kept = self._first_from(min(game.played_at for game in changed) - self.window)
        self.keep(previous, kept)
        self.openings = previous.openings[: 2 * kept]
        self.title_openers = {key: i for key, i in previous.title_openers.items() if i < kept}

    def _rate_a_stretch(self) -> None:
        """Tracks of a whole long history would not fit the processor's cache."""
        kept = self.rated
        time = self.games[kept].played_at
        end = max(kept + STRETCH_GAMES, self._first_from(time + STRETCH_WINDOWS * self.window))
        # A game looks back at its own groups, at the group before them, and one window more
        # to see where that group begins.
        start = self._first_from(time - 3 * self.window)
        horizon = self._first_from(
            self.games[min(end, len(self.games)) - 1].played_at + self.window + 1
        )
        for index, (first, second) in enumerate(self._tracks(start, horizon)[: end - start], start):
            game = self.games[index]
            if index >= kept:
                self.openings.fromlist(
                    [first.opening(game.played_at), second.opening(game.played_at)]
                )
            for_first, for_second = self._encounters(index)
            if index >= kept:
                first_after = first.rating_after(for_first)
                second_after = second.rating_after(for_second)
                self.steps.fromlist(
                    [first.ratings[-1], first_after, second.ratings[-1], second_after]
                )
            else:
                first_after, second_after = self.steps[4 * index + 1], self.steps[4 * index + 3]
            first.record(for_first, first_after)
            second.record(for_second, second_after)

    def _tracks(self, start: int, end: int) -> list[tuple[Track, Track]]:
        """The two tracks of each game from `start` to `end`."""
        ratings = self.after(start)
        open_tracks: dict[int, Track] = {}
        every_track: list[Track] = []

        def extend(player: int, time: int) -> Track:
            if player not in open_tracks:
                rating = ratings.get(player, self.system.start)
                open_tracks[player] = Track(rating, self.system.k, self.window)
                every_track.append(open_tracks[player])
            open_tracks[player].times.append(time)
            return open_tracks[player]

        pairs = []
        for index, game in enumerate(self.games[start:end], start):
            if index in self.set_ratings:
                ratings.update(self.set_ratings[index])
                for player in self.set_ratings[index]:
                    open_tracks.pop(player, None)
            one, other = game.sides
            (first,), (second,) = one.players, other.players
            pairs.append((extend(first, game.played_at), extend(second, game.played_at)))
        for track in every_track:
            track.find_groups()
        return pairs

    def _encounters(self, index: int) -> tuple[Encounter, Encounter]:
        game = self.games[index]
        one, other = game.sides
        outcome = WIN if one.place < other.place else LOSS if one.place > other.place else DRAW
        if game.fixture_id and game.fixture_id.title_match:
            opener = self.title_openers.setdefault(
                (game.fixture_id.edition, game.fixture_id.stage), index
            )
            first, second = [self.opening(opener, player) for player in game.players]
            return (outcome, second, first), (1 - outcome, first, second)
        first, second = self.openings[2 * index], self.openings[2 * index + 1]
        return (outcome, second, None), (1 - outcome, first, None)

    def _first_from(self, time: int) -> int:
        return bisect_left(self.games, time, key=lambda game: game.played_at)
