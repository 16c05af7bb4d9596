"""What a finish pays."""

from fractions import Fraction

from bot.rules.competitions.amounts import ZERO
from bot.rules.game import DRAW, LOSS, WIN
from bot.rules.scoring.definitions import Scoring
from bot.rules.scoring.tally import Finish, outcome_of


def pay(scoring: Scoring, finish: Finish) -> Fraction:
    """Sides that share a place each get the mean of the places that they cover."""
    place, level, dnf = finish
    if dnf:
        return ZERO
    if scoring.places:
        return sum(scoring.places[place - 1 : place - 1 + level], ZERO) / level
    return {WIN: scoring.win, DRAW: scoring.draw, LOSS: scoring.loss}[outcome_of(finish)]
