"""Opening the next edition of a competition, with the same entrants and format."""

import re

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.competitions.entering import check_room
from bot.league.competitions.finding import find_edition, find_title, is_cancelled, title_of
from bot.league.competitions.formats import TypedFormat, parse_format
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.naming import free_name, new_edition
from bot.league.competitions.series import in_series
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.scoring.round_robins import with_scoring


def can_be_followed(state: EditionState) -> bool:
    return state.edition.status is Status.STARTED


async def open_next(
    context: LeagueContext,
    follows: str | int,
    typed_title: str | None,
    name: str | None,
    typed: TypedFormat,
    cap: int | None,
    series: str | None = None,
) -> int:
    """Those who withdrew are left out. Promotion waits for the start, so corrections count."""
    async with context.ruling("competition open") as change:
        snapshot, history = change.snapshot, change.snapshot.competitions
        last = _to_follow(snapshot, follows)
        title = title_of(snapshot, last.title)
        if typed_title and find_title(snapshot, typed_title) != title:
            raise Refusal(f"{last.name} is not an edition of that title. Leave the title out.")
        definition = title or last.definition
        if typed != TypedFormat():
            if title or not typed.stages:
                raise Refusal(
                    f"It takes the format of {last.name}, so leave those settings out."
                    + ("" if title else " To change any, give the format too.")
                )
            definition = with_scoring(parse_format(typed), snapshot.rules.scoring)
        if title and (other := history.taking_entries(title.key)):
            raise Refusal(f"{other.edition.name} is already taking entries.")
        if name is None and title is None:
            name = free_name(history, _next_name(last.name))
        out = {*last.withdrawn, *snapshot.standings.removed, None}
        edition = new_edition(snapshot, history, definition, name, change.now)
        edition = edition.changed(
            previous=last.id,
            entrants=[player for player in (last.defender, *last.entrants) if player not in out],
            cap=cap or last.cap,
            series=last.series,
        )
        if series is not None:
            edition = in_series(change, edition, series)
        await save_edition(change, check_room(edition))
        change.log_edition(edition)
        return edition.id


def _to_follow(snapshot: Snapshot, typed: str | int) -> Edition:
    states = snapshot.competitions.states.values()
    after = {s.edition.previous: s.edition for s in states if not is_cancelled(s)}
    state = find_edition(
        snapshot, typed, lambda s: can_be_followed(s) and s.edition.id not in after, "to follow"
    )
    edition = state.edition
    if not can_be_followed(state):
        raise Refusal(f"{edition.name} has not been played here, so nothing can follow it.")
    if edition.id in after:
        raise Refusal(f"{after[edition.id].name} already follows {edition.name}.")
    return edition


def _next_name(name: str) -> str:
    """After "Season 1" comes "Season 2", after "2026/27" "2027/28", and after "Cup" "Cup 2"."""
    numbers = re.search(r"(?<![\d/-])(\d{4}[/-]\d{2,4}|\d{1,4})$", name)
    if numbers is None:
        return f"{name[:88]} 2"
    later = re.sub(r"\d+", lambda each: str(int(each[0]) + 1).zfill(len(each[0])), numbers[0])
    return name[: numbers.start()] + later
