"""How tiebreaks are headed, written and explained in standings."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.competitions.amounts import format_points
from bot.rules.competitions.tiebreaks import Lead
from bot.views import text


class Wording(NamedTuple):
    heading: str
    name: str
    meaning: str
    is_share: bool = False


TIEBREAKS = {
    "omw": Wording(
        "OMW",
        "opponents' match-win",
        "the mean share of match points that their opponents won, each at least 33.3%",
        True,
    ),
    "gw": Wording("GW", "game-win", "their share of games won, at least 33.3%", True),
    "ogw": Wording("OGW", "opponents' game-win", "the mean of their opponents' GW", True),
    "buchholz": Wording("Buch", "Buchholz", "the sum of their opponents' points"),
    "buchholz_cut1": Wording(
        "Cut1", "Buchholz cut 1", "their opponents' points, less a missed round or else the lowest"
    ),
    "sonneborn_berger": Wording(
        "SB", "Sonneborn-Berger", "the points of those they beat, plus half of those they drew with"
    ),
    "head_to_head": Wording(
        "H2H", "head-to-head", "wins less losses among those who are still level"
    ),
    "wins": Wording("Wins", "wins", ""),
    "score_difference": Wording("Diff", "score difference", "scored less conceded"),
    "score_for": Wording("For", "score for", "all that they scored"),
}


def figure(key: str, value: float | Fraction, decimals: int = 1) -> str:
    """A share is in percent, without the sign."""
    if TIEBREAKS[key].is_share:
        return text.rounded(float(value * 100), decimals)
    if isinstance(value, float):
        return text.trimmed(value, 6)
    return format_points(Fraction(value))


def value_in_words(key: str, value: float | Fraction, decimals: int = 1) -> str:
    return figure(key, value, decimals) + "%" * TIEBREAKS[key].is_share


def lead_in_words(lead: Lead, is_short: bool = False) -> str:
    """Like "on game-win, 62.5% to 55.6%", with as many decimals as it takes to see the gap."""
    key, own, following = lead
    if key == "seed":
        return f"on seed, {abs(own)} to {abs(following)}"
    decimals = next((n for n in range(1, 6) if figure(key, own, n) != figure(key, following, n)), 6)
    name = TIEBREAKS[key].heading if is_short else TIEBREAKS[key].name
    first, second = (value_in_words(key, each, decimals) for each in (own, following))
    return f"on {name}, {first} to {second}"


def explained(keys: list[str]) -> list[str]:
    """One line for each tiebreak, in order."""
    lines = [
        f"**{heading}**" + (f", {name}: {meaning}" if meaning else "")
        for heading, name, meaning, _ in map(TIEBREAKS.__getitem__, keys)
    ]
    return [*lines, "Then the seed."]
