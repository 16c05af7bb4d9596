"""The call for entries and the check-in, which are edited as players answer."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.queries.base import LeagueInfo
from bot.queries.competitions.seeds import Entries
from bot.rules.competitions.edition import Status
from bot.views import text
from bot.views.competitions.kinds import format_in_words
from bot.views.competitions.pings import mention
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
    lines += _entry_lines(entries)
    join = Button("Join", entries.info.league.id, "join", (edition.id,), ButtonStyle.primary)
    steps = [] if edition.follows else next_steps(entries)
    return Message("\n".join(lines), buttons=[[join, *steps]])


def check_in_message(entries: Entries) -> Message:
    """It pings those who have yet to check in, when it is first posted."""
    info, edition = entries.info, entries.edition
    if edition.status is not Status.OPEN or not edition.has_check_in:
        return Message(f"🙋 Check-in for {named(edition)} is closed.")
    everyone = [*entries.players, *entries.waiting]
    here = [player for player in everyone if player not in entries.absent]
    absent = [player for player in everyone if player in entries.absent]
    lines = [f"🙋 Check in for {named(edition)}. Whoever has not by the start is left out."]
    if here:
        lines.append(f"Checked in ({len(here)} of {len(everyone)}): {_names(info, here)}.")
    if absent:
        shown = absent[: 3 if info.rules.has_teams else MOST_NAMED]
        more = f", and {len(absent) - len(shown)} more" if absent != shown else ""
        lines.append(f"Not yet: {', '.join(mention(info, player) for player in shown)}{more}.")
    buttons = [
        Button("Check in", info.league.id, "check-in", (edition.id,), ButtonStyle.success),
        Button("Join", info.league.id, "join", (edition.id,)),
        *next_steps(entries),
    ]
    users = [user for player in absent for user in info.accounts_of(player)]
    return Message("\n".join(lines), buttons=[buttons], ping_users=users)


def next_steps(entries: Entries) -> list[Button]:
    """An organizer's buttons, while entries are open."""
    league_id, edition = entries.info.league.id, entries.edition
    if edition.status is not Status.OPEN:
        return []
    start = Button("Start", league_id, "start", (edition.id,))
    check_in = Button("Open check-in", league_id, "open-check-in", (edition.id,))
    return [start] if edition.has_check_in else [check_in, start]


def _entry_lines(entries: Entries) -> list[str]:
    info, players, cap = entries.info, entries.players, entries.edition.cap
    if not players:
        return ["Nobody has entered yet." + (f" There are {cap} places." if cap else "")]
    count = f"{len(players)} of {cap}" if cap else len(players)
    lines = [f"Entered ({count}): {_names(info, players, ' in /seeds')}."]
    if waiting := entries.waiting:
        lines.append(f"Waiting list ({len(waiting)}): {_names(info, waiting, ' in /seeds', 8)}.")
    return lines


def _names(
    info: LeagueInfo, players: Sequence[int], where: str = "", most: int = MOST_NAMED
) -> str:
    names = ", ".join(text.name(info, player, 25) for player in players[:most])
    return names + (f", and {len(players) - most} more{where}" if players[most:] else "")
