"""Reads a league from the store, taking from an earlier snapshot whatever has not changed."""

from bisect import insort
from dataclasses import replace

from bot.league.base.snapshot import Facts, Snapshot
from bot.league.base.workers import compute
from bot.rules.collector import collector_paused
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import (
    adjustments,
    editions,
    events,
    leagues,
    meetings,
    memberships,
    players,
    results,
    seasons,
)
from bot.store.database import Store
from bot.store.leagues import League
from bot.store.results import Result, State
from bot.store.sql import Db

# Counting fewer games than this takes too little time to hold up the event loop.
MANY_GAMES = 30_000


class NoSuchLeague(Refusal):
    def __init__(self) -> None:
        super().__init__("That league doesn't exist in this server.")


async def load(store: Store, league_id: int, previous: Snapshot | None = None) -> Snapshot:
    async with store.read() as db:
        league = await _league(db, league_id)
        if previous and previous.league.revision == league.revision:
            return previous
        facts, held = await _facts(db, league), await editions.rows_of(db, league_id)
        if previous and previous.league.revision >= league.reload_revision:
            known, rows = previous.games, []
            changed = await results.changed_since(db, league_id, previous.league.revision)
        else:
            known, rows, changed = [], await results.confirmed_rows(db, league_id), []

    def build() -> Snapshot:
        with collector_paused():
            games = _updated(known or sorted(map(results.game_of, rows)), changed)
            whole = replace(facts, games=games, editions=editions.parsed(held))
            return _warmed_up(Snapshot(whole, previous))

    return await compute(build)


async def load_outline(store: Store, league_id: int, with_fixtures: bool) -> Snapshot:
    """The league with no game rated. Its editions are there only `with_fixtures`."""
    async with store.read() as db:
        facts = await _facts(db, await _league(db, league_id))
        held = await editions.rows_of(db, league_id) if with_fixtures else []
        rows = await results.fixture_rows(db, league_id) if held else []

    def build() -> Snapshot:
        outline = Snapshot(replace(facts, editions=editions.parsed(held)))
        outline.games = sorted(map(results.game_of, rows))
        return _warmed_up(outline)

    return await compute(build)


async def _league(db: Db, league_id: int) -> League:
    league = await leagues.get(db, league_id)
    if league is None:
        raise NoSuchLeague
    return league


async def _facts(db: Db, league: League) -> Facts:
    """Reads all facts but the games and the editions."""
    return Facts(
        league,
        await seasons.of_league(db, league.id),
        await players.of_league(db, league.id),
        [],
        await adjustments.of_league(db, league.id),
        await events.delivered(db, league.id),
        deductions=await editions.deductions(db, league.id),
        memberships=await memberships.of_league(db, league.id),
        agreed=await meetings.agreed(db, league.id),
    )


def _warmed_up(snapshot: Snapshot) -> Snapshot:
    """Computes ahead, in this thread, the values that use cases read on the event loop."""
    _ = snapshot.competitions, snapshot.by_name, snapshot.by_user
    snapshot.points(snapshot.season.number)
    if len(snapshot.games) >= MANY_GAMES:
        _ = [(each.records, each.counted_losses) for each in snapshot.by_season.values()]
    return snapshot


def _updated(games: list[Game], changed: list[Result]) -> list[Game]:
    if not changed:
        return games
    stale = {result.game.id for result in changed}
    games = [game for game in games if game.id not in stale]
    for result in changed:
        if result.state is State.CONFIRMED:
            insort(games, result.game)
    return games
