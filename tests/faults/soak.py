"""Kills the real bot again and again while it is busy: `python -m tests.faults.soak`."""

import argparse
import asyncio
import signal
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.faults.crowd import Crowd
from tests.faults.hosted import hosting, until
from tests.faults.soak_checks import check_all
from tests.faults.stand_in import LOST

CHECK_EVERY = 20
LONGEST_AIM = 10  # seconds to wait for a moment that may never come

# A moment picked by the clock alone would seldom fall in the narrow windows, so some aim at them.
MOMENTS = {
    "at any time": 10,
    "while starting": 1,
    "with an import half written": 2,
    "POST /channels/*/messages": 4,
    "PATCH /channels/*/messages/*": 1,
    "PUT /channels/*/reactions/*": 1,
    "PATCH /webhooks/*": 1,
}


async def soak(folder, moments, random, progress=lambda kills: None):
    """Kills the bot at each of `moments`, and gives the figures. A broken promise raises."""
    async with hosting(folder) as hosted:
        crowd, hit = Crowd(hosted, random), Counter()
        await hosted.start()
        await crowd.create_leagues()
        await hosted.process.stop()
        loaded = await hosted.load()
        for kills, moment in enumerate(moments, 1):
            # After 100 logins in a day the bot waits before each start; test_logins.py covers that.
            hosted.discord.gateway.logins_left = 1000
            process, loaded = loaded, await hosted.load()
            hit[await _live_and_die(crowd, process, moment)] += 1
            crowd.give_up_waiting()
            await crowd.react()  # while nothing listens
            if kills % CHECK_EVERY == 0 or kills == len(moments):
                figures = await _catch_up_and_check(crowd, loaded)
                loaded = await hosted.load() if kills < len(moments) else None
                progress(kills)
        for process in hosted.processes:
            assert " ERROR " not in process.log, process.log
        return {
            **{f"kills: {moment}": count for moment, count in hit.most_common()},
            **figures,
            "repeats stopped by a nonce": hosted.discord.repeats_stopped,
        }


async def _live_and_die(crowd, process, moment):
    """Gives the moment of the kill, which is any time if the one aimed at never came."""
    hosted, random = crowd.hosted, crowd.random
    if moment == "while starting":
        process.run(hosted.discord.port)
        await _more_requests(hosted, 1)
        await asyncio.sleep(random.uniform(0, 0.3))
    else:
        await hosted.start(process)
        acting = asyncio.create_task(_keep_busy(crowd))
        # Counted in requests, so that a life holds as much work on a slow machine as on a fast.
        await _more_requests(hosted, random.randint(20, 80), acting.done)
        await asyncio.sleep(random.uniform(0, 0.1))
        try:
            async with asyncio.timeout(LONGEST_AIM):
                await _wait_for(hosted, moment)
        except TimeoutError:
            moment = "at any time"
        assert process.is_running, process.log
        await process.stop()
        hosted.discord.faults.clear()
        acting.cancel()
        with suppress(asyncio.CancelledError):
            await acting
    await process.stop()
    return moment


async def _more_requests(hosted, count, give_up=lambda: False):
    requests = hosted.env.backend.http_requests
    wanted = len(requests) + count
    await until(lambda: len(requests) >= wanted or give_up())


async def _wait_for(hosted, moment):
    if moment == "with an import half written":
        hidden = """SELECT DISTINCT import_id FROM results
                    WHERE import_id = (SELECT max(id) FROM imports WHERE state = 'hidden')"""
        earlier = hosted.sql(hidden)
        await until(lambda: hosted.sql(hidden) not in ([], earlier))
    elif moment != "at any time":
        # Discord does what it is asked, and the bot dies before it hears so.
        done = asyncio.Event()

        async def hold_the_reply():
            done.set()
            await hosted.process.ended()

        hosted.discord.fail(moment, LOST, after_effect=True, then=hold_the_reply)
        await done.wait()


async def _keep_busy(crowd):
    while True:
        await crowd.act()
        await asyncio.sleep(crowd.random.uniform(0, 0.1))


async def _catch_up_and_check(crowd, process):
    await crowd.hosted.start(process)
    await crowd.hosted.delivered()
    figures = check_all(crowd)
    assert await process.stop(signal.SIGTERM) == 0
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, started = parser.parse_args(), time.monotonic()
    random = Random(options.seed)
    moments = random.choices(list(MOMENTS), MOMENTS.values(), k=options.kills)

    def progress(kills):
        print(f"{kills} kills, {time.monotonic() - started:.0f} s: every check holds", flush=True)

    with TemporaryDirectory() as folder:
        figures = asyncio.run(soak(Path(folder), moments, random, progress))
    for name, figure in figures.items():
        print(f"{figure:>8,}  {name}")


if __name__ == "__main__":
    main()
