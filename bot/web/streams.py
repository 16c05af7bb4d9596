"""Tells open pages that their league has changed. An event holds no data: pages ask again."""

import asyncio
import math
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

from aiohttp import web

from bot.web.connections import Connection
from bot.web.limits import Busy, TooManyRequests
from bot.web.responses import UNLISTED

HEARTBEAT_SECONDS = 25
# The card in Discord goes first, and then the pages don't all ask in the same instant.
DELAY_SECONDS = 0.2, 0.9
# However fast results come, a page is told no more often than this.
REST_SECONDS = 1.2
_HEADERS = UNLISTED | {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store, no-transform",
    "X-Accel-Buffering": "no",  # nginx would otherwise hold the events back
}


class Streams:
    def __init__(self, most: int, now: Callable[[], int]) -> None:
        """One league may have half of `most`, and one client, such as a venue's wifi, a third."""
        self.most, self._now = most, now
        # Each stream's event, and when it was last set.
        self._by_league: dict[int, dict[asyncio.Event, float]] = defaultdict(dict)
        self._by_client: Counter[str] = Counter()
        self._due: set[asyncio.Event] = set()  # those that a timer is about to set
        self.count = 0

    def tell(self, league_id: int, has_ended: bool) -> None:
        """By timers, since waking hundreds of tasks at once would hold up the event loop."""
        loop, now = asyncio.get_running_loop(), time.perf_counter()
        streams = self._by_league.get(league_id, {})
        for changed, told_at in streams.items():
            if has_ended:
                changed.set()
            elif changed not in self._due:
                self._due.add(changed)
                delay = max(random.uniform(*DELAY_SECONDS), told_at + REST_SECONDS - now)
                streams[changed] = now + delay
                loop.call_later(delay, self._wake, changed)

    def _wake(self, changed: asyncio.Event) -> None:
        self._due.remove(changed)
        changed.set()

    async def serve(
        self,
        request: web.BaseRequest,
        league_id: int,
        client: str,
        is_on: Callable[[], Awaitable[object]],
    ) -> web.StreamResponse:
        response = web.StreamResponse(headers=_HEADERS)
        with self._place(league_id, client) as changed, suppress(ConnectionError, Busy):
            await response.prepare(request)
            has_changed = True  # perhaps between the page and its stream
            while await is_on():
                cast(Connection, request.protocol).allow(HEARTBEAT_SECONDS)
                # The id is the bot's time, for a round clock: a television's own can be wrong.
                event = b"id: %d\ndata: changed\n\n" % self._now()
                await response.write(event if has_changed else b": still here\n\n")
                if has_changed := await _is_set_soon(changed):
                    changed.clear()
            await response.write(b"data: gone\n\n")
        return response

    @contextmanager
    def _place(self, league_id: int, client: str) -> Iterator[asyncio.Event]:
        if self._by_client[client] >= self.most // 3:
            raise TooManyRequests
        if self.count >= self.most or len(self._by_league.get(league_id, ())) >= self.most // 2:
            raise Busy
        changed = asyncio.Event()
        self._by_league[league_id][changed] = -math.inf
        self._by_client[client] += 1
        self.count += 1
        try:
            yield changed
        finally:
            self.count -= 1
            self._by_client[client] -= 1
            del self._by_league[league_id][changed]
            if not self._by_client[client]:
                del self._by_client[client]
            if not self._by_league[league_id]:
                del self._by_league[league_id]


async def _is_set_soon(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            await event.wait()
    return event.is_set()
