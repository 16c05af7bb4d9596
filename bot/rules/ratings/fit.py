"""The whole-event fit: every rating is found again from all the results."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal

import numpy as np
from pydantic import Field

from bot.rules.game import Game
from bot.rules.once import kept_with_subject
from bot.rules.ratings.base import (
    Course,
    Rating,
    RatingChange,
    Ratings,
    Setup,
    expected_score,
    shared_length,
)
from bot.rules.ratings.definitions import Count, Results
from bot.rules.ratings.model import RatingModel
from bot.rules.ratings.pairs import Pairs, padded
from bot.rules.ratings.solver import LOGITS_PER_POINT, Floats, head_start, solve

# Beyond this many new games, building the arrays again is quicker than appending.
MOST_APPENDED = 8
# Each point of an event's course costs a fit, so a long event is sampled.
MOST_FITTED_EXACTLY = 250
SAMPLES = 36
# Far less than a pixel of its chart. The peak, which is given as a number, is fitted exactly.
SAMPLE_TOLERANCE = 0.01
# For the same reason, predictions use a fit until the games have grown by this share.
REFIT_AFTER = 0.02


class Fit(RatingModel):
    system: Literal["fit"]
    sigma: float = Field(ge=1, le=1000)
    games_per_pair: Count
    tolerance: float = Field(default=0.00001, ge=0.000001, le=0.01)

    def rate(self, setup: Setup, games: list[Game], previous: Ratings | None) -> Ratings:
        return FittedRatings(setup, self, games, previous)

    def conflict(self, results: Results) -> str | None:
        if self.equal_within < 2 * self.tolerance:
            return (
                "rating.equal_within: must be at least twice rating.tolerance, or level players "
                "would be told apart by chance"
            )
        return None

    @property
    def pair_cap(self) -> int:
        return self.games_per_pair


class FittedRatings(Ratings):
    pairs: Pairs
    _log: list[Game]  # begins with `games`; later ratings may add to its end

    def __init__(
        self, setup: Setup, system: Fit, games: list[Game], previous: Ratings | None
    ) -> None:
        self.setup = setup
        self.system = system
        self.games = games
        # A step costs two fits, so each is worked out only when it is asked for.
        self._steps: dict[int, RatingChange] = {}
        self._latest: tuple[int, Mapping[int, float]] = (0, {})
        if isinstance(previous, FittedRatings) and previous.system == system:
            guess = self._resume(previous)
        else:
            # Another system's ratings can be too far off to start from.
            self.pairs = Pairs.of(games, system.games_per_pair)
            self._log, guess = games.copy(), self._by_seat({})
        self.offsets: Floats = self._fit(len(games), guess)  # from the starting rating, by seat
        self.current = self._by_player(self.offsets, len(self.offsets))

    def _resume(self, previous: "FittedRatings") -> Floats:
        """Takes over what still holds, and gives a guess for the fit."""
        shared = self._shared_length(previous)
        self._steps = {i: step for i, step in previous._steps.copy().items() if i < shared}
        if shared < len(previous.games) or len(self.games) - shared > MOST_APPENDED:
            self.pairs = Pairs.of(self.games, self.system.games_per_pair)
            return self._by_seat(previous.current)
        self._latest = (shared, previous.current)
        self.pairs, moved = previous.pairs, []
        for game in self.games[shared:]:
            self.pairs = self.pairs.plus(game)
            moved += [self.pairs.seats[player] for player in game.players]
        guess = padded(previous.offsets, len(self.pairs.seats))
        return head_start(self.pairs.totals, guess, self.system.sigma, moved)

    def _shared_length(self, previous: "FittedRatings") -> int:
        """Comparing whole lists is ten times as quick as slicing one, so a common log is grown."""
        self._log = previous._log
        self._log += self.games[len(self._log) :]
        if len(previous.games) <= len(self.games) and self._log == self.games:
            return len(previous.games)
        self._log = self.games.copy()
        return shared_length(previous.games, self.games)

    def after(self, count: int) -> Mapping[int, float]:
        if count == len(self.games):
            return self.current
        latest_count, ratings = self._latest
        if latest_count != count:
            offsets = self._fit(count, self._by_seat(ratings))
            ratings = self._by_player(offsets, self.pairs.seats_taken(count))
            self._latest = (count, ratings)
        return ratings

    def step(self, index: int) -> RatingChange:
        """What a game did at the time: the ratings with it against those without it."""
        if index not in self._steps:
            game, start = self.games[index], self.system.start
            before, after = self.after(index), self.after(index + 1)
            values = [each for p in game.players for each in (before.get(p, start), after[p])]
            self._steps[index] = RatingChange(game, values)
        return self._steps[index]

    def going_in(self) -> Iterator[Rating]:
        start, seats = self.system.start, self.pairs.seats
        offsets, fitted = self._by_seat({}), 0
        for index, game in enumerate(self.games):
            if index > fitted * (1 + REFIT_AFTER):
                offsets, fitted = self._fit(index, offsets), index
            for player in game.players:
                yield Rating(start + float(offsets[seats[player]]))

    def course(self, player: int) -> Course:
        own, games = self.indexes_of(player), self.games
        if not own:
            return Course([])
        indexes = list(range(own[0], len(games)))
        is_sampled = len(games) > MOST_FITTED_EXACTLY and len(indexes) > SAMPLES
        if is_sampled:
            # A rating moves most in its owner's games, so they get most of the samples.
            indexes = sorted({*_spread(own, SAMPLES * 5 // 6), *_spread(indexes, SAMPLES // 6)})
        start, seat = self.system.start, self.pairs.seats[player]
        tolerance = SAMPLE_TOLERANCE if is_sampled else None
        fits, guess = {len(games) - 1: self.offsets}, self._by_seat({})
        for index in indexes[:-1]:
            fits[index] = guess = self._fit(index + 1, guess, tolerance)
        highest = max(offsets[seat] for offsets in fits.values())
        for index in indexes[:-1] if is_sampled else ():
            if fits[index][seat] > highest - 2 * SAMPLE_TOLERANCE:
                fits[index] = self._fit(index + 1, fits[index])
        points = [(games[own[0]].played_at, start)]
        points += [(games[index].played_at, start + float(fits[index][seat])) for index in indexes]
        return Course(points, is_sampled)

    def indexes_of(self, player: int) -> list[int]:
        return self.pairs.games_of(player)

    def gains(self, indexes: range) -> dict[int, float]:
        before, after = self.after(indexes.start), self.after(indexes.stop)
        return {player: after[player] - before.get(player, self.system.start) for player in after}

    def after_own_games(self, player: int) -> float:
        own = self.indexes_of(player)
        return self.after(own[-1] + 1)[player] if own else self.of(player)

    @kept_with_subject
    def worths(self, player: int, count: int | None = None) -> dict[Game, float]:
        """What each of a player's games is worth, now or after the first `count` games.

        They add up to the player's distance from the starting rating.
        """
        ratings = self.current if count is None else self.after(count)
        games = [self.games[i] for i in self.indexes_of(player) if count is None or i < count]
        duels = {game: game.duel.seen_by(player) for game in games}
        meetings = Counter(duel.second for duel in duels.values())
        scale = self.system.sigma**2 * LOGITS_PER_POINT
        worths = {}
        for game, (_, opponent, outcome, _) in duels.items():
            weight = min(1, self.system.games_per_pair / meetings[opponent])
            expected = expected_score(ratings[player], ratings[opponent])
            worths[game] = scale * weight * (outcome - expected)
        return worths

    def _fit(self, count: int, guess: Floats, tolerance: float | None = None) -> Floats:
        totals = self.pairs.totals_of_first(count)
        return solve(totals, guess, self.system.sigma, tolerance or self.system.tolerance)

    def _by_seat(self, ratings: Mapping[int, float]) -> Floats:
        start = self.system.start
        return np.array([ratings.get(player, start) - start for player in self.pairs.seats])

    def _by_player(self, offsets: Floats, seated: int) -> dict[int, float]:
        ratings = (offsets[:seated] + self.system.start).tolist()
        return dict(zip(self.pairs.seats, ratings, strict=False))


def _spread(items: list[int], count: int) -> list[int]:
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]
