"""The lines of a card that list a game of many players, within the room that they have."""

from collections.abc import Container

from bot.queries.base import LeagueInfo
from bot.rules.game import Game, Side
from bot.views import text
from bot.views.competitions.wording import ordinal

TICK, CROSS = "✅", "❌"


def length(words: str) -> int:
    """In UTF-16 units, as `text.clip` counts."""
    return len(words.encode("utf-16-le", "replace")) // 2


def fitting(lines: list[str], room: int) -> list[str]:
    """As many whole lines as fit, and a last one that counts the rest."""
    if length("\n".join(lines)) <= room:
        return lines
    kept, room = [], room - 20
    for line in lines:
        if (room := room - length(line) - 1) < 0:
            break
        kept.append(line)
    return [*kept, f"… and {len(lines) - len(kept)} more"]


def places(
    info: LeagueInfo, game: Game, agreed: Container[int], objecting: Container[int], room: int
) -> list[str]:
    """A line for each side, best first. Names get shorter, and then fewer, until all sides fit."""

    def player(each: int, width: int) -> str:
        mark = f" {CROSS}" if each in objecting else f" {TICK}" if each in agreed else ""
        return text.name(info, each, width) + mark

    def line(side: Side, width: int, most: int) -> str:
        names = [player(each, width) for each in side.players[:most]]
        more = [f"{len(side.players) - most} more"] if len(side.players) > most else []
        return f"**{place(side)}** {' + '.join(names + more)}{score(side)}"

    for width, most in (text.NAME_WIDTH, 99), (20, 99), (12, 99), (12, 4), (12, 2), (8, 1):
        lines = [line(side, width, most) for side in sorted(game.sides, key=lambda s: s.place)]
        if length("\n".join(lines)) <= room:
            break
    return fitting(lines, room)


def place(side: Side) -> str:
    return "DNF" if side.dnf else ordinal(side.place)


def score(side: Side) -> str:
    return "" if side.score is None else f" ({side.score:.12g})"
