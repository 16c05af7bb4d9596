"""Who changed what and why."""

from typing import NamedTuple

from bot.league.base.context import LeagueContext
from bot.league.results.lifecycle import fetch
from bot.queries.base import LeagueInfo
from bot.store import audit

PAGE_SIZE = 8


class LogPage(NamedTuple):
    info: LeagueInfo
    wanted: audit.Filter
    lines: list[audit.AuditLine]  # newest first
    number: int
    total: int  # of lines, on every page


async def read_log(context: LeagueContext, wanted: audit.Filter, number: int = 1) -> LogPage:
    """A page number out of range gives the nearest page."""
    context.require_organizer()
    snapshot = await context.snapshot()
    async with context.store.read() as db:
        if wanted.match:
            await fetch(db, snapshot, wanted.match)
        total = await audit.count(db, context.league.id, wanted)
        number = max(1, min(number, -(-total // PAGE_SIZE)))
        lines = await audit.newest(
            db, context.league.id, wanted, (number - 1) * PAGE_SIZE, PAGE_SIZE
        )
    return LogPage(LeagueInfo.of(snapshot), wanted, lines, number, total)
