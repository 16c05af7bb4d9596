"""Does work on a league's stored facts within a budget, in a process of its own if it is large."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.league.budget import in_process, within_budget
from bot.league.call import Call
from bot.league.loading import load
from bot.league.snapshot import Snapshot
from bot.store.database import Store
from bot.store.imports import Onlooker

T = TypeVar("T")
Work = Callable[[Store, Snapshot], Awaitable[T]]  # it, and what it gives, must pickle

# Below this many results, starting a process takes longer than the work.
SMALL_LEAGUE = 1000
# The budget grows with the league, so that none is too large to be exported.
RESULTS_PER_BUDGET = 200_000


async def study(call: Call, work: Work[T], *, is_heavy: bool = False) -> T:
    """Runs `work` on the league as last committed."""
    return await read_apart(call, partial(_on_snapshot, call.league.id, work), is_heavy=is_heavy)


async def read_apart(
    call: Call, work: Callable[[Store], Awaitable[T]], *, is_heavy: bool = False
) -> T:
    """As `study`, for work that needs no ratings."""
    task = partial(_run, call.core.store.path, work)
    if not is_heavy and call.league.last_result < SMALL_LEAGUE:
        return await within_budget(task)
    return await in_process(task, scale=1 + call.league.last_result / RESULTS_PER_BUDGET)


async def _on_snapshot(league_id: int, work: Work[T], store: Store) -> T:
    return await work(store, await load(store, league_id))


def _run(database: Path, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        return await work(Onlooker(database))

    return asyncio.run(run())
