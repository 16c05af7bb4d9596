"""Discord allows 1,000 logins a day, and resets the token of a bot that makes more."""

import signal

import discord
import pytest

from bot.connection import seconds_to_wait
from tests.faults.hosted import until

DAY = 24 * 3600


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_a_bot_that_crashes_every_second_does_not_use_up_the_day(shards):
    now, left, waits = 0, 1000, []
    while now < DAY:
        logins = discord.SessionStartLimits(
            total=1000, remaining=left, reset_after=(DAY - now) * 1000, max_concurrency=1
        )
        waits.append(seconds_to_wait(logins))
        now += waits[-1] + 1
        left -= shards * (now < DAY)
    assert left > 100 - shards
    assert waits[:5] == [0] * 5
    assert next(filter(None, waits)) < 120


async def test_a_start_waits_when_logins_run_short_and_can_be_stopped_meanwhile(host):
    host.discord.gateway.logins_left = 123
    process = await host.load()
    process.run(host.discord.port)
    await until(lambda: "123 of today's 1000 logins are left" in process.log)
    assert "waits 3601 s" in process.log
    assert await process.stop(signal.SIGTERM) == 0
    assert host.discord.gateway.sessions == 0
    assert "Traceback" not in process.log
