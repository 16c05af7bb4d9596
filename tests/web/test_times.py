"""Agreed times on the site, and their calendar feed."""

import json
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.cogs.test_meetings import agree, latest, start

pytestmark = pytest.mark.usefixtures("without_threads")

AWKWARD = r"<b>大名, é; \N\n END:VEVENT " + "名" * 30


async def events(site, query=""):
    page = await site.get(f"calendar.ics{query}")
    assert page.headers["Content-Type"] == "text/calendar; charset=utf-8"
    *lines, last = page.body.split(b"\r\n")
    assert last == b"" and all(len(line) <= 75 and line.decode() for line in lines)
    calendar = Calendar.from_ical(page.body)
    assert calendar["version"] == "2.0" and calendar["prodid"] and calendar.subcomponents
    return calendar.events


async def test_the_page_and_the_feed_follow_each_change(site, server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create(timezone="Tokyo")
    await start(server, ann, bo, server.cy, server.di, kind="round robin")
    await site.publish()
    assert await events(site) == [] and "None just now" in (await site.get("times")).text
    await server.run(boss, "player rename", player="Bo", name=AWKWARD)
    await agree(server, ann, bo, opponent=bo.mention)
    (event,) = await events(site)
    assert event.start == datetime(2026, 1, 2, 20, tzinfo=UTC) and event["dtstamp"]
    assert AWKWARD in event["summary"].replace("\u200b", "")
    listed = (await site.get("times")).text
    assert AWKWARD in listed and "Sat 3 Jan 2026 05:00" in listed
    assert (await site.get("competitions/1")).text.count("Sat 3 Jan 05:00") == 1
    fixtures = json.loads((await site.get("competitions/1.json")).body)["fixtures"]
    assert [each["agreed_for"] for each in fixtures if each["agreed_for"]] == [
        "2026-01-02T20:00:00Z"
    ]
    others = (await server.snapshot()).by_user[server.cy.id].id
    assert await events(site, f"?player={others}") == []

    await server.run(bo, "web", name="hidden")
    await agree(server, bo, ann, "tomorrow 21:00", opponent=ann.mention)
    (moved,) = await events(site)
    assert moved["uid"] == event["uid"] and moved["sequence"] > event["sequence"]
    assert moved.start.hour == 21 and "Hidden player" in moved["summary"]
    await server.press(ann, latest(server), "Call it off")
    assert await events(site) == []
