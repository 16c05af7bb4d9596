"""Starting a competition, and drawing it again."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_start
from bot.league.base.timestamps import timestamp
from bot.league.base.workers import compute
from bot.league.competitions.entering import check_room
from bot.league.competitions.finding import any_meant, find_edition, is_open, is_undrawn, title_of
from bot.league.competitions.integrity import require_no_report, save_edition, with_edition
from bot.league.competitions.lists import ListReader, Mentioned
from bot.league.competitions.seeding import seeds_now
from bot.rules.competitions import entries
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


@dataclass(frozen=True)
class Start:
    """What an organizer may decide instead of leaving it to the bot."""

    seeds: str | None = None
    pairings: str | None = None
    started: str | None = None
    stage: int | None = None
    holder: str | None = None  # a player, or "vacant"


async def start(
    context: LeagueContext, competition: str | None, wanted: Start, mentioned: Mentioned
) -> int:
    """Until its first game, a competition can be drawn again. What is not given anew stands."""
    context.require_organizer()
    now, before = context.now(), await context.snapshot()
    state = _startable(before, competition, wanted)
    at = _start_time(before, state.edition, wanted.started, now)
    order = list(state.edition.entrants)
    if is_open(state):
        order = await compute(seeds_now, before, state, now)
    draw = partial(_draw, wanted, order, at, now)
    # A rehearsal, so that the transaction finds the replay cached. It can't enrol newcomers.
    with suppress(Refusal):
        await compute(with_edition, before, await draw(state, ListReader(before, mentioned)))
    # The draw of a competition that began before the bot came is not announced.
    async with context.ruling("competition start", silent=at < now) as change:
        state = _startable(change.snapshot, state.edition.name, wanted)
        await require_no_report(change.db, change.league_id, state)
        edition = await draw(state, ListReader(change.snapshot, mentioned, change))
        await save_edition(change, edition)
        change.log_edition(edition, players=list(edition.entrants))
        return edition.id


async def _draw(
    wanted: Start, order: list[int], at: int, now: int, state: EditionState, lists: ListReader
) -> Edition:
    """The started edition. `order` seeds those whom the organizer has not."""
    snapshot = lists.snapshot
    edition = _reopened(snapshot, state, now)
    pairings = await lists.pairings(wanted.pairings or "")
    given = await lists.players(wanted.seeds or "")
    paired = [player for pairs in pairings for pair in pairs for player in pair if player]
    entered = [p for p in edition.entrants if p not in snapshot.standings.removed]
    rest = [p for p in dict.fromkeys([*entered, *paired]) if p not in given]
    is_vacant = wanted.holder.strip().lower() == "vacant" if wanted.holder else _is_vacant(state)
    holder = None if edition.inherits_holder or is_vacant else edition.holder
    if wanted.holder and not is_vacant:
        holder = await lists.player(wanted.holder)
    history = snapshot.competitions
    if state.is_running:
        others = [each for each in snapshot.facts.editions.values() if each.id != edition.id]
        history = await compute(Competitions, others, snapshot.games)
    edition = entries.start(
        edition,
        history,
        given + entries.in_order(rest, order),
        at,
        holder=holder,
        vacant=is_vacant,
        first_stage=wanted.stage - 1 if wanted.stage else edition.first_stage,
        pairings=pairings,
    )
    return check_room(edition).changed(entered_at=now)


def require_past(at: int, now: int) -> int:
    if at > now:
        raise Refusal(f"{timestamp(at)} is in the future. Give a date that has passed.")
    return at


def _startable(snapshot: Snapshot, competition: str | None, wanted: Start) -> EditionState:
    # A draw that is out is only made again on purpose: the competition has to be named.
    is_again = bool(competition) and not any_meant(snapshot, competition, is_open)
    state = find_edition(
        snapshot, competition, is_undrawn if is_again else is_open, "that is taking entries"
    )
    if state.is_running and (state.games or wanted == Start()):
        advice = "Games have been played in it." if state.games else "Give seeds to draw it again."
        raise Refusal(f"{state.edition.name} has already started. {advice}")
    return state


def _start_time(snapshot: Snapshot, edition: Edition, typed: str | None, now: int) -> int:
    if typed:
        return require_past(parse_start(typed, now, snapshot.zone), now)
    has_moved_in = edition.started_at != edition.entered_at
    return edition.started_at if has_moved_in and edition.started_at is not None else now


def _is_vacant(state: EditionState) -> bool:
    """Whether the title stays vacant in a new draw, or its holder has withdrawn."""
    edition = state.edition
    return edition.is_vacated or edition.defender in edition.withdrawn


def _reopened(snapshot: Snapshot, state: EditionState, now: int) -> Edition:
    edition = state.edition
    if not state.is_running:
        # Until it starts, an edition follows changes to its title's rules.
        return edition.changed(definition=title_of(snapshot, edition.title) or edition.definition)
    return edition.changed(
        status=Status.OPEN,
        entrants=[player for player in edition.entrants if player not in edition.withdrawn],
        deadlines=[deadline for deadline in edition.deadlines if deadline.at > now],
        forfeits=(),
        withdrawals=(),
    )
