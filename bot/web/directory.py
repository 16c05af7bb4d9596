"""Which address is which league's, held in memory so that a request needs no database."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.store import leagues, posts
from bot.store.database import Store, StoreFault
from bot.store.leagues import League
from bot.store.sql import Db
from bot.turns import Asker, work_for
from bot.web.limits import Busy

RETRY_SECONDS = 5


class Site(NamedTuple):
    league: League
    address: str
    last_post: int  # posting a table moves the arrows, but is no change to the league


class Directory:
    def __init__(
        self, store: Store, is_in_server: Callable[[int], bool], tell: Callable[[int, bool], None]
    ) -> None:
        """`tell` is given each league whose site has changed, and whether its address has ended."""
        self._store, self._is_in_server, self._tell = store, is_in_server, tell
        self._by_address: dict[str, Site] = {}
        self._by_league: dict[int, Site] = {}
        self._readings: dict[int, asyncio.Task[None]] = {}  # each league's latest, until it ends
        self._unread: set[int] = set()  # leagues whose latest reading failed
        self._is_open = False

    async def open(self) -> None:
        async with self._store.read() as db:
            for league in await leagues.with_sites(db):
                self._put(league.id, await _site_of(db, league))
        self._is_open = True

    async def close(self) -> None:
        self._is_open = False
        await asyncio.gather(*self._readings.values(), return_exceptions=True)

    async def find(self, address: str) -> Site | None:
        """The site as of every change that has been committed."""
        if self._readings:
            site = self._by_address.get(address)
            concerned = [site.league.id] if site else self._readings
            if readings := [self._readings[each] for each in concerned if each in self._readings]:
                await asyncio.wait(readings)
        site = self._by_address.get(address)
        if site and site.league.id in self._unread:
            raise Busy  # it may be off, but a 404 would end its open pages for good
        return site if site and self._is_in_server(site.league.guild_id) else None

    def changed(self, league_id: int) -> None:
        if self._is_open:
            earlier = self._readings.get(league_id)
            self._readings[league_id] = asyncio.create_task(self._read(league_id, earlier))

    def left_server(self, guild_id: int) -> None:
        for site in self._by_league.values():
            if site.league.guild_id == guild_id:
                self._tell(site.league.id, True)

    async def _read(self, league_id: int, earlier: asyncio.Task[None] | None) -> None:
        work_for(Asker())
        try:
            if earlier:
                await asyncio.wait([earlier])
            async with self._store.read() as db:
                self._put(league_id, await _site_of(db, await leagues.get(db, league_id)))
            self._unread.discard(league_id)
        except StoreFault:
            self._unread.add(league_id)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.changed, league_id)
        finally:
            if self._readings[league_id] is asyncio.current_task():
                del self._readings[league_id]

    def _put(self, league_id: int, site: Site | None) -> None:
        if old := self._by_league.pop(league_id, None):
            del self._by_address[old.address]
        if site:
            self._by_league[league_id] = self._by_address[site.address] = site
        if site != old:
            self._tell(league_id, old is not None and old.address not in self._by_address)


async def _site_of(db: Db, league: League | None) -> Site | None:
    if league is None or league.site_address is None:
        return None
    return Site(league, league.site_address, await posts.last_posted_id(db, league.id))
