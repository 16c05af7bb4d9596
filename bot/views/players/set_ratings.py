"""The ratings that an organizer has set."""

from bot.queries.base import LeagueInfo
from bot.store.adjustments import SetRating
from bot.views import text
from bot.views.message import Message

MOST_LISTED = 15


def ratings_set(info: LeagueInfo, made: list[SetRating]) -> Message:
    lines = [f"Set by an organizer in {text.escape(info.league.name)}:"] + [
        f"{text.bold(info, each.player_id)}: {each.kind} rating {text.trimmed(each.rating)}"
        for each in made[:MOST_LISTED]
    ]
    if more := made[MOST_LISTED:]:
        lines.append(f"…and {len(more)} more, on the timeline in /rating.")
    return Message("\n".join(lines))
