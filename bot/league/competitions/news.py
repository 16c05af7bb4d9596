"""What there is to say about competitions. Values are JSON, to compare with what was said."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from bot.league.base.snapshot import Snapshot
from bot.league.competitions.round_news import round_subjects
from bot.league.competitions.seeding import due_to_lock, entry_lists
from bot.rules.calendar import local
from bot.rules.competitions.challenge_ladder.state import is_ladder, ladder_of
from bot.rules.competitions.edition import Status
from bot.rules.competitions.fixtures import Fixture, FixtureState
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.state import EditionState, clinched
from bot.rules.competitions.swiss.rounds import running_swiss
from bot.rules.points.definitions import PointsRules

# In place of a lock time, while the run before is being played again.
PUT_OFF = "put off"
# Of a ladder, these are watched beside the live ones: one can be over before it is first seen.
LATEST_CHALLENGES = 25

News = Iterator[tuple[tuple[str, str], Any]]


def competition_subjects(snapshot: Snapshot, now: int) -> News:
    exhaustive_games = (snapshot.rules.points or PointsRules()).exhaustive_games
    locks = due_to_lock(snapshot)
    for number, state in snapshot.competitions.states.items():
        key, status = str(number), state.edition.status
        yield ("cancelled", key), status is Status.CANCELLED
        if status in (Status.OPEN, Status.CANCELLED):
            yield ("entries", key), status is Status.OPEN
        yield ("call", key), _call_digest(snapshot, state, locks.get(number))
        if status is Status.OPEN:
            yield ("waiting", key), entry_lists(snapshot, state.edition).waiting
        if status is Status.OPEN and (follows := state.edition.follows):
            is_put_off = snapshot.competitions.states[follows.run].is_running
            yield ("lock", key), locks.get(number, PUT_OFF if is_put_off else None)
        if is_ladder(state.edition):
            yield from _challenge_ladder(state)
        else:
            yield from _play(state, exhaustive_games, now)
    created = local(snapshot.league.created_at, snapshot.zone).date()
    for title in snapshot.rules.titles:
        day = snapshot.competitions.overdue_since(title, now, snapshot.zone)
        if day and day > created:
            yield ("due", title.key), day.isoformat()


def up_next(state: EditionState) -> list[Fixture]:
    """The open fixtures that are both their players' earliest."""
    busy: set[int] = set()
    fixtures = []
    for fixture in state.open_fixtures():
        if busy.isdisjoint(players := fixture.players):
            fixtures.append(fixture)
        busy.update(players)
    return fixtures


def _call_digest(snapshot: Snapshot, state: EditionState, locks_at: int | None) -> str | None:
    """Changes whenever the call for entries has to be edited."""
    edition = state.edition
    if edition.status is not Status.OPEN:
        return None
    entrants = [(snapshot.name(p), p in snapshot.standings.removed) for p in edition.entrants]
    shown = edition.name, entrants, locks_at, edition.cap, edition.has_check_in
    return sha256(repr(shown).encode()).hexdigest()[:16]


def _play(state: EditionState, exhaustive_games: int, now: int) -> News:
    key = str(state.edition.id)
    if state.is_running:
        yield from _progress(state, exhaustive_games)
    if state.edition.status is Status.STARTED:
        yield ("winner", key), state.winner
    if running_swiss(state):
        yield from round_subjects(state, now)
    elif state.is_running:
        yield ("next", key), [[*f.id[1:4], *f.players] for f in up_next(state)]
    if state.is_running:
        yield from _deadlines(state, now)


def _progress(state: EditionState, exhaustive_games: int) -> News:
    key, stage = str(state.edition.id), state.stages[-1]
    # A Swiss settles its places all at once, at its end, and they would fill the channel.
    in_swiss = {each.index for each in state.stages if isinstance(each.definition, SwissKind)}
    certain = [each for each in clinched(state, exhaustive_games) if each.stage not in in_swiss]
    yield ("clinched", key), [list(each) for each in certain]
    has_draw = state.opens_with(stage.index) or not stage.definition.is_title_match
    if has_draw and stage.index not in in_swiss:
        opening = [list(fixture.players) for fixture in stage.rounds[0]] if stage.rounds else []
        yield ("draw", f"{key}:{stage.index}"), [list(stage.seeds), opening]
    if stage.index > state.edition.first_stage:
        yield ("challenger", key), list(state.challengers)
    stuck = (f for f in state.fixtures if f.absences and f.state is FixtureState.NEEDS_RULING)
    yield ("stuck", key), [list(fixture.id[1:4]) for fixture in stuck]


def _challenge_ladder(state: EditionState) -> News:
    edition, statuses = state.edition, {}
    if state.stages:
        ladder, count = ladder_of(state.stages[0]), len(edition.ladder.challenges)
        watched = {*ladder.live, *range(count, 0, -1)[:LATEST_CHALLENGES]}
        statuses = {str(number): ladder.status(number).value for number in sorted(watched)}
    if state.is_running:
        later = sum(each.left_at is None for each in edition.ladder.joins)
        yield ("draw", f"{edition.id}:0"), [list(edition.entrants[: -later or None]), []]
    yield ("challenges", str(edition.id)), statuses
    if edition.status is Status.STARTED:
        yield ("winner", str(edition.id)), state.winner


def _deadlines(state: EditionState, now: int) -> News:
    waiting = {(fixture.id.stage, fixture.id.round) for fixture in state.open_fixtures()}
    for deadline in state.edition.deadlines:
        if (deadline.stage, deadline.round) in waiting and now >= deadline.reminds_at:
            kind = "deadline" if now < deadline.at else "overdue"
            yield (kind, f"{state.edition.id}:{deadline.stage}:{deadline.round}"), deadline.at
