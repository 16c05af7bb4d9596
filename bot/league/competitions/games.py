"""Which fixture, if any, a result is for."""

from collections.abc import Sequence
from typing import Literal

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.base.workers import compute
from bot.league.competitions.finding import find_running, find_started
from bot.league.competitions.integrity import stranded, with_result
from bot.league.competitions.naming import INDEPENDENT, means_independent
from bot.rules.challenges import DATING_SLACK
from bot.rules.competitions.drops import awaits_result, before_drops
from bot.rules.competitions.due import is_due
from bot.rules.competitions.edition import Status
from bot.rules.competitions.placing import fixture_for, with_game
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.game import FixtureId, Game
from bot.store import results

# Why a game may not be for a pair's only fixture: that is not due yet or has a report already, or
# they also have a challenge or a queue's game to play.
Doubt = Literal["early", "reported", "challenge", "queue"]


class Unclear(Refusal):
    """The game could be for any of these fixtures, or for none."""

    def __init__(
        self, snapshot: Snapshot, game: Game, fixture_ids: list[FixtureId], doubt: Doubt | None
    ) -> None:
        names = ", ".join(
            snapshot.facts.editions[fixture_id.edition].name for fixture_id in fixture_ids
        )
        super().__init__(
            f"Their fixture in {names} is in round {fixture_ids[0].round}, which is not due yet. "
            f"In the competition option, give {names} if this is it, or else {INDEPENDENT}."
            if doubt == "early"
            else f"Which is this game for: {names}? Say so in the competition option."
        )
        self.game, self.fixture_ids, self.doubt = game, fixture_ids, doubt


def place_report(
    snapshot: Snapshot, game: Game, typed: str | None, pending: Sequence[Game] = ()
) -> Game:
    """Gives the game the pair's open fixture. `pending` are the reports not yet confirmed."""
    if (typed and means_independent(typed)) or (not typed and len(game.players) > 2):
        return game
    states = _running(snapshot, game)
    if typed:
        states = [before_drops(find_running(snapshot, typed), game, is_named=True)]
        _require_duel(game, states[0])
    offered = [s for s in states if s.open_fixtures(*game.players) and not _predates(s, game)]
    if typed and not offered:
        raise _no_fixture(snapshot, game, states[0])
    if typed and game.played_at < (started := offered[0].edition.started_at or 0):
        raise Refusal(f"{offered[0].edition.name} only started on {timestamp(started)}.")
    free = [_unclaimed(state, game, pending) for state in offered]
    fixture_ids = [
        fixture_id or state.open_fixtures(*game.players)[0].id
        for fixture_id, state in zip(free, offered, strict=True)
    ]
    if not typed and (len(fixture_ids) > 1 or None in free):
        raise Unclear(snapshot, game, fixture_ids, "reported" if len(free) == 1 else None)
    if not typed and fixture_ids:
        reported = {each.fixture_id for each in pending if each.fixture_id}
        if not is_due(offered[0], fixture_ids[0], game, reported):
            raise Unclear(snapshot, game, fixture_ids, "early")
    return game._replace(fixture_id=fixture_ids[0] if fixture_ids else None)


def place_by_ruling(snapshot: Snapshot, game: Game, typed: str) -> Game:
    """An organizer can also fill a forfeited fixture, or name a finished or recorded edition."""
    if means_independent(typed):
        return game._replace(fixture_id=None)
    state = find_started(snapshot, typed)
    _require_duel(game, state)
    fixture_id = fixture_for(state, game)
    if fixture_id is None:
        raise _no_fixture(snapshot, game, state)
    return game._replace(fixture_id=fixture_id)


def place_again(snapshot: Snapshot, game: Game) -> Game:
    """Checks the fixture of a game about to count. If it is settled, the game is independent."""
    if game.fixture_id is None:
        return game
    state = snapshot.competitions.states[game.fixture_id.edition]
    if state.edition.status is not Status.STARTED:
        return game
    fixture_id = fixture_for(state, game)
    fixture, placed = fixture_id and state.fixture(fixture_id), game._replace(fixture_id=fixture_id)
    is_free = fixture and (not fixture.absences or awaits_result(state, fixture))
    if not is_free or stranded(snapshot, with_result(snapshot, None, placed)):
        return game._replace(fixture_id=None)
    return placed


async def replay_ahead(context: LeagueContext, number: int) -> None:
    """Works out what a report does to its edition, so that its transaction finds that cached."""
    async with context.store.read() as db:
        result = await results.get(db, context.league.id, number)
    if result and result.game.fixture_id and result.state in results.OPEN:
        await compute(place_again, await context.snapshot(), result.game)


def is_backfill(snapshot: Snapshot, played_at: int, typed: str | None) -> bool:
    """Whether a game is from before its competition moved to the bot, and so is old news."""
    if typed and means_independent(typed):
        return False
    states = [state for state in snapshot.competitions.states.values() if state.is_running]
    if typed:
        states = [find_started(snapshot, typed)]
    return any(
        (edition.started_at or 0) <= played_at < (edition.entered_at or 0)
        for edition in (state.edition for state in states)
    )


def _running(snapshot: Snapshot, game: Game) -> list[EditionState]:
    states = (before_drops(s, game, is_named=False) for s in snapshot.competitions.states.values())
    return [s for s in states if s.is_running and (s.edition.started_at or 0) <= game.played_at]


def _predates(state: EditionState, game: Game) -> bool:
    """Whether it was played before the ladder challenge that it would settle."""
    challenges, fixture = state.edition.ladder.challenges, state.open_fixtures(*game.players)[0]
    return bool(challenges) and game.played_at <= challenges[fixture.id.round - 1].at - DATING_SLACK


def _unclaimed(state: EditionState, game: Game, pending: Sequence[Game]) -> FixtureId | None:
    """The pair's first fixture that would still be open if their reports were confirmed."""
    for each in pending:
        is_theirs = {*each.players} == {*game.players}
        if is_theirs and each.fixture_id and each.fixture_id.edition == state.edition.id:
            state = with_game(state, each)
    return next((fixture.id for fixture in state.open_fixtures(*game.players)), None)


def _require_duel(game: Game, state: EditionState) -> None:
    if len(game.players) > 2:
        raise Refusal(
            f"The games of {state.edition.name} are one against one. "
            f"For this one, give {INDEPENDENT} as the competition."
        )


def _no_fixture(snapshot: Snapshot, game: Game, state: EditionState) -> Refusal:
    return Refusal(
        f"{' and '.join(map(snapshot.name, game.players))} have no game left to play "
        f"each other in {state.edition.name}. /fixtures shows what is open."
    )
