"""The whole-event fit: every rating is found again from all the results."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice, repeat

import numpy as np

from bot.rules.game import Game
from bot.rules.ratings.base import RatingChange, Ratings, Setup, expected_score, shared_length
from bot.rules.ratings.definitions import Fit
from bot.rules.ratings.pairs import Pairs
from bot.rules.ratings.solver import LOGITS_PER_POINT, solve

# Beyond this many new games, building the arrays again is quicker than appending.
MOST_APPENDED = 8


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
            self._steps[index] = RatingChange(
                game,
                before.get(game.first, start),
                after[game.first],
                before.get(game.second, start),
                after[game.second],
            )
        return self._steps[index]

    def worths(self, player: int, count: int | None = None) -> dict[Game, float]:
        """What each of a player's games is worth, now or after the first `count` games.

        They add up to the player's distance from the starting rating.
        """
        ratings = self.current if count is None else self.after(count)
        games = [game for game in self.games[:count] if game.involves(player)]
        meetings = Counter(game.opponent_of(player) for game in games)
        scale = self.system.sigma**2 * LOGITS_PER_POINT
        worths = {}
        for game in games:
            opponent = game.opponent_of(player)
            weight = min(1, self.system.games_per_pair / meetings[opponent])
            expected = expected_score(ratings[player], ratings[opponent])
            worths[game] = scale * weight * (game.outcome_for(player) - expected)
        return worths

    def _fit(self, count: int, guess: Mapping[int, float]) -> dict[int, float]:
        system, seats = self.system, self.pairs.seats
        offsets = np.fromiter(map(guess.get, seats, repeat(system.start)), float) - system.start
        totals = self.pairs.totals_of_first(count)
        ratings = solve(totals, offsets, system.sigma, system.tolerance) + system.start
        seated = len(seats) if count == len(self.games) else self.pairs.seats_taken(count)
        return dict(islice(zip(seats, ratings.tolist(), strict=True), seated))
