"""Runs work whose cost an organizer's input decides, and stops it when it costs too much."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from time import perf_counter
from typing import NamedTuple, ParamSpec, TypeVar

import psutil

from bot.league.base.workers import Stoppable, Stopped, compute, in_thread, limits
from bot.rules.errors import Refusal
from bot.store.database import is_writing

P = ParamSpec("P")
T = TypeVar("T")

SECONDS_BETWEEN_CHECKS = 0.05


class Budget(NamedTuple):
    seconds: float
    megabytes: float


IN_THREAD = Budget(30, 400)
IN_PROCESS = Budget(120, 700)


class OverBudget(Refusal):
    def __init__(self, limit: str) -> None:
        super().__init__(
            f"That needed more than the limit of {limit}, so I stopped it. Nothing was saved. "
            "Try it with less: a smaller file, fewer results or simpler rules."
        )


async def within_budget(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """As `compute`, for work that is mostly Python. A server runs one of these at a time."""
    async with nullcontext() if is_writing() else limits().budgeted.take():
        return await compute(_run_here, partial(work, *args, **kwargs))


async def in_process(work: Callable[[], T], scale: float = 1) -> T:
    """For large files: C code can't be stopped in a thread, and keeps the GIL while it parses.

    `work` and what it gives must pickle. `scale` multiplies the budget.
    """
    budget = Budget(*(round(limit * scale, 2) for limit in IN_PROCESS))
    async with limits().processes.take():
        process = _start()
        try:
            return await in_thread(partial(_run_in, process, work, budget))
        finally:
            process.kill()


def _run_here(work: Callable[[], T]) -> T:
    stoppable, bot = Stoppable(work), psutil.Process()
    # A thread has no memory of its own, so it is charged with what the whole bot gains meanwhile.
    with _watched(bot, IN_THREAD, stoppable.stop, bot.memory_info().rss) as exceeded:
        try:
            return stoppable.run()
        except Stopped:
            if not exceeded:
                raise
    raise OverBudget(exceeded[0])


@contextmanager
def _watched(
    process: psutil.Process, budget: Budget, stop: Callable[[], None], bytes_before: int = 0
) -> Iterator[list[str]]:
    """Calls `stop` when a limit is exceeded, and adds its wording to the list that it gives."""
    exceeded: list[str] = []
    is_done, began = threading.Event(), perf_counter()

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not exceeded and not is_done.wait(SECONDS_BETWEEN_CHECKS):
                if perf_counter() - began > budget.seconds:
                    exceeded.append(f"{budget.seconds:,.0f} seconds")
                elif process.memory_info().rss - bytes_before > budget.megabytes * 10**6:
                    exceeded.append(f"{budget.megabytes:,.0f} MB of memory")
        if exceeded:
            stop()

    try:
        threading.Thread(target=watch, daemon=True).start()
        yield exceeded
    finally:
        is_done.set()


def _start() -> subprocess.Popen[bytes]:
    # Not multiprocessing: its workers wait for ever when the bot is killed.
    script = f"import gc; gc.disable(); from {__name__} import serve; serve({os.getpid()})"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", script],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "DISCORD_TOKEN": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is the bot's to handle
    )


def _run_in(process: subprocess.Popen[bytes], work: Callable[[], T], budget: Budget) -> T:
    with _watched(psutil.Process(process.pid), budget, process.kill) as exceeded, process:
        output, _ = process.communicate(pickle.dumps(work))
    if exceeded:
        raise OverBudget(exceeded[0])
    if process.returncode:
        raise ChildProcessError(f"A worker process ended with status {process.returncode}")
    answer: T | Refusal = pickle.loads(output)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def serve(bot_id: int) -> None:
    """The worker process: work comes on standard input, and its answer goes to standard output."""
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with, args=[bot_id], daemon=True).start()
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except Refusal as refusal:
        answer = Refusal(str(refusal))
    with suppress(BrokenPipeError):  # the bot was killed meanwhile
        pickle.dump(answer, sys.stdout.buffer)
    gc.freeze()  # or Python scans every object on its way out, while the bot waits


def _end_with(bot_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(bot_id).wait()
    os._exit(1)
