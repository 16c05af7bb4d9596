"""The answer of /league tune."""

from typing import assert_never

from discord import ButtonStyle

from bot.league.rulebook.tuning import Tuning
from bot.queries.base import LeagueInfo
from bot.rules.ratings.banded import Banded
from bot.rules.ratings.elo import Elo
from bot.rules.ratings.fit import Fit
from bot.rules.ratings.glicko import Glicko
from bot.rules.ratings.grouped import GroupedElo
from bot.rules.ratings.registry import RatingSystem
from bot.rules.tuning.comparison import LEAST_GAMES, Comparison, Trial
from bot.rules.tuning.replay import COIN_LOSS
from bot.views import text
from bot.views.message import Button, Message, add_field, embed
from bot.views.text import trimmed


def tuning_message(info: LeagueInfo, tuning: Tuning) -> Message:
    league, comparison = info.league, tuning.comparison
    if comparison is None:
        return Message(
            f"Too few games to tell. **{text.escape(league.name)}** has "
            f"{text.count(tuning.games, 'game')} to replay. I need {LEAST_GAMES}, and it often "
            "takes a few hundred to tell two systems apart."
        )
    which = "all" if tuning.games == tuning.all_games else "the latest"
    method = (
        f"I replayed {which} {tuning.games:,} games with {comparison.tried} settings, and "
        "predicted each game from those before it."
    )
    footer = (
        "Log loss measures how good the win chances were: being sure and wrong costs most. "
        f"Lower is better, and tossing a coin scores {COIN_LOSS:.3f}."
    )
    title = f"The best ratings for {text.escape(league.name)}"
    made = embed(title, [_verdict(comparison), "", method], footer)
    add_field(made, "Each system at its best", map(_line, comparison.trials))
    if tuning.draft is None:
        return Message(embed=made)
    use = Button("Preview and apply", league.id, "use-tuning", (tuning.draft,), ButtonStyle.primary)
    return Message(embed=made, buttons=[[use]])


def _verdict(comparison: Comparison) -> str:
    best = comparison.trials[0]
    name = _name(best.system)
    if best is comparison.own:
        doubt = "" if comparison.is_clear else ", though with too few games to tell it from chance"
        return f"**Keep your settings.** They have the best log loss{doubt}."
    if comparison.is_clear:
        return (
            f"**{name} predicts your games best.** Its log loss is lower than that of your "
            "settings, by more than chance would explain."
        )
    return (
        f"**Too few games to tell.** {name} has the best log loss, but its lead over your "
        "settings could be chance. Keep them for now."
    )


def _line(trial: Trial) -> str:
    own = " (yours now)" if trial.settings is None else ""
    picked = "No game had a winner"
    if trial.picked is not None:
        picked = f"Picked the winner {text.rounded(100 * trial.picked, 1)}% of the time"
    return f"**{_name(trial.system)}**{own}\n{picked} · log loss {trial.log_loss:.4f}"


def _name(system: RatingSystem) -> str:
    """With the settings that tuning varies."""
    match system:
        case Elo():
            return f"Elo with K {trimmed(system.k)}"
        case GroupedElo():
            return f"Grouped Elo with K {trimmed(system.k)}"
        case Glicko():
            deviation, drift = trimmed(system.deviation), trimmed(system.drift)
            return f"Glicko with deviation {deviation} and drift {drift}"
        case Fit():
            return f"The fit with sigma {trimmed(system.sigma)}"
        case Banded():
            return f"The banded exchange at {trimmed(system.bands[0].favourite_wins)} an even match"
    assert_never(system)
