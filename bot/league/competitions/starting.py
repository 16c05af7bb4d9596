"""Starting a competition, and drawing it again."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import SystemRandom

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.times import parse_start
from bot.league.base.timestamps import timestamp
from bot.league.base.workers import compute
from bot.league.competitions.check_in import absentees
from bot.league.competitions.entering import check_room
from bot.league.competitions.finding import any_meant, find_edition, is_open, is_undrawn, title_of
from bot.league.competitions.integrity import require_no_report, save_edition, with_edition
from bot.league.competitions.lists import ListReader, Mentioned
from bot.league.competitions.seeding import (
    entry_lists,
    is_seeded_by_lot,
    last_season,
    seed_order,
    waiting_holder,
    with_promotion,
)
from bot.league.posts.announcements import tell
from bot.rules.competitions import entries
from bot.rules.competitions.challenge_ladder.facts import LadderFacts
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.store import check_ins


@dataclass(frozen=True)
class Start:
    """What an organizer may decide instead of leaving it to the bot."""

    seeds: str | None = None
    pairings: str | None = None
    started: str | None = None
    stage: int | None = None
    holder: str | None = None  # a player, or "vacant"

    @property
    def draws_lots(self) -> bool:
        return (self.seeds or "").strip().lower() == "random"

    @property
    def named_seeds(self) -> str:
        return "" if self.draws_lots else self.seeds or ""


async def start(
    context: LeagueContext, competition: str | int | None, wanted: Start, mentioned: Mentioned
) -> tuple[int, list[int]]:
    """Until its first game, a competition can be drawn again. What is not given anew stands.

    Gives the edition, and those left out because they did not check in.
    """
    context.require_organizer()
    now, before = context.now(), await context.snapshot()
    state = _startable(before, competition, wanted)
    at = _start_time(before, state.edition, wanted.started, now)
    ListReader(before, mentioned).require_known(wanted.named_seeds, wanted.pairings or "")
    order = list(state.edition.entrants)
    if wanted.draws_lots or (is_open(state) and is_seeded_by_lot(state.edition)):
        SystemRandom().shuffle(order)
    elif is_open(state):
        order = await compute(seed_order, before, state, now)
    async with context.store.read() as db:
        absent = await absentees(db, before, state.edition)
    draw = partial(_draw, wanted, order, at, now)
    # A rehearsal, so that the transaction finds the replay cached. It can't enrol newcomers.
    with suppress(Refusal):
        await compute(
            with_edition, before, await draw(state, absent, ListReader(before, mentioned))
        )
    # The draw of a competition that began before the bot came is not announced.
    async with context.ruling("competition start", silent=at < now) as change:
        state = _startable(change.snapshot, state.edition.id, wanted)
        await require_no_report(change.db, change.league_id, state)
        absent = await absentees(change.db, change.snapshot, state.edition)
        edition = await draw(state, absent, ListReader(change.snapshot, mentioned, change))
        await save_edition(change, edition)
        change.log_edition(edition, players=list(edition.entrants))
        await check_ins.clear(change.db, change.league_id, edition.id)
        return edition.id, await _tell_of_places(change, state.edition, edition, absent)


async def _tell_of_places(
    change: Change, before: Edition, started: Edition, absent: set[int]
) -> list[int]:
    """Says who is left out and who got in. Gives those who lost a place by not checking in."""
    entered, waiting = entry_lists(change.snapshot, before)
    playing = started.players
    left_out = [player for player in entered if player in absent and player not in playing]
    if left_out or waiting:
        moved_up = [player for player in waiting if player in playing]
        no_place = [player for player in waiting if player not in playing]
        await tell(change, "places", started.id, [left_out, moved_up, no_place])
    return left_out


async def _draw(
    wanted: Start,
    order: list[int],
    at: int,
    now: int,
    state: EditionState,
    absent: set[int],
    lists: ListReader,
) -> Edition:
    """The started edition. `order` seeds those whom the organizer has not."""
    snapshot = lists.snapshot
    edition = _reopened(snapshot, state, now)
    pairings = await lists.pairings(wanted.pairings or "")
    given = await lists.players(wanted.named_seeds)
    paired = [player for pairs in pairings for pair in pairs for player in pair if player]
    entered = _with_a_place(snapshot, edition, absent, {*given, *paired})
    rest = [p for p in dict.fromkeys([*entered, *paired]) if p not in given]
    is_vacant = wanted.holder.strip().lower() == "vacant" if wanted.holder else _is_vacant(state)
    holder = None if edition.inherits_holder or is_vacant else edition.holder
    if wanted.holder and not is_vacant:
        holder = await lists.player(wanted.holder)
    rest = entries.in_order(rest, order)
    if is_open(state) and not wanted.draws_lots:
        champion = None if is_vacant else holder or waiting_holder(snapshot, edition)
        sits_out = champion if edition.definition.title_match else None
        rest = await compute(with_promotion, snapshot, edition, [p for p in rest if p != sits_out])
    history = snapshot.competitions
    if state.is_running:
        others = [each for each in snapshot.facts.editions.values() if each.id != edition.id]
        history = await compute(Competitions, others, snapshot.games)
    edition = entries.start(
        edition.changed(has_check_in=False),
        history,
        given + rest,
        at,
        holder=holder,
        vacant=is_vacant,
        first_stage=wanted.stage - 1 if wanted.stage else edition.first_stage,
        pairings=pairings,
    )
    return check_room(edition).changed(entered_at=now)


def _with_a_place(
    snapshot: Snapshot, edition: Edition, absent: set[int], named: set[int]
) -> list[int]:
    """Those whom the organizer has named are in. The rest fill the cap, in order of entry."""
    sure = {*named, waiting_holder(snapshot, edition)}
    others = [p for p in edition.entrants if p not in sure and p not in absent]
    others = [p for p in others if p not in snapshot.standings.removed]
    if edition.cap:
        del others[max(0, edition.cap - len(named - {waiting_holder(snapshot, edition)})) :]
    if absent and len(others) + len(sure - {None}) < 2:
        raise Refusal(
            f"Too few have checked in for {edition.name}. /competition checkin can check them "
            "in, or call the check-in off with undo."
        )
    return [p for p in edition.entrants if p in sure or p in others]


def require_past(at: int, now: int) -> int:
    if at > now:
        raise Refusal(f"{timestamp(at)} is in the future. Give a date that has passed.")
    return at


def _startable(snapshot: Snapshot, competition: str | int | None, wanted: Start) -> EditionState:
    # A draw that is out is only made again on purpose: the competition has to be named.
    is_again = isinstance(competition, str) and not any_meant(snapshot, competition, is_open)
    state = find_edition(
        snapshot, competition, is_undrawn if is_again else is_open, "that is taking entries"
    )
    if state.is_running and (state.games or wanted == Start()):
        advice = "Games have been played in it." if state.games else "Give seeds to draw it again."
        raise Refusal(f"{state.edition.name} has already started. {advice}")
    if state.is_running and state.edition.ladder.challenges:
        raise Refusal(f"{state.edition.name} has already started. Challenges have been made in it.")
    if is_open(state) and (last := last_season(snapshot, state.edition)) and last.is_running:
        raise Refusal(
            f"{last.edition.name} is still running, and decides who goes up and down. "
            "Finish or cancel it first."
        )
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
        ladder=LadderFacts(),
    )
