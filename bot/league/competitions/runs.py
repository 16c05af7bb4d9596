"""A nonstop title: one run leads to the next."""

from bot.league.core import Core
from bot.league.snapshot import Snapshot


async def lock_due_seeds(core: Core, snapshot: Snapshot) -> Snapshot:
    return snapshot
