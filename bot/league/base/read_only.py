"""Runs read-only work on a league within a budget, in its own process if the league is large."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.league.base.budget import in_process, within_budget
from bot.league.base.context import LeagueContext
from bot.league.base.loading import load
from bot.league.base.snapshot import Snapshot
from bot.store.database import Store
from bot.store.imports import ReadOnlyStore

T = TypeVar("T")
Work = Callable[[Store, Snapshot], Awaitable[T]]  # it, and what it gives, must pickle

# Below this many results, starting a process takes longer than the work.
SMALL_LEAGUE = 1000
# The budget grows with the league, so that none is too large to be exported.
RESULTS_PER_BUDGET = 200_000


async def run_on_snapshot(context: LeagueContext, work: Work[T], *, is_heavy: bool = False) -> T:
    """Runs `work` on the league as last committed."""
    return await run_on_store(
        context, partial(_on_snapshot, context.league.id, work), is_heavy=is_heavy
    )


async def run_on_store(
    context: LeagueContext, work: Callable[[Store], Awaitable[T]], *, is_heavy: bool = False
) -> T:
    """As `run_on_snapshot`, for work that needs no ratings."""
    task = partial(_run, context.store.path, work)
    if not is_heavy and context.league.last_result < SMALL_LEAGUE:
        return await within_budget(task)
    return await in_process(task, scale=1 + context.league.last_result / RESULTS_PER_BUDGET)


async def _on_snapshot(league_id: int, work: Work[T], store: Store) -> T:
    return await work(store, await load(store, league_id))


def _run(database: Path, work: Callable[[Store], Awaitable[T]]) -> T:
    async def run() -> T:
        return await work(ReadOnlyStore(database))

    return asyncio.run(run())
