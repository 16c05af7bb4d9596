"""Which fixture, if any, a result is for."""

from collections.abc import Sequence

from bot.league.call import Call
from bot.league.competitions.finding import (
    find_running,
    find_started,
)
from bot.league.competitions.integrity import stranded, with_result
from bot.league.competitions.naming import means_independent
from bot.league.snapshot import Snapshot
from bot.league.timestamps import timestamp
from bot.league.workers import compute
from bot.rules.competitions.edition import Status
from bot.rules.competitions.placing import slot_for, with_game
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.game import Game, Slot
from bot.store import results


class Unclear(Refusal):
    """The game could be for any of these fixtures, or for none."""

    def __init__(self, snapshot: Snapshot, game: Game, slots: list[Slot]) -> None:
        names = ", ".join(snapshot.facts.editions[slot.edition].name for slot in slots)
        super().__init__(f"Which is this game for: {names}? Say so in the competition option.")
        self.game, self.slots = game, slots


def place_report(
    snapshot: Snapshot, game: Game, typed: str | None, pending: Sequence[Game] = ()
) -> Game:
    """Into the pair's open fixture. `pending` are the reports that wait to be confirmed."""
    if typed and means_independent(typed):
        return game
    states = [find_running(snapshot, typed)] if typed else _running(snapshot, game)
    offered = [state for state in states if state.open_fixtures(game.first, game.second)]
    if typed and not offered:
        raise _no_fixture(snapshot, game, states[0])
    if typed and game.played_at < (started := offered[0].edition.started_at or 0):
        raise Refusal(f"{offered[0].edition.name} only started on {timestamp(started)}.")
    free = [_unclaimed(state, game, pending) for state in offered]
    slots = [
        slot or state.open_fixtures(game.first, game.second)[0].slot
        for slot, state in zip(free, offered, strict=True)
    ]
    if not typed and (len(slots) > 1 or None in free):
        raise Unclear(snapshot, game, slots)
    return game._replace(slot=slots[0] if slots else None)


def place_by_ruling(snapshot: Snapshot, game: Game, typed: str) -> Game:
    """An organizer can also fill a forfeited fixture, or name a finished or recorded edition."""
    if means_independent(typed):
        return game._replace(slot=None)
    state = find_started(snapshot, typed)
    slot = slot_for(state, game)
    if slot is None:
        raise _no_fixture(snapshot, game, state)
    return game._replace(slot=slot)


def place_again(snapshot: Snapshot, game: Game) -> Game:
    """For a game about to count. If its fixture has been settled since, it is independent."""
    if game.slot is None:
        return game
    state = snapshot.history.states[game.slot.edition]
    if state.edition.status is not Status.STARTED:
        return game
    slot = slot_for(state, game)
    fixture, placed = slot and state.fixture(slot), game._replace(slot=slot)
    if not fixture or fixture.absences or stranded(snapshot, with_result(snapshot, None, placed)):
        return game._replace(slot=None)
    return placed


async def replay_ahead(call: Call, number: int) -> None:
    """Works out what a report does to its edition, so that its transaction finds that cached."""
    async with call.core.store.read() as db:
        result = await results.get(db, call.league.id, number)
    if result and result.game.slot and result.state in results.OPEN:
        await compute(place_again, await call.snapshot(), result.game)


def is_backfill(snapshot: Snapshot, played_at: int, typed: str | None) -> bool:
    """Whether a game is from before its competition moved to the bot, and so is old news."""
    if typed and means_independent(typed):
        return False
    states = [state for state in snapshot.history.states.values() if state.is_running]
    if typed:
        states = [find_started(snapshot, typed)]
    return any(
        (edition.started_at or 0) <= played_at < (edition.entered_at or 0)
        for edition in (state.edition for state in states)
    )


def _running(snapshot: Snapshot, game: Game) -> list[EditionState]:
    states = snapshot.history.states.values()
    return [s for s in states if s.is_running and (s.edition.started_at or 0) <= game.played_at]


def _unclaimed(state: EditionState, game: Game, pending: Sequence[Game]) -> Slot | None:
    """The pair's first fixture that would still be open if their reports were confirmed."""
    for each in pending:
        is_theirs = each.involves(game.first) and each.involves(game.second)
        if is_theirs and each.slot and each.slot.edition == state.edition.id:
            state = with_game(state, each)
    return next((fixture.slot for fixture in state.open_fixtures(game.first, game.second)), None)


def _no_fixture(snapshot: Snapshot, game: Game, state: EditionState) -> Refusal:
    return Refusal(
        f"{snapshot.name(game.first)} and {snapshot.name(game.second)} have no game left to play "
        f"each other in {state.edition.name}. /fixtures shows what is open."
    )
