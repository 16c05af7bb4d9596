import asyncio
import gc
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import discord
import psutil
import pytest

from bot.league.base import budget, workers
from bot.league.base.budget import Budget, OverBudget, in_process, within_budget
from bot.league.base.services import IDLE_SECONDS, Services
from bot.league.base.workers import compute
from bot.league.posts.follow_up import before_change
from bot.rules.once import once
from bot.store.database import READERS, READERS_PER_SERVER, Store
from bot.turns import work_for_person
from tests.bench import made_up

PATIENCE = 60  # only ever used up by a failure


def in_server(server, work):
    async def run():
        work_for_person(server)
        return await work

    return asyncio.create_task(run())


class Endless:
    def __init__(self):
        self.began, self.ended = threading.Event(), threading.Event()

    def __call__(self):
        try:
            self.began.set()
            while True:
                time.sleep(0.001)
        finally:
            self.ended.set()


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "league.db")
    await store.open()
    yield store
    await store.close()


async def test_endless_work_stalls_no_other_server_and_ends_when_it_is_cancelled(store):
    jobs = [Endless() for _ in range(3 * workers.THREADS)]
    tasks = [in_server(1, compute(job)) for job in jobs]
    running = jobs[: workers.THREADS_PER_SERVER]

    async def compute_while_writing():
        async with store.write():
            return await compute(sum, [3, 4])

    async with asyncio.timeout(PATIENCE):
        assert await in_server(2, compute(sum, [1, 2])) == 3
        assert await in_server(1, compute_while_writing()) == 7
    assert all(job.began.wait(PATIENCE) for job in running)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    assert all(job.ended.wait(PATIENCE) for job in running)
    assert [job for job in jobs if job.began.is_set()] == running


async def test_a_server_leaves_readers_for_the_others(store):
    reading, go = [], asyncio.Event()

    async def read(server):
        async with store.read():
            reading.append(server)
            await go.wait() if server == 1 else None

    tasks = [in_server(1, read(1)) for _ in range(2 * READERS)]
    await asyncio.wait_for(in_server(2, read(2)), PATIENCE)
    assert reading.count(1) <= READERS_PER_SERVER
    go.set()
    await asyncio.gather(*tasks)


async def test_work_in_a_thread_is_stopped_past_its_budget(monkeypatch):
    monkeypatch.setattr(budget, "IN_THREAD", Budget(seconds=0, megabytes=10**6))
    job = Endless()
    with pytest.raises(OverBudget, match=r"0 seconds, so I stopped it\. Nothing was saved"):
        await within_budget(job)
    assert job.ended.is_set()

    def hoard():
        held = b"x" * 100 * 10**6
        Endless()()
        return held

    monkeypatch.setattr(budget, "IN_THREAD", Budget(PATIENCE, megabytes=20))
    with pytest.raises(OverBudget, match="20 MB of memory"):
        await within_budget(hoard)


async def test_work_that_misses_its_stop_is_stopped_again(monkeypatch):
    monkeypatch.setattr(budget, "IN_THREAD", Budget(seconds=0, megabytes=10**6))
    monkeypatch.setattr(workers, "SECONDS_BETWEEN_STOPS", 0.2)

    def carry_on():
        with suppress(workers.Stopped):  # as Python does in a weak reference's callback
            Endless()()
        for _ in range(PATIENCE * 100):
            time.sleep(0.01)

    with pytest.raises(OverBudget):
        await within_budget(carry_on)


@pytest.mark.parametrize(
    ("limits", "words"), [(Budget(0, 10**6), "0 seconds"), (Budget(PATIENCE, 5), "5 MB of memory")]
)
async def test_a_process_is_killed_past_its_budget(monkeypatch, limits, words):
    monkeypatch.setattr(budget, "IN_PROCESS", limits)
    before = psutil.Process().children()
    with pytest.raises(OverBudget, match=words):
        await in_process(partial(time.sleep, 10 * PATIENCE))
    assert psutil.Process().children() == before


async def test_a_server_leaves_a_process_for_the_others():
    endless = partial(time.sleep, 10 * PATIENCE)
    tasks = [in_server(1, in_process(endless)) for _ in range(2 * workers.PROCESSES)]
    assert await asyncio.wait_for(in_server(2, in_process(os.getpid)), PATIENCE) != os.getpid()
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def test_a_value_is_computed_once_and_holds_up_no_other():
    began, go = threading.Event(), threading.Event()

    class Table:
        computed = 0

        @once
        def value(self):
            self.computed += 1
            if self is slow:
                began.set()
                assert go.wait(PATIENCE)
            return object()

    slow = Table()
    with ThreadPoolExecutor(6) as pool:
        asked = [pool.submit(lambda: slow.value) for _ in range(6)]
        assert began.wait(PATIENCE) and Table().value
        go.set()
    assert len({each.result() for each in asked}) == slow.computed == 1


async def test_memory_is_flat_over_1000_loads_and_drops(store):
    await made_up.fill(store.path, [(1, 1)], "circuit", 10, 30)
    services, blocks = Services(store, discord.utils.utcnow, before_change), []
    for turn in range(1000):
        async with services.change_locks[turn]:
            assert (await services.snapshot(1)).standings.records
        services.forget_idle(services.now() + IDLE_SECONDS)
        if turn in (199, 999):
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    assert blocks[1] - blocks[0] < 400  # one block kept for each load would be 800
