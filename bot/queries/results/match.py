"""One match, as its card shows it."""

from dataclasses import dataclass

from bot.league.base.context import LeagueContext
from bot.league.base.snapshot import Snapshot
from bot.league.results.lifecycle import fetch
from bot.store import audit, results
from bot.store.results import Result


@dataclass(frozen=True)
class Card:
    snapshot: Snapshot
    result: Result
    ruling: audit.AuditLine | None


async def card(context: LeagueContext, number: int) -> Card:
    # Under the lock, so that the result and the ratings are of one revision.
    async with context.services.change_locks[context.league.id]:
        snapshot = await context.snapshot()
        async with context.services.store.read() as db:
            result = await fetch(db, snapshot, number)
            rulings = await audit.rulings(db, context.league.id, [number])
    return Card(snapshot, result, rulings.get(number))


async def find_result(context: LeagueContext, number: int) -> Result | None:
    async with context.services.store.read() as db:
        return await results.get(db, context.league.id, number)
