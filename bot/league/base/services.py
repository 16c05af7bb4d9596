"""What every use case needs: the store, the clock, and the leagues that are in use."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from weakref import WeakValueDictionary

from bot.league.base.caps import Caps
from bot.league.base.clock import SteadyClock
from bot.league.base.loading import load
from bot.league.base.snapshot import Snapshot
from bot.store import outbox, usage
from bot.store.database import Store
from bot.store.sql import Db

IDLE_SECONDS = 15 * 60
MOST_CACHED = 100
MOST_CACHED_FOR_VISITORS = 10


class Locks:
    """A lock for each league, kept only while some task holds it or waits for it."""

    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, league_id: int) -> asyncio.Lock:
        return self._in_use.setdefault(league_id, asyncio.Lock())


class Services:
    def __init__(
        self,
        store: Store,
        clock: Callable[[], datetime],
        before_change: Callable[["Services", Snapshot, bool], Awaitable[Snapshot]],
        uptime: Callable[[], float] | None = None,
        caps: Caps | None = None,
    ) -> None:
        """`uptime` is a monotonic clock. Without it, a jump of `clock` can't be detected."""
        self.store = store
        self.clock = clock
        self.before_change = before_change
        self.uptime = uptime or (lambda: self.clock().timestamp())
        self.steady = SteadyClock()
        self.caps = caps or Caps()
        # Told which league has new outbox rows.
        self.wake: Callable[[int], None] = lambda league_id: None
        # Told which league may have changed, or gone.
        self.changed: Callable[[int], None] = lambda league_id: None
        # The web site's public address, if the host has switched it on.
        self.web_url: str | None = None
        # By server, since when the bot has heard its presses without a break. Absent during one.
        self.listening_since: dict[int, int] = {}
        # Held over a whole change, so that what it checked still holds when it commits.
        self.change_locks = Locks()
        # Keeps many callers from each computing the same snapshot.
        self._load_locks = Locks()
        self._cache: dict[int, tuple[int, Snapshot]] = {}  # least recently used first
        self._visited: dict[int, tuple[int, Snapshot]] = {}  # the same, of leagues not in use

    def now(self) -> int:
        return int(self.steady.read(self.clock().timestamp(), self.uptime()))

    async def snapshot(self, league_id: int) -> Snapshot:
        """The league as last committed."""
        async with self._load_locks[league_id]:
            held = self._cache if league_id in self._cache else self._visited
            previous = held.pop(league_id)[1] if league_id in held else None
            snapshot = await load(self.store, league_id, previous)
            self._cache[league_id] = self.now(), snapshot
        while len(self._cache) > MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        return snapshot

    async def snapshot_for_visitor(self, league_id: int, now: int) -> Snapshot:
        """As `snapshot`, but it is no use of the league: it pushes out none that is in use."""
        async with self._load_locks[league_id]:
            _, visited = self._visited.pop(league_id, (0, None))
            snapshot = await load(self.store, league_id, self.cached(league_id) or visited)
            if league_id in self._cache:
                self._cache[league_id] = self._cache[league_id][0], snapshot
            else:
                self._visited[league_id] = now, snapshot
        while len(self._visited) > MOST_CACHED_FOR_VISITORS:
            del self._visited[next(iter(self._visited))]
        return snapshot

    def cached(self, league_id: int) -> Snapshot | None:
        """The last snapshot, if one is held. It may be out of date."""
        return self._cache.get(league_id, (0, None))[1]

    def forget_idle(self, now: int) -> None:
        for held in self._cache, self._visited:
            for league_id, (used_at, _) in list(held.items()):
                if now - used_at >= IDLE_SECONDS:
                    del held[league_id]

    @asynccontextmanager
    async def write(self, league_id: int) -> AsyncIterator[Db]:
        """A transaction that may add to a league's outbox. It changes no facts."""
        async with self.store.write() as db:
            yield db
        self.changed(league_id)
        self.wake(league_id)

    async def drop_oldest_previews(self, guild_id: int) -> None:
        """Keeps within the cap. It refuses none, as a dismissed preview can't be cancelled."""
        if not self.caps.previews:
            return
        async with self.store.write() as db:
            hidden = await usage.drop_previews(db, guild_id, keep=self.caps.previews)
            for league_id in hidden:
                await outbox.put(db, league_id, "purge", None, self.now())
        for league_id in hidden:
            self.wake(league_id)
