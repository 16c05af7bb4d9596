"""Each rating system's own words. It is the only part of the views that tells systems apart."""

from typing import Any

from bot.rules.ratings.registry import RatingSystem
from bot.views.ratings.systems.banded import BandedWording
from bot.views.ratings.systems.base import Wording
from bot.views.ratings.systems.elo import EloWording, GroupedWording
from bot.views.ratings.systems.fit import FitWording
from bot.views.ratings.systems.glicko import GlickoWording

WORDINGS: dict[str, type[Wording[Any]]] = {
    "elo": EloWording,
    "glicko": GlickoWording,
    "grouped": GroupedWording,
    "banded": BandedWording,
    "fit": FitWording,
}


def wording(system: RatingSystem) -> Wording[Any]:
    return WORDINGS[system.system](system)
