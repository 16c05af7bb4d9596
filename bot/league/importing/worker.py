"""Does work on a league in a process of its own, where it can't hold up the other leagues."""

import asyncio
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from bot.league.call import Call
from bot.league.core import Core
from bot.league.loading import load
from bot.league.snapshot import Snapshot
from bot.rules.errors import Refusal
from bot.store.database import Store
from bot.store.imports import Onlooker

T = TypeVar("T")
Work = Callable[[Store, Snapshot], Awaitable[T]]  # it, and what it gives, must pickle

# Below this many results, starting a process takes longer than the work.
SMALL_LEAGUE = 1000
MOST_PROCESSES = 2
MOST_SECONDS = 300

_turns: WeakKeyDictionary[Core, asyncio.Semaphore] = WeakKeyDictionary()


async def study(call: Call, work: Work[T], *, is_heavy: bool = False) -> T:
    """Runs `work` on the league as last committed."""
    task = call.core.store.path, call.league.id, work
    if not is_heavy and call.league.last_result < SMALL_LEAGUE:
        return await asyncio.to_thread(lambda: asyncio.run(_run(*task)))
    async with _turns.setdefault(call.core, asyncio.Semaphore(MOST_PROCESSES)):
        process = await asyncio.to_thread(_start)
        try:
            answer: T | Refusal = await asyncio.to_thread(_ask, process, pickle.dumps(task))
        finally:
            process.kill()
    if isinstance(answer, Refusal):
        raise answer
    return answer


async def _run(database: Path, league_id: int, work: Work[T]) -> T:
    store = Onlooker(database)
    return await work(store, await load(store, league_id))


def _start() -> subprocess.Popen[bytes]:
    # Not multiprocessing: its workers wait for ever when the bot is killed.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "DISCORD_TOKEN": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is the bot's to handle
    )


def _ask(process: subprocess.Popen[bytes], task: bytes) -> T | Refusal:
    with process:
        try:
            output, _ = process.communicate(task, MOST_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            return Refusal(f"That took over the limit of {MOST_SECONDS} seconds. Split the file.")
    if process.returncode:
        raise ChildProcessError(f"The import worker ended with status {process.returncode}")
    answer: T | Refusal = pickle.loads(output)
    return answer


def _serve() -> None:
    gc.disable()
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        answer = asyncio.run(_run(*pickle.load(sys.stdin.buffer)))
    except Refusal as refusal:
        answer = Refusal(str(refusal))
    with suppress(BrokenPipeError):  # the bot was killed meanwhile
        pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
