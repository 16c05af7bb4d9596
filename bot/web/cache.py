"""Renders each page once for all who ask, behind people's work in Discord, and keeps it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from bot.league.base.services import Services
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.queries.site.public import depends_on_clock, public_snapshot
from bot.rules.errors import Refusal
from bot.turns import Asker, Turns, give_way, work_for
from bot.web.directory import Site
from bot.web.limits import Busy
from bot.web.responses import Prepared
from bot.web.routes import Arguments, Route
from bot.web.templating import Templates
from bot.web.visit import Visit

MOST_BYTES = 32 * 2**20
ENTRY_BYTES = 1000  # about what an entry takes besides its page
RENDERS_AT_ONCE = 2
MOST_WAITING, MOST_WAITING_PER_SERVER = 500, 100
RENDER_SECONDS = 30
CLOCK_SECONDS = 60


class Request(NamedTuple):
    site: Site
    route: Route
    arguments: Arguments

    @property
    def key(self) -> tuple[object, ...]:
        return self.site.address, self.route, self.arguments


class Entry(NamedTuple):
    page: Prepared
    revision: int  # can be later than the one that was asked for
    last_post: int
    minute: int | None  # the only one in which it holds, if it depends on the clock


class PageCache:
    def __init__(self, services: Services, templates: Templates, now: Callable[[], int]) -> None:
        self._services, self._templates, self._now = services, templates, now
        self._entries: OrderedDict[object, Entry] = OrderedDict()  # least recently used first
        self.size = 0
        self._renders: dict[Request, asyncio.Task[Prepared]] = {}
        self._turns = Turns(RENDERS_AT_ONCE, scheduled=RENDERS_AT_ONCE)

    def get(self, request: Request, since: int | None = None) -> Prepared | None:
        """The page as of the league's latest revision, or of any from `since` on."""
        entry = self._entries.get(request.key)
        if entry is None or entry.last_post != request.site.last_post:
            return None
        if entry.revision < (request.site.league.revision if since is None else since):
            return None
        if entry.minute is not None and entry.minute != self._now() // CLOCK_SECONDS:
            return None
        self._entries.move_to_end(request.key)
        return entry.page

    def is_rendering(self, request: Request) -> bool:
        return request in self._renders

    async def render(self, request: Request) -> Prepared:
        if request not in self._renders:
            self._require_room(request.site.league.guild_id)
            task = self._renders[request] = asyncio.create_task(self._render(request))
            task.add_done_callback(lambda _: self._finish(request))
        # The others still want it if this client hangs up.
        return await asyncio.shield(self._renders[request])

    async def close(self) -> None:
        for task in self._renders.values():
            task.cancel()
        await asyncio.gather(*self._renders.values(), return_exceptions=True)

    def _require_room(self, server: int) -> None:
        own = sum(each.site.league.guild_id == server for each in self._renders)
        if len(self._renders) >= MOST_WAITING or own >= MOST_WAITING_PER_SERVER:
            raise Busy

    def _finish(self, request: Request) -> None:
        task = self._renders.pop(request)
        if not task.cancelled():
            task.exception()  # nobody may be left to hear of it

    async def _render(self, request: Request) -> Prepared:
        league = request.site.league
        work_for(Asker(league.guild_id, is_scheduled=True))
        async with self._turns.take():
            if page := self.get(request):  # a render that waited ahead of this one made it
                return page
            await give_way()
            # Anew, or all the renders that were waiting when a person acted would stay hurried.
            work_for(Asker(league.guild_id, is_scheduled=True))
            now, began = self._now(), perf_counter()
            snapshot = await self._services.snapshot_for_visitor(league.id, now)
            if page := self.get(request, snapshot.same_since):
                entry = self._entries[request.key]
                self._keep(request.key, entry._replace(revision=snapshot.league.revision))
                return page
            async with asyncio.timeout(RENDER_SECONDS):
                reads, arguments = request.route.reads, dict(request.arguments)
                stored = reads and await reads(self._services.store, snapshot, now, **arguments)
                page = await compute(self._show, request, snapshot, now, stored, began)
        minute = now // CLOCK_SECONDS if depends_on_clock(snapshot) else None
        self._keep(
            request.key, Entry(page, snapshot.league.revision, request.site.last_post, minute)
        )
        return page

    def _show(
        self, request: Request, snapshot: Snapshot, now: int, stored: object, began: float
    ) -> Prepared:
        site, route, arguments = request
        public = public_snapshot(snapshot)
        visit = Visit(public, now, stored, site.address, route, arguments, self._templates, began)
        visit.pause()
        try:
            return Prepared.of(route.show(visit, **dict(arguments)))
        except Refusal as refusal:
            problem = self._templates.problem(
                route.path, 404, "Not found", str(refusal), visit.link()
            )
            return Prepared.of(problem)

    def _keep(self, key: object, entry: Entry) -> None:
        if old := self._entries.pop(key, None):
            self.size -= old.page.size + ENTRY_BYTES
        self._entries[key] = entry
        self.size += entry.page.size + ENTRY_BYTES
        while self.size > MOST_BYTES:
            self.size -= self._entries.popitem(last=False)[1].page.size + ENTRY_BYTES
