"""The call for entries, which is edited as players join and leave."""

from bot.queries.competitions.seeds import Entries
from bot.rules.competitions.edition import Status
from bot.views import text
from bot.views.competitions.kinds import format_in_words
from bot.views.competitions.wording import lock_time, named
from bot.views.message import Button, Message

MOST_NAMED = 20


def call_message(entries: Entries) -> Message:
    edition = entries.edition
    if edition.status is Status.CANCELLED:
        return Message(f"📣 {named(edition)} was called off.")
    if edition.status is not Status.OPEN:
        return Message(f"📣 Entries for {named(edition)} are closed. /fixtures shows the draw.")
    lines = [f"📣 Entries are open for {named(edition)}: {format_in_words(edition.definition)}."]
    if entries.locks_at:
        lines.append(
            f"Last run's players are in unless they /leave. Seeds lock "
            f"{lock_time(entries.locks_at)}; /seeds shows them so far."
        )
    elif edition.follows:
        lines.append("No time is set for the seeds to lock.")
    lines.append(_entered(entries))
    join = Button("Join", entries.info.league.id, "join", (edition.id,))
    return Message("\n".join(lines), buttons=[[join]])


def _entered(entries: Entries) -> str:
    players = entries.players
    if not players:
        return "Nobody has entered yet."
    names = ", ".join(text.name(entries.info, player, 25) for player in players[:MOST_NAMED])
    more = f", and {len(players) - MOST_NAMED} more in /seeds" if players[MOST_NAMED:] else ""
    return f"Entered ({len(players)}): {names}{more}."
