"""Starting and stopping the real process."""

import asyncio
import resource
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.rules.errors import Refusal
from bot.serve import SECONDS_TO_ANSWER, SECONDS_TO_EXIT
from bot.store import backups, file
from tests.faults.hosted import answer_to, until
from tests.server import TICK, words


async def refusal(host, port=None, **settings):
    process = await host.load(**settings)
    process.run(port or host.discord.port)
    assert await process.ended() == 2, process.log
    (sentence,) = process.log.splitlines()
    return sentence


async def test_a_wrong_token_gets_one_sentence_that_does_not_repeat_it(host):
    sentence = await refusal(host, DISCORD_TOKEN="an.old.one")
    assert sentence.startswith("Discord refused DISCORD_TOKEN")
    assert "an.old.one" not in sentence


async def test_no_network_gets_one_sentence(host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert (await refusal(host, deaf.getsockname()[1])).startswith("Can't reach Discord")


async def test_an_outage_at_the_start_gets_one_sentence(host):
    host.discord.fail("GET /users/@me", 503)
    assert (await refusal(host)).startswith("Discord is not answering")


async def test_a_running_bot_has_its_database_to_itself_and_backs_it_up(hosted):
    assert (
        await refusal(hosted) == "Another leaguebot is using data/league.db: stop that one first."
    )
    await until(lambda: "Backed up" in hosted.process.log)
    (daily,) = hosted.database.parent.glob("backups/*-daily.db")
    with pytest.raises(Refusal, match="Another leaguebot"):
        backups.restore(daily, hosted.database)
    await hosted.report(hosted.ann, hosted.bo)

    await hosted.process.stop(signal.SIGKILL)
    kept = backups.restore(daily, hosted.database)
    with closing(sqlite3.connect(kept)) as db:
        assert db.execute("SELECT state FROM results").fetchall() == [("pending",)]
    assert hosted.sql("SELECT state FROM results") == []


async def test_sigterm_lets_a_command_under_way_finish(hosted):
    async def stop_meanwhile():
        stopping.append(asyncio.create_task(hosted.process.stop(signal.SIGTERM)))
        await until(lambda: not hosted.discord.gateway.is_connected)

    stopping = []
    hosted.discord.fail("POST /interactions/*", 429, then=stop_meanwhile)
    asked = await hosted.ann.slash(hosted.channel, "report", opponent=hosted.bo, result="win")
    assert "Match #1 is pending" in (await answer_to(asked)).content
    assert await stopping[0] == 0
    assert hosted.process.log.endswith("Stopped\n")
    assert "ERROR" not in hosted.process.log
    assert "Traceback" not in hosted.process.log
    assert not hosted.database.with_name("league.db-wal").exists()


@pytest.mark.parametrize("where", ["thread", "loop"])
async def test_sigterm_ends_the_process_though_work_hangs(host, where):
    # Docker kills after 10 s. The launcher shortens the wait, to keep this test quick.
    assert SECONDS_TO_ANSWER < SECONDS_TO_EXIT < 10
    await host.start(await host.load(HANG_IN=where))
    await host.create()
    await host.report(host.ann, host.bo)
    assert await host.process.stop(signal.SIGTERM) == 0
    assert "Hanging" in host.process.log
    assert host.process.log.endswith("without waiting any longer for the work under way\n")
    file.check(host.database)
    assert host.sql("SELECT state FROM results") == [("pending",)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_changes_nothing_and_the_bot_goes_on_until_ctrl_c(hosted):
    card = await hosted.report(hosted.ann, hosted.bo)
    await hosted.delivered()
    before = hosted.sql("SELECT * FROM audit")
    limits = resource.prlimit(hosted.process.pid, resource.RLIMIT_FSIZE)
    room = hosted.database.with_name("league.db-wal").stat().st_size + 5000  # for part of a change
    resource.prlimit(hosted.process.pid, resource.RLIMIT_FSIZE, (room, limits[1]))

    answer = await hosted.ask(hosted.cy, "report", opponent=hosted.di, result="win")
    assert "Nothing was saved, because the bot's disk is full" in answer.content
    await hosted.bo.react(card, TICK)
    assert "disk is full" in words(await hosted.shown("didn't count"))
    assert hosted.sql("SELECT * FROM audit") == before
    assert hosted.sql("SELECT name FROM players ORDER BY 1") == [("Ann",), ("Bo",)]
    assert "#1" in await hosted.says(hosted.bo, "pending")

    resource.prlimit(hosted.process.pid, resource.RLIMIT_FSIZE, limits)
    await hosted.di.react(await hosted.report(hosted.cy, hosted.di), TICK)
    await hosted.shown("Match #2: confirmed")
    assert await hosted.process.stop(signal.SIGINT) == 0
    assert "Traceback" not in hosted.process.log
    assert file.check(hosted.database).results == 1
