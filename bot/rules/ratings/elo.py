"""Elo: a game moves a rating by K × (score − expected score)."""

from statistics import fmean
from typing import Literal

from pydantic import Field

from bot.rules.game import DRAW, LOSS, WIN, Game, Side
from bot.rules.ratings.base import ELO_SCALE, MOST_DECADES, RatingChange, expected_score
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.sequential import DuelMove, Sequential
from bot.rules.ratings.working import PlayerWorking


class Elo(Sequential):
    duels_only = False

    system: Literal["elo"]
    k: float = Field(gt=0, le=1000)

    def rate_game(self, game: Game, before: list[float]) -> list[float]:
        """A side has its players' mean rating, and plays each other side for a share of K."""
        rating = dict(zip(game.players, before, strict=True))
        means = {
            side: sum(rating[p] for p in side.players) / len(side.players) for side in game.sides
        }
        after = []
        for side, mean in means.items():
            surprise = sum(
                side.outcome_against(other) - expected_score(mean, other_mean)
                for other, other_mean in means.items()
                if other is not side
            )
            change = self.k * surprise / (len(means) - 1)
            after += [rating[player] + change for player in side.players]
        return after

    def workings(self, step: RatingChange) -> list[PlayerWorking]:
        return [] if len(step.game.players) == 2 else self.full_workings(step)

    def full_workings(self, step: RatingChange) -> list[PlayerWorking]:
        sides, found = self.side_ratings(step), []
        for side, own in sides.items():
            others = {other: rating for other, rating in sides.items() if other is not side}
            score = fmean(map(side.outcome_against, others))
            expected = fmean(self.win_chance(own, rating) for rating in others.values())
            found += [
                PlayerWorking(p, None, own.value, self.k, score, expected) for p in side.players
            ]
        return found

    def duel_move(self, results: Results) -> DuelMove:
        # As floats, since Python is slower at mixing them with whole numbers.
        k, scale, most = self.k, float(ELO_SCALE), float(MOST_DECADES)

        def move(one: Side, other: Side, first: float, second: float) -> tuple[float, float]:
            # `outcome_against` and `expected_score`, written out: calls show in a long history.
            outcome = WIN if other.place > 1 else LOSS if one.place > 1 else DRAW
            decades = (second - first) / scale
            change = k * (outcome - (1.0 / (1.0 + 10.0**decades) if decades < most else 0.0))
            return first + change, second - change

        return move
