"""Starting a competition, or recording one that is over."""

import asyncio
from dataclasses import dataclass

from bot.league.call import Call
from bot.league.change import tag
from bot.league.competitions.entering import check_room
from bot.league.competitions.finding import find_edition, find_title, is_open, title_of
from bot.league.competitions.integrity import save_edition
from bot.league.competitions.lists import Lists, Mentioned
from bot.league.competitions.naming import new_edition
from bot.league.competitions.seeding import seeds_now
from bot.league.snapshot import Snapshot
from bot.league.times import parse_played, parse_start, show
from bot.rules.competitions import entries
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.history import History
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


@dataclass(frozen=True)
class Start:
    """What an organizer may decide instead of leaving it to the bot."""

    seeds: str | None = None
    pairings: str | None = None
    started: str | None = None
    stage: int = 1
    holder: str | None = None  # a player, or "vacant"


async def start(call: Call, competition: str | None, wanted: Start, mentioned: Mentioned) -> int:
    """Until its first game, a competition can be started again with other seeds."""
    call.require_organizer()
    now, before = call.core.now(), await call.snapshot()
    at = _not_later(
        parse_start(wanted.started, now, before.zone) if wanted.started else now, now, before
    )
    table_seeds = await asyncio.to_thread(
        seeds_now, before, _startable(before, competition, wanted), now
    )
    # The draw of a competition that began before the bot came is old news.
    async with call.ruling("competition start", silent=at < now) as change:
        snapshot, lists = change.snapshot, Lists(change, mentioned)
        edition = _reopened(snapshot, _startable(snapshot, competition, wanted).edition)
        pairings = await lists.pairings(wanted.pairings or "")
        given = await lists.players(wanted.seeds or "")
        paired = [player for pairs in pairings for pair in pairs for player in pair if player]
        entered = [p for p in edition.entrants if p not in snapshot.standings.removed]
        rest = [p for p in dict.fromkeys([*entered, *paired]) if p not in given]
        is_vacant = (wanted.holder or "").strip().lower() == "vacant"
        others = [each for each in snapshot.facts.editions.values() if each.id != edition.id]
        edition = entries.start(
            edition,
            History(others, snapshot.games),
            given + entries.in_order(rest, table_seeds),
            at,
            holder=await lists.player(wanted.holder) if wanted.holder and not is_vacant else None,
            vacant=is_vacant,
            first_stage=wanted.stage - 1,
            pairings=pairings,
        )
        if edition.first_stage == 0:
            check_room(edition)
        await save_edition(change, edition.changed(entered_at=now))
        change.detail = f"{edition.name}: {', '.join(map(tag, edition.entrants))}"
        return edition.id


async def record(
    call: Call, title: str, ended: str, placings: str, name: str | None, mentioned: Mentioned
) -> int:
    async with call.ruling("competition record", silent=True) as change:
        snapshot = change.snapshot
        at = _not_later(parse_played(ended, change.now, snapshot.zone), change.now, snapshot)
        edition = new_edition(snapshot, snapshot.history, find_title(snapshot, title), name, at)
        running = snapshot.history.running(edition.title or "")
        if running and (started := running.edition.started_at or 0) <= at:
            raise Refusal(
                f"{running.edition.name} has been running since {show(started, snapshot.zone)}, so "
                "a past edition must have ended before that."
            )
        edition = entries.record(edition, at, await Lists(change, mentioned).placings(placings))
        await save_edition(change, edition.changed(entered_at=change.now))
        placed = ", ".join(f"{each.place}. {tag(each.player)}" for each in edition.placings)
        change.detail = f"{edition.name}: {placed}"
        return edition.id


def _startable(snapshot: Snapshot, competition: str | None, wanted: Start) -> EditionState:
    state = find_edition(snapshot, competition, is_open, "taking entries")
    if state.is_running and (state.games or wanted == Start()):
        advice = "Games have been played in it." if state.games else "Give seeds to draw it again."
        raise Refusal(f"{state.edition.name} has already started. {advice}")
    return state


def _reopened(snapshot: Snapshot, edition: Edition) -> Edition:
    """Until it starts, an edition follows changes to its title's rules."""
    if edition.status is Status.STARTED and snapshot.history.states[edition.id].is_running:
        return edition.changed(status=Status.OPEN, forfeits=(), withdrawals=())
    return edition.changed(definition=title_of(snapshot, edition.title) or edition.definition)


def _not_later(at: int, now: int, snapshot: Snapshot) -> int:
    if at > now:
        raise Refusal(f"{show(at, snapshot.zone)} is in the future. Give a date that has passed.")
    return at
