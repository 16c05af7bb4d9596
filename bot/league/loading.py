"""Reads a league from the store, taking from an earlier snapshot whatever has not changed."""

from dataclasses import replace

from bot.league.snapshot import Facts, Snapshot
from bot.league.workers import compute
from bot.rules.collector import collector_paused
from bot.rules.errors import Refusal
from bot.rules.game import Game
from bot.store import adjustments, editions, events, leagues, players, results, seasons
from bot.store.database import Store
from bot.store.results import Result, State


class NoSuchLeague(Refusal):
    def __init__(self) -> None:
        super().__init__("That league doesn't exist in this server.")


async def load(store: Store, league_id: int, previous: Snapshot | None = None) -> Snapshot:
    async with store.read() as db:
        league = await leagues.get(db, league_id)
        if league is None:
            raise NoSuchLeague
        if previous and previous.league.revision == league.revision:
            return previous
        facts = Facts(
            league,
            await seasons.of_league(db, league_id),
            await players.of_league(db, league_id),
            [],
            await adjustments.of_league(db, league_id),
            await events.delivered(db, league_id),
            await editions.of_league(db, league_id),
            await editions.deductions(db, league_id),
        )
        if previous and previous.league.revision >= league.reload_revision:
            known, rows = previous.games, []
            changed = await results.changed_since(db, league_id, previous.league.revision)
        else:
            known, rows, changed = [], await results.confirmed_rows(db, league_id), []

    def build() -> Snapshot:
        with collector_paused():
            games = _updated(known or sorted(map(results.game_of, rows)), changed)
            return Snapshot(replace(facts, games=games), previous)

    return await compute(build)


def _updated(games: list[Game], changed: list[Result]) -> list[Game]:
    if not changed:
        return games
    stale = {result.game.id for result in changed}
    fresh = [result.game for result in changed if result.state is State.CONFIRMED]
    return sorted([game for game in games if game.id not in stale] + fresh)
