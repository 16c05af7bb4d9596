"""Answers about adding, renaming and removing players."""

from bot.league.players.naming import Added
from bot.league.snapshot import Snapshot
from bot.views import text
from bot.views.message import Message


def added_message(snapshot: Snapshot, added: Added) -> Message:
    new, known = ([player.id for player in each] for each in added)
    lines = [f"Added {text.names(snapshot, new, 12)} to {text.escape(snapshot.league.name)}."]
    if known:
        lines.append(f"Already there: {text.names(snapshot, known)}.")
    if any(player.user_id is None for player in added.new):
        lines.append(
            "-# Enter their games with /result add. /player link ties a name to a member later."
        )
    return Message("\n".join(lines))


def renamed_message(old: str, new: str) -> Message:
    return Message(f"**{text.escape(old)}** is now **{text.escape(new)}**, past results included.")
