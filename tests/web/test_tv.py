"""The screen for a venue, and the overlay for a stream."""

import re

import pytest
import segno

from bot.queries.site.tv import Room
from tests.cogs.competitions.circuit import Circuit

pytestmark = pytest.mark.usefixtures("without_threads")


async def test_the_screen_follows_a_night_and_turns_its_pages(site, server, monkeypatch):
    monkeypatch.setattr("bot.web.pages.tv.SCREEN", Room(rows=2, fixtures=2, results=1))
    circuit = Circuit(server)
    await server.create()
    await site.publish("link")
    assert "Nobody is on the table yet" in (await site.get("tv")).text
    await circuit.organize("open", name="<b>Night", format="swiss", rounds=1, clock=50)
    await server.run(server.bo, "join")
    assert "Entries Bo" in (await site.get("tv?competition=1")).text
    await circuit.organize("start", seeds=circuit.mentions("Ann Bo Cy Di Ed"))
    await server.enter(server.ann, server.cy, score="2-1")
    await server.wait(minutes=20)

    address, seen = "tv", []
    for _ in range(4):
        page = await site.get(address)
        seen.append(page.text)
        address = re.search(r'<noscript><meta http-equiv="refresh" .*/(tv.*)">', page.html)[1]
    assert seen[0].startswith("<b>Night Ladder · Round 1 of 1 Standings 1 / 3 1 Ed 1-0-0 3 2 Ann")
    assert "1 / 2 1 Ann 2-1 Cy 2 Bo v Di 30 min Ends at 00:50 1 table playing" in seen[0]
    assert "Pairings 2 / 2 Ed Bye" in seen[1] and "Standings 3 / 3" in seen[2]
    assert seen[3] == seen[0]
    code = segno.make_qr(f"{site.address}competitions/1", error="l").svg_inline()
    assert re.search(r' d="([^"]+)"', code)[1] in page.html
    overlay = await site.get("tv?overlay")
    assert "Bo v Di" in overlay.text and "<svg" not in overlay.html
    assert "overlay=True&amp;page=1" in overlay.html

    await server.wait(minutes=31)
    assert "Time Ended at 00:50" in (await site.get("tv")).text
    await server.enter(server.bo, server.di, score="2-0")
    assert "🏆 Bo Final standings" in (await site.get("tv")).text
    assert "Latest results #2 Bo" in (await site.get("tv?table")).text
    await server.wait(hours=7)
    assert "Latest results #2 Bo" in (await site.get("tv")).text
    await site.get("tv?competition=2", status=404)
