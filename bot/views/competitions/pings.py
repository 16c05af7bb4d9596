"""Messages that notify players, within Discord's limits."""

import re
from collections.abc import Iterable, Sequence

from bot.queries.base import LeagueInfo
from bot.views import text
from bot.views.message import Message

LONGEST = 1900
NAMES_A_LINE = 10


def mention(info: LeagueInfo, player: int) -> str:
    """A player with no account is named."""
    mentions = " ".join(f"<@{user}>" for user in info.accounts_of(player))
    if mentions and info.rules.has_teams:
        return f"{text.bold(info, player)} ({mentions})"
    return mentions or text.bold(info, player)


def mention_lines(info: LeagueInfo, lead: str, players: Sequence[int]) -> list[str]:
    """Like "Left out: @Ann, @Bo", over as many lines as it takes."""
    step = 1 if info.rules.has_teams else NAMES_A_LINE
    groups = (players[first : first + step] for first in range(0, len(players), step))
    lines = [", ".join(mention(info, player) for player in group) for group in groups]
    return [f"{lead}: {lines[0]}", *lines[1:]] if lines else []


def split(heading: str, lines: Iterable[str]) -> list[Message]:
    """Spreads lines over messages that each fit Discord's 2,000 characters."""
    parts: list[list[str]] = []
    for line in lines:
        if not parts or len("\n".join([*parts[-1], line]).encode("utf-16-le")) > 2 * LONGEST:
            parts.append([heading])
        parts[-1].append(line)
    return [Message("\n".join(part)) for part in parts]


def pinging(heading: str, lines: Iterable[str]) -> list[Message]:
    """As `split`, and notifies those mentioned. Users' text is escaped, so it mentions nobody."""
    messages = split(heading, lines)
    for message in messages:
        found = re.findall(r"<@(\d+)>", message.content)
        message.ping_users = list(dict.fromkeys(map(int, found)))
    return messages
