"""Elo in which a player's games within a day of each other are rated from the same rating."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from bot.rules.collector import collector_paused
from bot.rules.game import HOUR, Game
from bot.rules.ratings.base import (
    ELO_SCALE,
    MOST_DECADES,
    Rating,
    RatingChange,
    Ratings,
    Setup,
    expected_score,
    shared_length,
)
from bot.rules.ratings.model import Settable
from bot.rules.ratings.pairs import duel_columns
from bot.rules.ratings.steps import CHECKPOINT_GAMES_BACK, Checkpoint, SteppedRatings
from bot.rules.ratings.working import PlayerWorking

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
    """A run of one player's games, each within a window of the one before."""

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

    def __init__(self, time: int, k: float, window: int) -> None:
        self.k = k
        self.window = window
        self.times = [time]  # all of them, in advance: a group reaches into the future
        self.ratings: list[float] = []  # before each game that has begun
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

    def begin_game(self, rating: float) -> float:
        """Takes the rating before the next game, and gives the opening rating for it."""
        time = self.times[len(self.ratings)]
        self.ratings.append(rating)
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
            total = sum([evaluate(self.k, encounter, rating) for rating in evaluated_at])
        return self.ratings[-1] + total / len(evaluated_at)

    def end(self, group: int) -> float:
        if group not in self.ends:
            start = self.ratings[self.firsts[group]]
            games = slice(self.firsts[group], self.lasts[group] + 1)
            if games.stop - games.start >= MANY:
                outcomes, opponents, own = self.columns()[games].T
                total = self.total(outcomes, opponents - np.where(np.isnan(own), start, own))
            else:
                total = sum([evaluate(self.k, each, start) for each in self.encounters[games]])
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


def evaluate(k: float, encounter: Encounter, rating: float) -> float:
    """What a game is worth to a player who has this rating."""
    outcome, opponent, own = encounter
    return k * (outcome - expected_score(rating if own is None else own, opponent))


def _rating_after(k: float, encounter: Encounter, rating: float, track: Track | None) -> float:
    return track.rating_after(encounter) if track else rating + evaluate(k, encounter, rating)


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
        last = self.after(self.rated) if self.rated == len(games) else {}
        with collector_paused():
            while self.rated < len(games):
                last = self._rate_a_stretch()
        self.current = {**last, **self.set_before(len(games))}

    def opening(self, index: int, player: int) -> float:
        return self.openings[2 * index + (player not in self.games[index].sides[0].players)]

    def going_in(self) -> Iterator[Rating]:
        """The opening ratings, since a step depends on the later games of its groups."""
        return map(Rating, self.openings)

    def workings(self, index: int) -> list[PlayerWorking]:
        """A change that is a mean over overlapping groups is no one sum, and is left out."""
        step, found = self.step(index), []
        for player in step.game.players:
            _, opponent, outcome, _ = step.game.duel.seen_by(player)
            own = self.opening(index, player)
            expected = expected_score(own, self.opening(index, opponent))
            working = PlayerWorking(player, None, own, self.system.k, outcome, expected)
            if abs(working.change - step.change(player)) < 1e-6:
                found.append(working)
        return found

    def step_at_the_time(self, index: int, player: int) -> RatingChange:
        if self._neighbour(index, player, 1) is None:
            return self.step(index)
        return self._up_to(index + 1).step(index)

    def regroupings(self, index: int) -> dict[int, float]:
        neighbours = {p: self._neighbour(index, p, -1) for p in self.games[index].players}
        earlier = {p: other for p, other in neighbours.items() if other is not None}
        if not earlier:
            return {}
        with_it = self._up_to(index + 1)
        without = with_it._up_to(index)  # it has a checkpoint nearby, which saves a replay
        return {p: with_it.step(i).after(p) - without.step(i).after(p) for p, i in earlier.items()}

    def _neighbour(self, index: int, player: int, direction: int) -> int | None:
        """The player's next or previous game, if it is near enough to share a group."""
        games = self.games
        for other in range(index + direction, len(games) if direction > 0 else -1, direction):
            if abs(games[other].played_at - games[index].played_at) > self.window:
                break
            if games[other].involves(player):
                return other
        return None

    def _up_to(self, count: int) -> "GroupedRatings":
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

    def _rate_a_stretch(self) -> dict[int, float]:
        """Gives the ratings after it. A whole history's tracks would not fit the CPU's cache."""
        kept = self.rated
        time = self.games[kept].played_at
        end = max(kept + STRETCH_GAMES, self._first_from(time + STRETCH_WINDOWS * self.window))
        # A game looks back at its own groups, at the group before them, and one window more
        # to see where that group begins.
        start = self._first_from(time - 3 * self.window)
        end = min(end, len(self.games))
        last_time = self.games[end - 1].played_at
        horizon = self._first_from(last_time + self.window + 1)
        # The next stretch, or the next result, starts no further back than this.
        checkpoint = min(end - CHECKPOINT_GAMES_BACK, self._first_from(last_time - 4 * self.window))
        # Read once and packed: with many players, reaching a side misses the processor's cache.
        listed, outcomes = duel_columns(self.games[start:horizon])
        players = np.array(listed)
        tracks, ratings = self._tracks(start, players), self.after(start)
        k, unrated, steps = self.system.k, self.system.start, self.steps
        columns = players[::2].tolist(), players[1::2].tolist(), outcomes.tolist()
        rows = zip(range(start, end), self.games[start:end], *columns, strict=False)
        for index, game, one, other, outcome in rows:
            if index == checkpoint:
                self._checkpoint = Checkpoint(index, ratings.copy())
            if index in self.adjustments:
                ratings.update(self.set_before(index))
            first, second = ratings.get(one, unrated), ratings.get(other, unrated)
            first_track, second_track = tracks.get(2 * index), tracks.get(2 * index + 1)
            first_opening = first_track.begin_game(first) if first_track else first
            second_opening = second_track.begin_game(second) if second_track else second
            if index < kept:
                first_opening, second_opening = self.openings[2 * index : 2 * index + 2]
            else:
                self.openings.fromlist([first_opening, second_opening])
            for_first: Encounter = outcome, second_opening, None
            for_second: Encounter = 1 - outcome, first_opening, None
            if game.fixture_id and game.fixture_id.title_match:
                opener = self.title_openers.setdefault(game.fixture_id[:2], index)
                own, opponent = self.opening(opener, one), self.opening(opener, other)
                for_first, for_second = (outcome, opponent, own), (1 - outcome, own, opponent)

            if index < kept:
                first_after, second_after = steps[4 * index + 1], steps[4 * index + 3]
            else:
                first_after = _rating_after(k, for_first, first, first_track)
                second_after = _rating_after(k, for_second, second, second_track)
                steps.fromlist([first, first_after, second, second_after])
            ratings[one], ratings[other] = first_after, second_after
            if first_track:
                first_track.encounters.append(for_first)
            if second_track:
                second_track.encounters.append(for_second)
        return ratings

    def _tracks(self, start: int, players: NDArray[np.intp]) -> dict[int, Track]:
        """The tracks of the `players` of the games from `start` on, numbered like `openings`.

        A game with no other of the player's near it is a group of its own, and needs no track.
        """
        game_times = [game.played_at for game in self.games[start : start + len(players) // 2]]
        order = players.argsort(kind="stable")  # by player, then by time
        times, numbers = np.repeat(game_times, 2)[order], order + 2 * start
        is_near = (np.diff(players[order]) == 0) & (np.diff(times) <= self.window)
        set_at: dict[int, list[int]] = {}
        for index in self.adjustments:
            for player in self.set_before(index):
                set_at.setdefault(player, []).append(index)

        tracks: dict[int, Track] = {}
        columns = players[order][1:], numbers[:-1], numbers[1:]
        for player, earlier, later in zip(*(c[is_near].tolist() for c in columns), strict=True):
            if player in set_at and any(earlier < 2 * index <= later for index in set_at[player]):
                continue  # a rating that was set begins a new track
            if earlier not in tracks:
                first_time = game_times[earlier // 2 - start]
                tracks[earlier] = Track(first_time, self.system.k, self.window)
            tracks[later] = tracks[earlier]
            tracks[later].times.append(game_times[later // 2 - start])
        for track in set(tracks.values()):
            track.find_groups()
        return tracks

    def _first_from(self, time: int) -> int:
        return bisect_left(self.games, time, key=lambda game: game.played_at)
