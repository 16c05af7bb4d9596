"""/seeds. Provisional seeds need the ranking list: call it off the event loop."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import relative_timestamp, timestamp
from bot.league.competitions.seeding import due_to_lock, seeds_now
from bot.rules.competitions.edition import Status
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.views import text
from bot.views.message import Message, Page, address, dotted, embed


def seeds_message(snapshot: Snapshot, state: EditionState, now: int, number: int = 1) -> Message:
    edition = state.edition
    if edition.status is Status.OPEN:
        seeds, holder = (
            seeds_now(snapshot, state, now),
            snapshot.competitions.holders.get(edition.title or ""),
        )
        locks_at = due_to_lock(snapshot).get(edition.id)
        when = (
            f"on {timestamp(locks_at)} ({relative_timestamp(locks_at)})"
            if locks_at
            else "at the start"
        )
        lines = [f"**Provisional.** They lock {when}. Until then you can /join or /leave."]
    elif edition.started_at is not None:
        seeds, holder = list(state.stages[0].seeds if state.stages else ()), edition.holder
        seeds += [player for player in edition.entrants if player not in seeds]
        lines = [f"**Locked** on {timestamp(edition.started_at)}."]
    else:
        raise Refusal(f"{edition.name} has no seeds. /fixtures shows how it ended.")
    if holder and edition.definition.title_match:
        seeds = [player for player in seeds if player != holder]
        lines.append(f"The holder, {text.bold(snapshot, holder)}, waits for the challenger.")
    page = Page(list(enumerate(seeds, 1)), number, 25)
    lines += [f"`{seed:>2}` {text.name(snapshot, player)}" for seed, player in page.items]
    title = f"{text.escape(edition.name)}: seeds"
    return Message(
        embed=embed(
            title,
            lines if seeds else [*lines, "Nobody has entered yet."],
            dotted(snapshot.league.name, page.label),
        ),
        buttons=[page.buttons(snapshot.league.id, "seeds", edition.id)],
        address=address(snapshot.league.id, "seeds", edition.id, page.number),
    )
