"""Which settings predicted a history best, and whether their lead is more than chance."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from bot.rules.ratings.definitions import Results
from bot.rules.ratings.registry import RatingSystem
from bot.rules.tuning.replay import Forecasts, SeasonGames, replay
from bot.rules.tuning.settings import Settings, settings_to_try

# With fewer, a standard error is itself too unsure to go by.
LEAST_GAMES = 30
# More than the usual two, because the best of some thirty tries leads by luck as well.
CLEAR_STANDARD_ERRORS = 2.75


class Trial(NamedTuple):
    system: RatingSystem
    settings: Settings | None  # those that were set to try it; None for the league's own
    log_loss: float
    picked: float | None


class Comparison(NamedTuple):
    tried: int
    trials: list[Trial]  # each system's best, and the league's own; the best first
    is_clear: bool  # the best's lead over the league's own or, if it is that, over the next system

    @property
    def own(self) -> Trial:
        return next(trial for trial in self.trials if trial.settings is None)


def compare(
    own: RatingSystem,
    systems: Sequence[RatingSystem],
    results: Results,
    history: Sequence[SeasonGames],
) -> Comparison:
    candidates: dict[RatingSystem, Settings | None] = {own: None}
    for system in systems:
        for settings in settings_to_try(system):
            candidates.setdefault(system.model_validate(dict(system) | settings), settings)
    forecasts = {system: replay(system, results, history) for system in candidates}
    best_of: dict[str, RatingSystem] = {}
    ranked = sorted(candidates, key=lambda system: forecasts[system].log_loss)
    for system in ranked:
        best_of.setdefault(system.system, system)
    shown = [system for system in ranked if system == own or system in best_of.values()]
    best, rival = shown[0], shown[1] if shown[0] == own else own
    trials = [
        Trial(each, candidates[each], forecasts[each].log_loss, forecasts[each].picked)
        for each in shown
    ]
    return Comparison(len(candidates), trials, _is_clear(forecasts[best], forecasts[rival]))


def _is_clear(better: Forecasts, worse: Forecasts) -> bool:
    """A paired test on the games' losses."""
    leads = worse.losses - better.losses
    return bool(leads.mean() > CLEAR_STANDARD_ERRORS * leads.std(ddof=1) / sqrt(len(leads)))
