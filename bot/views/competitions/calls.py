"""The call for entries, which is edited as players join and leave."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.competitions.seeding import due_to_lock
from bot.rules.competitions.edition import Edition, Status
from bot.views import text
from bot.views.competitions.wording import format_in_words, named
from bot.views.message import Button, Message

MOST_NAMED = 20


def call_message(snapshot: Snapshot, edition: Edition) -> Message:
    if edition.status is Status.CANCELLED:
        return Message(f"📣 {named(edition)} was called off.")
    if edition.status is not Status.OPEN:
        return Message(f"📣 Entries for {named(edition)} are closed. /fixtures shows the draw.")
    lines = [f"📣 Entries are open for {named(edition)}: {format_in_words(edition.definition)}."]
    if locks_at := due_to_lock(snapshot).get(edition.id):
        lines.append(
            f"Last run's players are in unless they /leave. Seeds lock on "
            f"{timestamp(locks_at)} ({relative_timestamp(locks_at)}); /seeds shows them so far."
        )
    elif edition.follows:
        lines.append("No time is set for the seeds to lock.")
    lines.append(_entered(snapshot, edition))
    join = Button("Join", snapshot.league.id, "join", (edition.id,))
    return Message("\n".join(lines), buttons=[[join]])


def _entered(snapshot: Snapshot, edition: Edition) -> str:
    entrants = [p for p in edition.entrants if p not in snapshot.standings.removed]
    if not entrants:
        return "Nobody has entered yet."
    names = ", ".join(text.name(snapshot, player, 25) for player in entrants[:MOST_NAMED])
    more = f", and {len(entrants) - MOST_NAMED} more in /seeds" if entrants[MOST_NAMED:] else ""
    return f"Entered ({len(entrants)}): {names}{more}."
