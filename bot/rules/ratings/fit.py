"""The whole-event fit: every rating is found again from all the results."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice, repeat
from typing import Literal

import numpy as np
from pydantic import Field

from bot.rules.game import Game
from bot.rules.ratings.base import (
    Course,
    RatingChange,
    Ratings,
    Setup,
    expected_score,
    shared_length,
)
from bot.rules.ratings.definitions import Count, Results
from bot.rules.ratings.model import RatingModel
from bot.rules.ratings.pairs import Pairs
from bot.rules.ratings.solver import LOGITS_PER_POINT, solve

# Beyond this many new games, building the arrays again is quicker than appending.
MOST_APPENDED = 8
# Each point of an event's course costs a fit, so a long event is sampled.
MOST_FITTED_EXACTLY = 250
SAMPLES = 36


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
            self._resume(previous)
            guess = previous.current
        else:
            # Another system's ratings can be too far off to start from.
            self.pairs, guess = Pairs.of(games, system.games_per_pair), {}
        self.current = self._fit(len(games), guess)

    def _resume(self, previous: "FittedRatings") -> None:
        shared = shared_length(previous.games, self.games)
        self._steps = {i: step for i, step in previous._steps.copy().items() if i < shared}
        if shared == len(previous.games) and len(self.games) - shared <= MOST_APPENDED:
            self._latest = (shared, previous.current)
            self.pairs = previous.pairs
            for game in self.games[shared:]:
                self.pairs = self.pairs.plus(game)
        else:
            self.pairs = Pairs.of(self.games, self.system.games_per_pair)

    def after(self, count: int) -> Mapping[int, float]:
        if count == len(self.games):
            return self.current
        latest_count, ratings = self._latest
        if latest_count != count:
            ratings = self._fit(count, ratings)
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

    def course(self, player: int) -> Course:
        own, games = self.indexes_of(player), self.games
        if not own:
            return Course([])
        indexes = list(range(own[0], len(games)))
        is_sampled = len(games) > MOST_FITTED_EXACTLY and len(indexes) > SAMPLES
        if is_sampled:
            # A rating moves most in its owner's games, so they get most of the samples.
            indexes = sorted({*_spread(own, SAMPLES * 5 // 6), *_spread(indexes, SAMPLES // 6)})
        points = [(games[i].played_at, self.after(i + 1)[player]) for i in indexes]
        return Course([(points[0][0], self.system.start), *points], is_sampled)

    def gains(self, indexes: range) -> dict[int, float]:
        before, after = self.after(indexes.start), self.after(indexes.stop)
        return {player: after[player] - before.get(player, self.system.start) for player in after}

    def after_own_games(self, player: int) -> float:
        own = self.indexes_of(player)
        return self.after(own[-1] + 1)[player] if own else self.of(player)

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

    def _fit(self, count: int, guess: Mapping[int, float]) -> dict[int, float]:
        system, seats = self.system, self.pairs.seats
        offsets = np.fromiter(map(guess.get, seats, repeat(system.start)), float) - system.start
        totals = self.pairs.totals_of_first(count)
        ratings = solve(totals, offsets, system.sigma, system.tolerance) + system.start
        seated = len(seats) if count == len(self.games) else self.pairs.seats_taken(count)
        return dict(islice(zip(seats, ratings.tolist(), strict=True), seated))


def _spread(items: list[int], count: int) -> list[int]:
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]
