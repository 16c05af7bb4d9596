"""A season under Glicko. The names of the sums are Glickman's."""

from array import array
from collections.abc import Iterator
from math import exp, log, pi, sqrt
from typing import TYPE_CHECKING

from bot.rules.game import BEGINNING, DAY, Game
from bot.rules.ratings import steps
from bot.rules.ratings.base import ELO_SCALE, Rating, RatingChange, Ratings, Setup, shared_length
from bot.rules.ratings.steps import Checkpoint, SteppedRatings

if TYPE_CHECKING:
    from bot.rules.ratings.glicko import Glicko

Q = log(10) / ELO_SCALE
DAMPING = 3 * Q**2 / pi**2  # g = 1 / √(1 + DAMPING × variance)
YEAR = 365 * DAY
MOST_EXPONENT = 700.0  # beyond this `exp` overflows

# A `Rating` without its value: deviation, as of when, games. Plain tuples are quicker to make.
Certainty = tuple[float, int | None, int]


class GlickoRatings(SteppedRatings):
    def __init__(
        self, setup: Setup, system: "Glicko", games: list[Game], previous: Ratings | None
    ) -> None:
        super().__init__(setup, games)
        self.system = system
        self._deviations = array("d")  # laid out as `steps` is
        self._played = array("i")  # each player's games before each step
        self._new: Certainty = system.deviation, None, 0
        self._at_checkpoint: dict[int, Certainty] = {
            player: (each.deviation or system.deviation, each.as_of, each.games)
            for player, each in setup.carried.items()
        }
        self.current: dict[int, float] = self.after(0)
        self._certainties = dict(self._at_checkpoint)
        if isinstance(previous, GlickoRatings) and previous.setup == setup:
            self._resume(previous, shared_length(previous.games, games))
        if (mark := len(games) - steps.CHECKPOINT_GAMES_BACK) > self.rated:
            self._rate_up_to(mark)
            self._checkpoint = Checkpoint(mark, dict(self.current))
            self._at_checkpoint = dict(self._certainties)
        self._rate_up_to(len(games))
        self.current.update(self.set_before(len(games)))
        self._set_deviations(self._certainties, len(games))

    def rating(self, player: int) -> Rating:
        return Rating(self.of(player), *self._certainties.get(player, self._new))

    def step(self, index: int) -> RatingChange:
        start, end = self._offset(index), self._offset(index + 1)
        deviations, played = self._deviations[start:end], self._played[start // 2 : end // 2]
        return RatingChange(self.games[index], self.steps[start:end], deviations, played)

    def going_in(self) -> Iterator[Rating]:
        return map(Rating, self.steps[::2], self._deviations[::2])

    def _resume(self, previous: "GlickoRatings", count: int) -> None:
        end = previous._offset(count)
        self._deviations, self._played = previous._deviations[:end], previous._played[: end // 2]
        if previous._checkpoint.games <= count:
            self._at_checkpoint = previous._at_checkpoint
        self.keep(previous, count)
        if count == len(previous.games) and count not in previous.adjustments:
            # The usual case, a new game at the end, needs no replay from the checkpoint.
            self.current, self._certainties = dict(previous.current), dict(previous._certainties)
        else:
            self.current, self._certainties = self.after(count), self._certainties_after(count)

    def move_checkpoint(self, count: int) -> None:
        self._at_checkpoint = self._certainties_after(count)
        super().move_checkpoint(count)

    def _certainties_after(self, count: int) -> dict[int, Certainty]:
        """Read from the steps since the checkpoint, which is at `count` or before it."""
        found, start = dict(self._at_checkpoint), self._checkpoint.games
        deviations, played, at = self._deviations, self._played, self._offset(start) // 2
        for index, games in self.runs(start, count):
            self._set_deviations(found, index)
            for game in games:
                for player in game.players:
                    found[player] = deviations[2 * at + 1], game.played_at, played[at] + 1
                    at += 1
        return found

    def _set_deviations(self, certainties: dict[int, Certainty], index: int) -> None:
        """Applies the deviations that organizers set just before this game."""
        for each in self.adjustments.get(index, ()):
            if each.deviation is not None:
                as_of = None if each.moment[0] == BEGINNING[0] else each.moment[0]
                played = certainties.get(each.player, self._new)[2]
                certainties[each.player] = each.deviation, as_of, played

    def _rate_up_to(self, count: int) -> None:
        for index, games in self.runs(self.rated, count):
            self.current.update(self.set_before(index))
            self._set_deviations(self._certainties, index)
            self._rate(games)

    def _rate(self, games: Iterator[Game]) -> None:
        """The loop that a long history spends its time in, so it calls as little as it can."""
        ratings, certainties, new = self.current, self._certainties, self._new
        start, most = self.system.start, self.system.deviation**2
        growth = self.system.drift**2 / YEAR
        for game in games:
            time, sides, lineups = game.played_at, game.sides, []
            for side in sides:
                members, rating_sum, variance_sum = [], 0.0, 0.0
                for player in side.players:
                    rating = ratings.get(player, start)
                    deviation, as_of, played = certainties.get(player, new)
                    variance = deviation * deviation
                    if as_of is not None and time > as_of:
                        variance += growth * (time - as_of)
                    if variance > most:
                        variance = most
                    members.append((player, rating, variance, played))
                    rating_sum += rating
                    variance_sum += variance
                size = len(members)
                side_variance = variance_sum / (size * size)
                qg = Q / sqrt(1.0 + DAMPING * side_variance)
                lineups.append((members, side.place, rating_sum / size, side_variance, qg))

            values, deviations, counts = [], [], []
            weight = 2.0 / len(sides)
            for members, place, mean, side_variance, _ in lineups:
                surprise = information = 0.0  # G and H, before the weight
                for others, other_place, other_mean, _, qg in lineups:
                    if others is not members:
                        exponent = qg * (other_mean - mean)
                        expected = 1.0 / (1.0 + exp(exponent)) if exponent < MOST_EXPONENT else 0.0
                        score = 1.0 if place < other_place else 0.0 if place > other_place else 0.5
                        surprise += qg * (score - expected)
                        information += qg * qg * expected * (1.0 - expected)
                size = len(members)
                scale = weight / (size * (1.0 + side_variance * weight * information))
                gain, shrink = surprise * scale, information * scale / size
                for player, rating, variance, played in members:
                    ratings[player] = after = rating + variance * gain
                    deviation = sqrt(variance - variance * variance * shrink)
                    certainties[player] = deviation, time, played + 1
                    values += [rating, after]
                    deviations += [sqrt(variance), deviation]
                    counts.append(played)
            self.add_step(values)
            self._deviations.fromlist(deviations)
            self._played.fromlist(counts)
