import re
import socket
from contextlib import suppress

import aiohttp
import pytest

from bot.demo.leagues import CIRCUIT, CLUB, DOUBLES, EVENT, PRESETS, TEAMS
from bot.demo.show import demo_server
from bot.demo.simulation import follow_answers
from bot.demo.tournaments import BRACKET, SERIES, SWISS
from tests.server import TICK, words

pytestmark = pytest.mark.usefixtures("without_threads")


@pytest.fixture
def usual_port_in_use():
    with socket.socket() as other_program:
        with suppress(OSError):  # it is in use already
            other_program.bind(("127.0.0.1", 8080))
            other_program.listen()
        yield


async def test_the_demo_is_one_confirmation_from_a_new_holder_and_new_leaders(
    tmp_path, monkeypatch, usual_port_in_use
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEAGUEBOT_DATABASE", str(tmp_path / "real.db"))
    async with demo_server() as server:
        channel, (_, kenji, zoe, *_, noor, felix) = server.front, server.members

        async def ask(command, **options):
            return words((await zoe.slash(channel, command, **options)).response)

        def cards():
            return [message for message in channel.history() if message.reactions]

        def latest_card():
            return cards()[-1]

        page = server.env.preview(channel, viewers=[zoe], layout="channel")
        follow_answers(page)

        async def in_sight():
            await page.refresh()
            shown = await page.snapshot()
            return str(shown["messages"][shown["targetId"]])

        async with page:
            assert "Welcome to the demo" in await in_sight()
            assert "Seiō 勢王: **Kenji 健二**" in await ask("titles")
            assert "Titles of" in await in_sight()
        sites = await server.sites()
        assert sites.keys() == PRESETS.keys()
        welcome = next(each for each in channel.history() if "Welcome to the demo" in each.content)
        assert sites[CIRCUIT] in welcome.content
        async with aiohttp.ClientSession() as session:
            for name, address in sites.items():
                assert re.match(r"http://127\.0\.0\.1:\d+/", address)
                async with session.get(address, raise_for_status=True) as reply:
                    assert name in await reply.text()

        await kenji.react(latest_card(), TICK)
        assert "Seiō 勢王: **Zoë**" in await ask("titles")
        assert "Merit" in await ask("rating", league=CLUB)
        assert "delivered / available" in await ask("rating", league=EVENT)

        for card, league in zip(cards(), (DOUBLES, TEAMS), strict=False):
            assert "You are **#2**" in await ask("table", league=league)
            await kenji.react(card, TICK)
            assert "You are **#1**" in await ask("table", league=league)
        assert "Best partners" in await ask("rating", league=DOUBLES)
        assert "**Otters**: Zoë and Noor" in await ask("team list")
        assert "Level on points" in await ask("standings", competition=SWISS)
        assert "still in · Losers' round" in await ask("standings", competition=BRACKET)
        assert f"{SWISS} (under way)" in await ask("standings", competition=SERIES)

        await felix.slash(channel, "report", opponent=noor, result="win")
        await noor.react(latest_card(), TICK)
        assert "**Felix** +" in words(latest_card())
        assert "**Noor** −" in words(latest_card())
    assert not list(tmp_path.iterdir())
