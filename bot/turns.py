"""Shares the workers and the database among servers, with people ahead of scheduled work."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from weakref import WeakSet

NO_SERVER = 0
# The longest that the bot should take over a command or reaction.
ANSWER_SECONDS = 0.1
QUIET_SECONDS = 0.01
LONGEST_WAIT_SECONDS = 0.25

Turn = asyncio.Future[tuple[int, bool]]  # gives its server, and whether it counts as scheduled
Queues = dict[int, deque[Turn]]  # by server; the next to be served comes first


@dataclass(eq=False)
class Asker:
    """The server that a task works for, and whether the work is scheduled or a person waits."""

    server: int = NO_SERVER
    is_scheduled: bool = False
    when_hurried: list[Callable[[], None]] = field(default_factory=list)

    def hurry(self, server: int) -> None:
        """Moves scheduled work to the people's queue, as a person now waits for it."""
        if self.is_scheduled:
            self.server, self.is_scheduled = server, False
            for queue_again in self.when_hurried:
                queue_again()


_asker: ContextVar[Asker] = ContextVar("asker")
_scheduled: WeakSet[Asker] = WeakSet()
_last_action = 0.0


def current_asker() -> Asker:
    return _asker.get(None) or Asker()


def work_for(asker: Asker) -> None:
    """Sets the asker for the rest of this task, and for the tasks that it starts."""
    _asker.set(asker)
    if asker.is_scheduled:
        _scheduled.add(asker)


def work_for_person(server: int | None) -> None:
    """The server's scheduled work is hurried too: it may hold a lock that the person needs."""
    global _last_action
    _last_action = time.perf_counter()  # a simulated server moves `monotonic`, but only for itself
    work_for(Asker(server or NO_SERVER))
    for each in list(_scheduled):
        if each.server == server:
            each.hurry(each.server)


async def give_way() -> None:
    """Lets a person who has just acted be answered first, as all threads share one GIL."""
    for _ in _busy_moments(time.perf_counter()):
        await asyncio.sleep(QUIET_SECONDS)


def give_way_in_thread(began: float) -> None:
    """The same for work that is under way, if a person has acted since it began."""
    if _last_action > began:
        for _ in _busy_moments(began):
            time.sleep(QUIET_SECONDS)


def _busy_moments(began: float) -> Iterator[None]:
    """Ends once the process has been mostly idle for one of the caller's sleeps."""
    while time.perf_counter() < min(_last_action + ANSWER_SECONDS, began + LONGEST_WAIT_SECONDS):
        used = time.process_time()
        yield
        if time.process_time() - used < QUIET_SECONDS / 2:
            return


class Turns:
    """A semaphore that serves servers in rotation, and people before scheduled work.

    One server holds at most `per_server` places, and all scheduled work together `scheduled`.
    """

    def __init__(self, places: int, *, per_server: int = 1, scheduled: int = 2) -> None:
        self._free = places
        self._per_server = per_server
        self._free_for_scheduled = scheduled
        self._held: Counter[int] = Counter()
        self._people: Queues = {}
        self._scheduled: Queues = {}

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        asker = current_asker()
        turn: Turn = asyncio.get_running_loop().create_future()

        def queue() -> None:
            queues = self._scheduled if asker.is_scheduled else self._people
            queues.setdefault(asker.server, deque()).append(turn)
            self._hand_out()

        asker.when_hurried.append(queue)
        try:
            queue()
            await turn
            yield
        finally:
            asker.when_hurried.remove(queue)
            if not turn.cancel() and not turn.cancelled():
                self._count(*turn.result(), -1)
                self._hand_out()

    def _hand_out(self) -> None:
        while self._free:
            queues, server = self._people, self._first_under(self._per_server, self._people)
            if server is None and self._free_for_scheduled:
                queues, server = self._scheduled, self._first_under(1, self._scheduled)
            if server is None:
                return
            queue = queues.pop(server)
            turn = queue.popleft()
            if queue:
                queues[server] = queue
            if not turn.done():  # neither cancelled, nor hurried and served already
                turn.set_result((server, queues is self._scheduled))
                self._count(*turn.result(), 1)

    def _first_under(self, places: int, queues: Queues) -> int | None:
        return next((server for server in queues if self._held[server] < places), None)

    def _count(self, server: int, is_scheduled: bool, places: int) -> None:
        self._free -= places
        self._free_for_scheduled -= places * is_scheduled
        self._held[server] += places
        if not self._held[server]:
            del self._held[server]
