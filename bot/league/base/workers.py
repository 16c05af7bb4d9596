"""Runs heavy work in threads, of which each server has a bounded share."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Generic, NamedTuple, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from bot.store.database import is_writing
from bot.turns import Turns

P = ParamSpec("P")
T = TypeVar("T")

THREADS, THREADS_PER_SERVER = 8, 2
PROCESSES = 2
SECONDS_BETWEEN_STOPS = 1.0


class Limits(NamedTuple):
    """The semaphores that limit heavy work."""

    threads: Turns
    budgeted: Turns  # the share of the threads that may run work with a budget
    processes: Turns


_limits: WeakKeyDictionary[asyncio.AbstractEventLoop, Limits] = WeakKeyDictionary()
# Not the loop's own pool, which looks up Discord's address. `Limits` is what limits it.
_pool = ThreadPoolExecutor(2 * (THREADS + PROCESSES), "worker")
_is_in_worker = ContextVar("is_in_worker", default=False)


class Stopped(BaseException):
    """Raised inside work that has to end. `except Exception` doesn't catch it."""


class Stoppable(Generic[T]):
    """Work that another thread can end, at its next line of Python."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._thread: int | None = None
        self._is_stopped = False

    def run(self) -> T:
        try:
            try:
                self._begin()
                return self._work()
            finally:
                self._end()
        finally:
            self._end()  # the first can itself be stopped

    def stop(self) -> None:
        with self._lock:
            was_stopped, self._is_stopped = self._is_stopped, True
        if not was_stopped:
            self._interrupt()

    def _begin(self) -> None:
        with self._lock:
            if self._is_stopped:
                raise Stopped
            self._thread = threading.get_ident()

    def _end(self) -> None:
        with self._lock:
            self._thread = None

    def _interrupt(self) -> None:
        """Repeats until the work ends: Python ignores an exception that lands in a finalizer."""
        with self._lock:
            if self._thread is None:
                return
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread), ctypes.py_object(Stopped)
            )
        again = threading.Timer(SECONDS_BETWEEN_STOPS, self._interrupt)
        again.daemon = True
        again.start()


def limits() -> Limits:
    loop = asyncio.get_running_loop()
    if loop not in _limits:
        threads = Turns(THREADS, per_server=THREADS_PER_SERVER)
        _limits[loop] = Limits(threads, Turns(THREADS // 2), Turns(PROCESSES))
    return _limits[loop]


async def compute(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Waits for the server's turn, and runs `work` in a thread. Cancelling this stops the work."""
    task = partial(work, *args, **kwargs)
    if _is_in_worker.get():
        return task()
    if is_writing():  # every server waits for the writer, so its holder must not queue
        return await in_thread(task)
    async with limits().threads.take():
        return await in_thread(task)


async def in_thread(work: Callable[[], T]) -> T:
    """Runs `work` in a thread at once, for a caller that holds a turn already."""
    stoppable, context = Stoppable(work), copy_context()
    context.run(_is_in_worker.set, True)
    try:
        return await asyncio.get_running_loop().run_in_executor(_pool, context.run, stoppable.run)
    except asyncio.CancelledError:
        stoppable.stop()
        raise
