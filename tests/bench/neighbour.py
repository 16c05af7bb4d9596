"""A noisy neighbour: one server does its worst, and a second one is timed meanwhile."""

import asyncio
import itertools
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event

import psutil

from tests.bench import made_up, noise
from tests.bench.figures import percentile, row, spread
from tests.bench.in_use import timed_host

FEWEST_SAMPLES = 10


async def beside(make_noise):
    """`make_noise` fills the database, yields, makes its noise, and yields what came of it."""
    async with timed_host() as (host, watch):
        members = [host.member(f"Player {n}") for n in range(50)]
        place = host.guild.id, host.channel.id
        await made_up.fill(host.database, [place], "elo", 50, 1000, members)
        steps = make_noise(noise.Neighbour(host, watch))
        await anext(steps)
        await host.start()
        # No pair twice: the bot would ask whether it is the same game.
        ratings, ticks, pairs = [], [], list(itertools.combinations(members, 2))
        random.Random(1).shuffle(pairs)
        with peak_memory(host.process.pid) as peak:
            began, noisy = time.perf_counter(), asyncio.ensure_future(anext(steps))
            while pairs and (not noisy.done() or len(ratings) < FEWEST_SAMPLES):
                pair = pairs.pop()
                ticks.append((await watch.game(*pair))[1])
                ratings.append(await watch.command(pair[0], "rating"))
            outcome, is_right = await noisy
        worst = max(percentile(ratings, 0.99), percentile(ticks, 0.99))
        row(
            f"Beside {make_noise.__doc__}",
            f"/rating {spread(ratings)}; ✅ {spread(ticks)}; {peak[0]} MB",
            f"{outcome}; {len(ratings)} of each in {time.perf_counter() - began:.0f} s",
            "1 s, 500 MB",
            is_right and worst < 1 and peak[0] < 500,
        )


@contextmanager
def peak_memory(pid):
    """Gives a list that holds the most megabytes of the bot and its workers together."""
    peak, bot, is_done = [0], psutil.Process(pid), Event()

    def sample():
        while not is_done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                held = sum(each.memory_info().rss for each in [bot, *bot.children()])
                peak[0] = max(peak[0], held // 10**6)

    with ThreadPoolExecutor(1) as pool:
        sampling = pool.submit(sample)
        try:
            yield peak
        finally:
            is_done.set()
        sampling.result()


async def stopping():
    async with timed_host() as (host, watch):
        neighbour = noise.Neighbour(host, watch)
        await neighbour.fill("circuit", 2, 15_000)
        neighbour.crowd_the_games()
        file = "big.csv", made_up.results_file(2000, 100_000)
        await host.start()
        server = neighbour.server
        await server.boss.slash(server.channel, "league import", file=file)
        for _ in range(6):
            await server.boss.slash(server.channel, "table")
        await asyncio.sleep(1)
        began = time.perf_counter()
        status = await host.process.stop(signal.SIGTERM)
        took = time.perf_counter() - began
        work = "SIGTERM during an import and six /table of 15,000 crowded games"
        row(work, f"{took:.1f} s", f"status {status}", "10 s", took < 10 and status == 0)


async def every_row():
    for measure in ROWS.values():
        await measure()


ROWS = {f"neighbour-{each.__name__}": partial(beside, each) for each in noise.ROWS}
ROWS["neighbour-sigterm"] = stopping
