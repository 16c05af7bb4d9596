"""A large league's site, served by the real process."""

import asyncio
import gzip
import re
import sys
import time
from contextlib import asynccontextmanager

from tests.bench.figures import ms, percentile, row, spread
from tests.bench.in_use import fill_large_league, timed_host
from tests.bench.visitors import OPEN_PAGES, REQUESTS_PER_SECOND, Client, rate
from tests.faults.hosted import ROOT
from tests.web.site import free_port

RESULTS = 100


async def site():
    for preset in "elo", "circuit":
        async with timed_host() as (host, watch):
            _, pairs, *_ = await fill_large_league(host, preset)
            listen = f"127.0.0.1:{free_port()}"
            settings = {"LEAGUEBOT_WEB_URL": f"http://{listen}", "LEAGUEBOT_WEB_LISTEN": listen}
            await host.start(await host.load(**settings))
            answer = await host.run(host.boss, "league web", access="public")
            address = re.search(r"http\S+", answer.content)[0]
            # The first result also posts the news of every edition that the league was made with.
            await watch.game(*pairs.pop())
            await host.delivered()
            body = await _table_page(watch, address, pairs, preset)
            await host.delivered()
            await _cached_rate(host.folder, address, body, preset)
            await _under_load(watch, address, pairs, preset)


async def _table_page(watch, address, pairs, preset):
    """Each request is the first after a result. Gives the last page, as it was sent."""
    client, times = Client(address), []
    body, _ = await client.get()
    for _ in range(RESULTS // 2):
        await watch.game(*pairs.pop())
        before, began = body, time.perf_counter()
        body, _ = await client.get()
        times.append(time.perf_counter() - began)
        assert body != before
    client.close()
    size = len(gzip.decompress(body))
    measured, sent = f"{size / 1000:.0f} KB", f"{len(body) / 1000:.0f} KB as sent"
    row(f"Table page, {preset}", measured, sent, "100 KB", size < 100_000)
    is_met = percentile(times, 0.99) < 0.1
    row(f"Table page just after a result, {preset}", spread(times), "", "100 ms", is_met)
    return body


async def _cached_rate(folder, address, body, preset):
    port, file = free_port(), folder / "page.gz"
    file.write_bytes(body)
    async with _visitors("bare", str(port), str(file)):
        # In turns, so that a slow moment of the machine falls on both.
        both = address, f"http://127.0.0.1:{port}/"
        rounds = [[await rate(each, seconds=0.4) for each in both] for _ in range(3)]
    ours, bare = map(max, zip(*rounds, strict=True))
    measured, beside = f"{ours:,.0f} a second", f"bare aiohttp {bare:,.0f}: {ours / bare:.2f}×"
    row(f"Cached table page, {preset}", measured, beside, "0.5×", ours >= bare / 2)


async def _under_load(watch, address, pairs, preset):
    """Results follow each other closely, so each ✅ meets the pages that the last ones woke."""
    async with _visitors("crowd", address) as crowd:
        times = []
        for _ in range(RESULTS):
            times.append((await watch.game(*pairs.pop()))[1])
            await asyncio.sleep(0.1)
        crowd.stdin.close()
        visits, refreshes = map(float, (await crowd.stdout.readline()).split())
    beside = f"{visits:.0f} requests a second, and {refreshes:.0f} from the open pages"
    is_met = percentile(times, 0.99) < 0.1 and visits > 0.95 * REQUESTS_PER_SECOND
    row(f"✅ with {OPEN_PAGES} open pages, {preset}", spread(times), beside, ms(0.1), is_met)


@asynccontextmanager
async def _visitors(*arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.bench.visitors", *arguments),
        cwd=ROOT,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert await process.stdout.readline() == b"Ready\n"
        yield process
    finally:
        process.stdin.close()
        await process.wait()
    assert process.returncode == 0
