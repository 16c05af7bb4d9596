"""The settings that are tried for each rating system."""

from itertools import product
from typing import Any, assert_never

from bot.rules.ratings.banded import Banded
from bot.rules.ratings.elo import Elo
from bot.rules.ratings.fit import Fit
from bot.rules.ratings.glicko import Glicko
from bot.rules.ratings.grouped import GroupedElo
from bot.rules.ratings.registry import RatingSystem

Settings = dict[str, Any]  # keys of `[rating]`, as a rules file has them


def settings_to_try(system: RatingSystem) -> list[Settings]:
    match system:
        case Elo():
            return [{"k": k} for k in (8, 16, 24, 32, 48, 64, 96)]
        case GroupedElo():
            return [{"k": k} for k in (16, 24, 40, 64)]
        case Glicko():
            pairs = product((100, 200, 350, 500), (30, 100, 200))
            return [{"deviation": deviation, "drift": drift} for deviation, drift in pairs]
        case Fit():
            return [{"sigma": sigma} for sigma in (50, 79, 130, 200, 350)]
        case Banded():
            return [{"bands": _scaled_bands(system, factor)} for factor in (0.5, 1, 2)]
    assert_never(system)


def _scaled_bands(system: Banded, factor: float) -> list[Settings]:
    """The same bands, with more or fewer points changing hands."""
    return [
        band.model_dump(exclude_none=True)
        | {
            "favourite_wins": min(round(float(band.favourite_wins) * factor, 6), 1000),
            "underdog_wins": min(round(float(band.underdog_wins) * factor, 6), 1000),
        }
        for band in system.bands
    ]
