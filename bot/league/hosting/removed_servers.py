"""Erases a server some days after the bot was removed from it, if the host has asked for that."""

import json
import logging
from collections.abc import Awaitable, Callable, Set

from bot.league.base.services import Services
from bot.league.hosting.purging import erase_server
from bot.rules.game import DAY
from bot.store import accounts, meta

log = logging.getLogger(__name__)


class RemovedServers:
    """Counts only the time that the bot has run without a server. No wrong clock shortens that."""

    def __init__(
        self, services: Services, days: int, is_gone: Callable[[int], Awaitable[bool]]
    ) -> None:
        """`is_gone` asks Discord once more, just before a server is erased. 0 days is never."""
        self.services, self.days, self.is_gone = services, days, is_gone
        self._counted_to: float | None = None

    async def tick(self, present: Set[int]) -> None:
        """`present` includes the servers that have an outage."""
        for guild_id, seconds in (await self._count(present)).items():
            if seconds >= self.days * DAY and await self.is_gone(guild_id):
                await erase_server(self.services, guild_id)
                log.info("Erased server %s, which removed the bot", guild_id)

    async def _count(self, present: Set[int]) -> dict[int, float]:
        uptime = self.services.uptime()
        passed = 0 if self._counted_to is None else uptime - self._counted_to
        self._counted_to = uptime
        async with self.services.store.read() as db:
            before = dict(json.loads(await meta.get(db, "removed-servers") or "[]"))
            absent = await accounts.servers(db) - present if self.days else set()
        away = {each: before[each] + passed if each in before else 0 for each in absent}
        if away != before:
            async with self.services.store.write() as db:
                await meta.put(db, "removed-servers", json.dumps(list(away.items())))
        return away
