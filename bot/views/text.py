"""Words and numbers as they are shown. Users' text always goes through `escape`."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from bot.league.results.wording import MOST_NAMES, in_words
from bot.league.results.wording import listed as listed
from bot.queries.base import LeagueInfo
from bot.rules.competitions.amounts import format_points
from bot.rules.game import Game, Score, Side
from bot.rules.numbers import round_half_up
from bot.rules.records import Record
from bot.rules.scores import write_score

# Markdown anywhere; a list or heading at the start of a line; links and :emoji: codes.
_SPECIAL = re.compile(r"[\\*_~|`<>\[\]]|^[#+-]|(?<=^\d)\.(?= )|:(?=//|[\w+-]+:)", re.MULTILINE)

_LINK = re.compile(r"(?<!\S)(https?://[\w./?=&%#:+~,-]+)(?!\S)", re.ASCII)

_LEFT_TO_RIGHT_MARK = "\u200e"

NAME_WIDTH = 40
_WIDTH_IN_A_CROWD = 24


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", unicodedata.normalize("NFC", text))


def escape_refusal(words: str) -> str:
    """Escapes a refusal, which may quote a user, but keeps its timestamps working."""
    parts = re.split(r"(<t:-?\d{1,10}:[fFR]>)", words)
    return "".join(part if index % 2 else escape(part) for index, part in enumerate(parts))


def clip(text: str, limit: int) -> str:
    """Shortens text to a limit in UTF-16 units, which is Discord's strictest way to count."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


@lru_cache(maxsize=1024)  # each result has the latest cards worded again, with the same names
def one_line(text: str, limit: int) -> str:
    """A user's text, shortened and escaped, on one line."""
    shown = escape(clip(" ".join(text.split()), limit))
    # Without the mark, an Arabic or Hebrew name would swap places with the numbers after it.
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in shown)
    return shown + _LEFT_TO_RIGHT_MARK * is_right_to_left


def note(text: str, limit: int = 300) -> str:
    """As `one_line`, but a web address stays a link, shown in full and with no preview."""
    parts = _LINK.split(clip(" ".join(text.split()), limit))
    return "".join(f"<{part}>" if index % 2 else escape(part) for index, part in enumerate(parts))


def advice(text: str, limit: int) -> str:
    """As `one_line`, but links to channels and roles keep working."""
    return re.sub(r"\\<((?:#|@&)\d{1,20})\\>", r"<\1>", one_line(text, limit))


def aside(line: str) -> str:
    """A line in italics. Not "-# " subtext, which the demo's page shows as typed in an embed."""
    return f"_{line.strip()}_"


def name(info: LeagueInfo, player: int, width: int = NAME_WIDTH) -> str:
    return one_line(info.name(player), width)


def bold(info: LeagueInfo, player: int, width: int = NAME_WIDTH) -> str:
    return f"**{name(info, player, width)}**"


def names(info: LeagueInfo, players: list[int], most: int = 4) -> str:
    shown = [bold(info, player) for player in players[:most]]
    return listed(shown + ([f"{len(players) - most} more"] if len(players) > most else []))


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def competitor(info: LeagueInfo) -> str:
    return "team" if info.rules.has_teams else "player"


def points(amount: Fraction) -> str:
    return f"{format_points(amount)} {'pt' if amount == 1 else 'pts'}"


def rounded(value: float | Decimal, decimals: int = 0) -> str:
    return f"{round_half_up(value, decimals) + 0:f}".replace("-", "−")


def rating(value: float, decimals: int, is_provisional: bool) -> str:
    return rounded(value, decimals) + "?" * is_provisional


def signed(value: float | Decimal, decimals: int = 0) -> str:
    shown = round_half_up(value, decimals)
    return f"{'+' if shown > 0 else '−' if shown < 0 else '±'}{abs(shown):f}"


def trimmed(value: float | Decimal, decimals: int = 4) -> str:
    """With no trailing zeros: 0.9, 78.75, 90."""
    return f"{round_half_up(value, decimals).normalize():f}".replace("-", "−")


def percent(share: float) -> str:
    shown = rounded(round(share * 100, 6))
    return f"~{shown}%" if shown in ("0", "100") else f"{shown}%"


def moved(
    before: float, after: float, decimals: int, provisional: tuple[bool, bool] = (False, False)
) -> str:
    """Like "+15, 1216 to 1231". The change is that of the figures shown, so that it adds up."""
    change = round_half_up(after, decimals) - round_half_up(before, decimals)
    old, new = rating(before, decimals, provisional[0]), rating(after, decimals, provisional[1])
    return f"{signed(change, decimals)}, {old} to {new}"


def adding_up(amounts: list[float], total: Decimal, decimals: int) -> list[Decimal]:
    """Rounds the parts of a total so that, as shown, they add up to it."""
    shown, unit = [round_half_up(each, decimals) for each in amounts], Decimal(1).scaleb(-decimals)
    missing = int((total - sum(shown)) / unit)
    sign = 1 if missing > 0 else -1
    nearest = sorted(range(len(shown)), key=lambda i: sign * (float(shown[i]) - amounts[i]))
    for index in nearest[: abs(missing)]:
        shown[index] += sign * unit
    return shown


def wins_draws_losses(record: Record, with_draws: bool = True) -> str:
    middle = f"-{record.draws}" if with_draws or record.draws else ""
    return f"{record.wins}{middle}-{record.losses}"


def record_in_words(record: Record) -> str:
    draws = f", {record.draws} drawn" if record.draws else ""
    return f"{record.wins} won{draws}, {record.losses} lost"


def score(points: Score | None) -> str:
    return f"{points[0]:.13g}-{points[1]:.13g}" if points else ""


def side_scores(own: Side, other: Side) -> str:
    return write_score(own, other)


def side(info: LeagueInfo, of: Side, width: int = NAME_WIDTH) -> str:
    return listed(bold(info, player, width) for player in of.players)


def sentence(info: LeagueInfo, game: Game, width: int = NAME_WIDTH, most: int = MOST_NAMES) -> str:
    """Like "**Ann** beat **Bo** 3-1". A large game is cut to `most` names, and short ones."""
    width = width if len(game.players) == 2 else min(width, _WIDTH_IN_A_CROWD)
    return in_words(game.sides, lambda player: bold(info, player, width), most)


def with_pointer(note: str, what: str, leagues: list[str]) -> str:
    """Adds a line naming the channel's other leagues that have something waiting."""
    if not leagues:
        return note
    return f"{note}\n{what} in {listed(map(escape, leagues))}: add the league option.".strip()
