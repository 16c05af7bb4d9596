"""The host's clock goes wrong, and comes right again."""

import asyncio
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.delivery.scheduler import Scheduler
from bot.league.base.clock import SteadyClock
from bot.rules.game import DAY
from tests.cogs.competitions.circuit import Circuit
from tests.cogs.competitions.test_nonstop_title import first_run
from tests.server import TICK, labels, words

pytestmark = pytest.mark.usefixtures("without_threads")

NOW, YEAR = 1_767_225_600, 365 * DAY


def readings(*errors):
    """Seconds since the start, a minute apart, when the clock is off by these errors."""
    clock = SteadyClock()
    return [clock.read(NOW + 60 * n + off, 0.1 + 60 * n) - NOW for n, off in enumerate(errors)]


@pytest.mark.parametrize("jump", [YEAR, -YEAR, 600, -600])
def test_a_brief_jump_is_ignored(jump):
    assert readings(0, jump, jump, 0, jump, 0) == [0, 60, 120, 180, 240, 300]


@pytest.mark.parametrize("jump", [YEAR, -YEAR, 600])
def test_a_jump_that_lasts_is_believed(jump):
    assert readings(0, *[jump] * 6)[-2:] == [300, 360 + jump]


def test_after_a_small_setback_time_slows_until_the_clock_catches_up():
    times = readings(0, *[-600] * 30)
    assert times == sorted(set(times)) and times[-1] == 30 * 60 - 600


async def test_a_job_that_last_ran_a_year_ahead_runs_again():
    scheduler, ran = Scheduler(timezone="UTC"), asyncio.Event()

    async def job():
        ran.set()

    ahead = datetime.now(UTC) + timedelta(days=365)
    scheduler.add_job(job, "interval", minutes=1, next_run_time=ahead, misfire_grace_time=None)
    scheduler.start()
    await asyncio.wait_for(ran.wait(), 20)
    scheduler.shutdown(wait=False)


@pytest.fixture
def set_clock(server, monkeypatch):
    def set_off_by(seconds):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: right() + timedelta(seconds=seconds))
        server.bot.services.clock = discord.utils.utcnow

    right = discord.utils.utcnow
    return set_off_by


async def league_with_timers(server):
    """Gives the card of a report that waits. Run 2 locks in a day, and a round ends in three."""
    circuit = Circuit(server)
    await server.create("circuit")
    await first_run(circuit)
    await circuit.one_off("knockout", "Cy Di")
    await circuit.organize("deadline", competition="Cup", due="in 3d")
    await server.run(server.boss, "league schedule", every="daily")
    return await server.report(server.ann, server.bo)


async def test_a_year_ahead_for_one_tick_changes_nothing(server, set_clock):
    await league_with_timers(server)
    await server.run(server.boss, "league rules", k=10)
    tables = "results", "editions", "schedules", "outbox", "drafts", "announced", "audit"
    before = [server.sql(f"SELECT * FROM {each}") for each in tables], len(server.posts())
    server.bot.services.uptime = lambda: server.env.now().timestamp()
    for error in YEAR, 0:
        set_clock(error)
        await server.wait(minutes=1)
    assert ([server.sql(f"SELECT * FROM {each}") for each in tables], len(server.posts())) == before


@pytest.mark.parametrize("auto_confirm", [False, True])
async def test_what_a_start_a_year_ahead_did_is_taken_back(server, set_clock, auto_confirm):
    card = await league_with_timers(server)
    number = (await server.snapshot()).league.last_result
    await server.run(server.boss, "league settings", auto_confirm=auto_confirm)
    set_clock(YEAR)
    await server.restart()
    # To the bot this is a long downtime, and it does all that is due.
    assert server.state(number) == ("confirmed" if auto_confirm else "expired")
    assert len(server.posts("are locked")) == 1

    set_clock(0)
    for _ in range(2):
        await server.wait(minutes=6)
    assert server.state(number) == "pending"
    assert "Provisional" in await server.says(server.ann, "seeds", competition="run 2")
    assert server.sql("SELECT due_at FROM schedules") == [(NOW + 9 * 3600,)]
    assert server.sql("SELECT max(due_at) FROM outbox")[0][0] <= NOW + 2 * DAY
    seen = len(server.posts())
    await server.wait(days=2, hours=1)
    news = [words(each) for each in server.posts()[seen:]]
    assert sum("are locked" in each for each in news) == 1
    assert any("Cup" in each for each in news) and any(f"#{number}" in each for each in news)
    await server.bo.react(card, TICK)
    assert server.state(number) == "confirmed"


@pytest.mark.parametrize("restart", [False, True])
async def test_results_after_a_closing_stay_out_of_the_closed_season(server, set_clock, restart):
    await server.create()
    await server.enter(server.ann, server.bo)
    await server.wait(hours=1)
    question = await server.run(server.boss, "league season")
    await server.press(server.boss, question, labels(question)[0])
    set_clock(-600)
    if restart:
        await server.restart()
    for _ in range(3):
        await server.play(server.cy, server.di)
        await server.wait(minutes=3)
    seasons = (await server.snapshot()).by_season
    assert [len(each.ratings.games) for each in seasons.values()] == [1, 3]

    set_clock(-DAY)
    await server.restart()
    said = await server.refused(server.ann, "report", opponent=server.bo, result="win")
    assert "clock" in said
