"""The web server: it finds a request's league and page, and answers from the cache."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextvars import Context, copy_context
from functools import partial
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network
from pkgutil import walk_packages
from typing import cast

from aiohttp import web

from bot.league.base.loading import NoSuchLeague
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.web import pages
from bot.web.cache import RENDER_SECONDS, PageCache, Request
from bot.web.connections import Connection, Listener, why_cannot_listen
from bot.web.directory import Directory, Site
from bot.web.limits import Busy, Clients, RateLimit, TooManyRequests
from bot.web.responses import LISTED, UNCHANGING, UNLISTED, Prepared, is_for_programs
from bot.web.routes import find_route
from bot.web.streams import Streams
from bot.web.templating import Templates

log = logging.getLogger(__name__)

# For each client: a second, and in a burst. All the phones on a venue's wifi are one client.
REQUESTS = 300, 2000
RENDERS = 10, 150

_PROBLEMS = {
    404: ("Not found", "There is no league at this address. Ask its organizers for the link."),
    405: ("Read only", "Results are reported in Discord."),
    429: ("Too many requests", "Wait a few seconds, then try again."),
    500: ("Something went wrong", "The fault is in the bot's log. Tell whoever hosts it."),
    503: ("Back in a moment", "The site is busy or starting. Try again in a few seconds."),
}
_EXTRA_HEADERS = {405: {"Allow": "GET, HEAD"}, 429: {"Retry-After": "5"}, 503: {"Retry-After": "5"}}


class Website:
    def __init__(
        self,
        services: Services,
        url: str,
        proxies: Sequence[IPv4Network | IPv6Network],
        is_in_server: Callable[[int], bool],
    ) -> None:
        for module in walk_packages(pages.__path__, f"{pages.__name__}."):
            import_module(module.name)
        # Until the bot knows its servers, a 404 could be wrong, and would end open pages.
        self.is_ready = False
        self._templates = Templates(url)
        self._problems = {
            (status, is_for_programs(path)): Prepared.of(
                self._templates.problem(path, status, *words)
            )
            for path in ("", "table.json")
            for status, words in _PROBLEMS.items()
        }
        self._clients = Clients(proxies)
        self.requests, self.renders = RateLimit(*REQUESTS), RateLimit(*RENDERS)
        self.listener = Listener(self._handle, self._clients)
        # A simulated server keeps its clock in the context, which requests don't inherit.
        now = partial(copy_context().run, services.now)
        self.streams = Streams(self.listener.room // 2, now)
        self.directory = Directory(services.store, is_in_server, self.streams.tell)
        self.cache = PageCache(services, self._templates, now)

    async def start(self, host: str, port: int) -> None:
        await self.directory.open()
        try:
            # In a context of their own, requests are no part of any server's work.
            await Context().run(asyncio.create_task, self.listener.start(host, port))
        except OSError as error:
            raise Refusal(why_cannot_listen(error, host, port)) from None
        log.info("The leagues' sites are under %s, on port %d", self._templates.url, port)

    async def stop(self) -> None:
        await self.listener.stop()
        await self.cache.close()
        await self.directory.close()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = cast(Connection, request.protocol)
        client = self._clients.behind(
            connection.peer, request.headers.getall("X-Forwarded-For", ())
        )
        connection.allow(RENDER_SECONDS)
        try:
            self.requests.take(client)
            return await self._answer(request, client)
        except TooManyRequests:
            return self._problem(request, 429)
        except NoSuchLeague:
            return self._problem(request, 404)
        except (Busy, StoreFault, TimeoutError):
            return self._problem(request, 503)
        except Exception:
            log.exception("A page failed")  # without its address, which may be a secret
            return self._problem(request, 500)
        finally:
            connection.allow()

    async def _answer(self, request: web.BaseRequest, client: str) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            return self._problem(request, 405)
        # A proxy may or may not take the public address's own path off.
        whole = request.path.removeprefix(f"{self._templates.prefix}/").removeprefix("/")
        address, slash, path = whole.partition("/")
        if address == "static" and path in self._templates.static:
            return self._templates.static[path].answer(request, UNCHANGING)
        if not self.is_ready:
            raise Busy
        if (site := await self.directory.find(address)) is None:
            raise NoSuchLeague
        if not slash:
            location = request.rel_url.with_path(self._home(site), encoded=True, keep_query=True)
            return web.Response(status=302, headers=UNLISTED | {"Location": str(location)})
        if path == "events" and request.method == "GET":
            is_on = partial(self.directory.find, address)
            return await self.streams.serve(request, site.league.id, client, is_on)
        return await self._page(request, client, site, path)

    async def _page(
        self, request: web.BaseRequest, client: str, site: Site, path: str
    ) -> web.Response:
        try:
            wanted = Request(site, *find_route(path, request.query))
        except Refusal as refusal:
            self.renders.take(client)
            problem = self._templates.problem(
                path, 404, "Not found", str(refusal), self._home(site)
            )
            return Prepared.of(problem).answer(request, UNLISTED)
        if (page := self.cache.get(wanted)) is None:
            if not self.cache.is_rendering(wanted):
                self.renders.take(client)
            page = await self.cache.render(wanted)
            if await self.directory.find(site.address) is None:  # switched off meanwhile
                raise NoSuchLeague
        return page.answer(request, LISTED if site.league.site_access == "public" else UNLISTED)

    def _home(self, site: Site) -> str:
        return f"{self._templates.prefix}/{site.address}/"

    def _problem(self, request: web.BaseRequest, status: int) -> web.Response:
        problem = self._problems[status, is_for_programs(request.path)]
        return problem.answer(request, UNLISTED | _EXTRA_HEADERS.get(status, {}))
