"""Every change to an edition or its games passes through here.

Replays are cached. A change that calls `with_edition` or `with_result` before its transaction
has done the work by the time it holds the database's writer.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.league.base.change import Change, transaction
from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.competitions.rolling_titles import open_next_runs
from bot.rules import limits
from bot.rules.competitions.drops import awaits_result
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.fixtures import FixtureState
from bot.rules.competitions.holders import Competitions
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.rules.once import kept_with_subject
from bot.store import editions, results
from bot.store.sql import Db


@asynccontextmanager
async def saving(
    context: LeagueContext, snapshot: Snapshot, edition: Edition, action: str, reason: str | None
) -> AsyncIterator[Change]:
    """Replays an edition, then saves it in a transaction. `snapshot` is from `context.locked`."""
    await compute(with_edition, snapshot, edition)
    async with transaction(context.services, snapshot, context.actor, action, reason) as change:
        await save_edition(change, edition)
        yield change


async def save_edition(change: Change, edition: Edition) -> None:
    after = await compute(with_edition, change.snapshot, edition)
    old, new = change.snapshot.competitions.states.get(edition.id), after.states[edition.id]
    if old and edition.status is Status.STARTED:

        def is_lost(game: Game) -> bool:
            return _is_open_for(old, game) and not _is_open_for(new, game)

        await require_no_report(change.db, change.league_id, old, is_lost)
    await editions.save(change.db, change.league_id, edition)
    await _check_and_open_runs(change, after)


async def follow_result(change: Change, old: Game | None, new: Game | None) -> None:
    """`old` has stopped counting, and `new` has begun to."""
    if (old and old.fixture_id) or (new and new.fixture_id):
        for edition in _newly_revised(change.snapshot).values():
            await editions.save(change.db, change.league_id, edition)
        await _check_and_open_runs(change, await compute(with_result, change.snapshot, old, new))


async def require_no_report(
    db: Db, league_id: int, state: EditionState, is_affected: Callable[[Game], bool] | None = None
) -> None:
    """A game that was played must not lose its fixture while it waits to be confirmed."""
    reports = [
        result
        for result in await results.unconfirmed(db, league_id, *results.OPEN)
        if result.game.fixture_id and result.game.fixture_id.edition == state.edition.id
        if is_affected is None or is_affected(result.game)
    ]
    if reports:
        others = ", ".join(f"#{each.game.id}" for each in reports[1:10])
        others += ", …" if reports[10:] else ""
        raise Refusal(
            f"Match #{reports[0].game.id} has been reported for {state.edition.name}, and is "
            f"{reports[0].state}. Settle it first, with /result resolve."
            + (f" Also open: {others}." if others else "")
        )


@kept_with_subject
def with_edition(snapshot: Snapshot, edition: Edition) -> Competitions:
    limits.check_edition(edition)
    return Competitions({**snapshot.facts.editions, edition.id: edition}.values(), snapshot.games)


@kept_with_subject
def with_result(snapshot: Snapshot, old: Game | None, new: Game | None) -> Competitions:
    states = snapshot.competitions.states.values()
    games = [game for state in states for game in state.games if game != old]
    facts = {**snapshot.facts.editions, **_newly_revised(snapshot)}
    return Competitions(facts.values(), sorted([*games, new] if new else games))


def stranded(snapshot: Snapshot, after: Competitions) -> list[Game]:
    """The games that would lose their fixture. A forfeit that loses its own is ignored."""
    return [each for each in after.broken_since(snapshot.competitions) if isinstance(each, Game)]


async def _check_and_open_runs(change: Change, after: Competitions) -> None:
    snapshot = change.snapshot
    if games := stranded(snapshot, after):
        game = games[-1]
        assert game.fixture_id is not None
        others = f", and so do {len(games) - 1} more" if games[2:] else ""
        others = f", and so does #{games[0].id}" if len(games) == 2 else others
        raise Refusal(
            f"Match #{game.id} in {snapshot.facts.editions[game.fixture_id.edition].name} "
            f"({' v '.join(map(snapshot.name, game.players))}) has been played and "
            f"depends on this{others}. First void it, or make it independent with /result edit."
        )
    await open_next_runs(change, after)


def _is_open_for(state: EditionState, game: Game) -> bool:
    fixture = state.fixture(game.fixture_id) if game.fixture_id else None
    if not fixture or not (fixture.state is FixtureState.OPEN or awaits_result(state, fixture)):
        return False
    return {*game.players} == {*fixture.players}


def _newly_revised(snapshot: Snapshot) -> dict[int, Edition]:
    """The first release's running editions, marked so that they end under today's rules."""
    states = snapshot.competitions.states
    return {
        number: edition.changed(revised_from=states[number].edition.revised_from)
        for number, edition in snapshot.facts.editions.items()
        if edition.revised_from != states[number].edition.revised_from
    }
