"""Elo: a game moves a rating by K × (score − expected score)."""

from typing import Literal

from pydantic import Field

from bot.rules.game import DRAW, LOSS, WIN, Side
from bot.rules.ratings.base import ELO_SCALE, MOST_DECADES
from bot.rules.ratings.definitions import Results
from bot.rules.ratings.sequential import DuelMove, Sequential


class Elo(Sequential):
    system: Literal["elo"]
    k: float = Field(gt=0, le=1000)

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
