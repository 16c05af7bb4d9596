"""A player's page and a team's."""

import io
import re
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from bot.rules.ratings.base import Course
from bot.web.chart import MOST_POINTS, chart_of
from tests.server import words
from tests.web.test_table import agree

pytestmark = pytest.mark.usefixtures("without_threads")


async def page_of(site, name, query=""):
    return await site.get(f"players/{(await site.server.snapshot()).named(name).id}{query}")


async def test_a_rating_with_its_matches_opponents_and_seasons(site, server, monkeypatch):
    monkeypatch.setattr("bot.web.pages.player.PAGE_ROWS", 2)
    ann, bo, cy, boss = server.ann, server.bo, server.cy, server.boss
    await server.create()
    await server.enter(ann, bo, score="3-1")
    await server.enter(ann, cy, "loss")
    await server.enter(ann, bo, "draw")
    await server.run(boss, "player add", name="Di")
    await server.run(boss, "player rating", player="Di", rating=1500)
    await site.publish()
    page = await page_of(site, "Ann")
    assert "Rating 1199 #3 of 4 Peak 1216 1 Jan 2026 W-D-L 1-1-1" in page.text
    assert "Lost Cy #2 · Thu 1 Jan 2026 −17 1199" in page.text and "#1 ·" not in page.text
    assert 'aria-label="Rating over time: from 1200 to 1199"' in page.html
    assert "won 3–1 Bo #1" in (await page_of(site, "Ann", "?page=2")).text
    opponents = await page_of(site, "Ann", "?show=opponents")
    assert opponents.rows == ["Bo 1185 2 1-1-0 +15", "Cy 1217 1 0-0-1 −17"]
    new = await page_of(site, "Di")
    assert "No games yet" in new.text and "1200 → 1500" in new.text and "<svg" not in new.html
    for each in page, new:
        picture = re.search(r'og:image" content="([^"]+)"', each.html)[1]
        width, height = Image.open(io.BytesIO((await site.get(picture)).body)).size
        assert round(width / height, 2) == 1.91
    assert "can show matches, opponents, why." in (await site.get("players/1?show=shoes", 404)).text
    assert "Lost Cy" in (await page_of(site, "Ann", "?show=points")).text

    await server.run(ann, "web", name="hidden")
    assert picture not in (await page_of(site, "Di")).html  # or a chat app would show its old copy
    await server.run(ann, "web", name="shown")

    await server.run(boss, "result void", match=2, reason="Twice")
    await agree(server, "league season", ratings="reset")
    now, then = await page_of(site, "Ann"), await page_of(site, "Ann", "?season=1")
    assert "No games this season" in now.text and "Season 1 1-1-0 2nd" in now.text
    assert "#3 · Thu 1 Jan 2026 · season 1" in now.text and "#2 ·" not in now.text
    assert "Rating 1215 #2 of 3" in then.text
    assert "Starting rating 1200.0 Now" in (await page_of(site, "Ann", "?show=why")).text
    assert "Bo #1" in (await page_of(site, "Ann", "/?show=why&season=1")).text
    await site.get("players/99?show=why", 404)


async def test_a_correction_that_moved_them_is_shown_as_in_discord(site, server):
    await server.create()
    await server.enter(server.bo, server.cy)
    await server.enter(server.ann, server.bo)
    await site.publish()
    assert "Nothing has moved it" in (await page_of(site, "Ann", "?show=why")).text
    await server.run(server.boss, "result void", match=1, reason="Secret")
    card = await server.run(server.ann, "rating")
    said = words(await server.press(server.ann, card, "Who moved you"))
    assert "after it: **1216.7**" in said and "Correction, voided: **−0.7**" in said
    page = await page_of(site, "Ann", "?show=why")
    assert "#2 1216.7 Correction, voided #1 · Thu 1 Jan 2026 −0.7 Now 1216.0" in page.text
    assert "Secret" in said and "Secret" not in page.html


async def test_a_place_in_a_race_is_not_shown_as_a_loss(site, server):
    await server.create("racing")
    order = ", ".join(server.member(name).mention for name in "ABCDEF")
    await server.run(server.boss, "result placings", order=order)
    await site.publish()
    table, second = await site.get(), await page_of(site, "B")
    assert re.findall(r'<i class="(\w+)"', table.html) == ["won", *["ahead"] * 2, *["behind"] * 3]
    assert 'aria-label="2nd of 6"' in second.html and "Wins 0 of 1" in second.text
    assert "Played Wins" in table.text
    assert "0-0-1" not in table.text + second.text + (await site.get("tv")).text


async def test_a_fit_says_who_moved_them_and_counts_boosters(site, server):
    await server.create("event")
    await server.enter(server.ann, server.bo)
    await server.enter(server.bo, server.cy)
    await site.publish()
    text = (await page_of(site, "Ann", "?show=why")).text
    moved = r"last match, #1 (\S+) Bo whom they beat, has since gone 1-0 \+(\S+) Now (\S+)"
    then, amount, now = map(float, re.search(moved, text).groups())
    assert then + amount == pytest.approx(now) == round((await server.ratings())["Ann"], 1)
    assert f"worth +{now - 1200:.1f} now" in (await page_of(site, "Ann")).text
    assert "1 counted loss; 2 more" in (await page_of(site, "Bo")).text


async def test_points_of_both_kinds_and_a_roster(site, server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create("teams")
    await server.run(boss, "team create", name="Reds", members=f"{ann.mention} {bo.mention}")
    await server.run(boss, "team create", name="Blues", members=server.cy.mention)
    await server.enter(ann, server.cy, score="2-1")
    await server.run(bo, "team leave")
    await server.run(boss, "player deduct", player="Reds", points="1", reason="Late")
    await site.publish()
    text = (await page_of(site, "Reds", "?show=points")).text
    assert "Points 2 #1 of 2" in text and "Roster Ann captain Bo until Thu 1 Jan 2026" in text
    assert "−1 penalty Thu 1 Jan 2026 +3 beat Blues 2-1 #1" in text

    await server.create("circuit", "Circuit")
    await server.enter(ann, bo)
    await server.run(
        boss, "competition record", title="phoenix", ended="2025-12-20", placings="Ann, Bo"
    )
    await site.publish()
    text = (await page_of(site, "Ann", "?show=points")).text
    said = (await server.run(ann, "points")).embeds[0].description
    for line in said.splitlines():
        assert re.sub("[*_]", "", line) in text
    assert "1st in" in text and "Phoenix" in text.partition("Last played")[0]


def test_a_long_chart_is_thinned_and_keeps_its_extremes():
    points = [(n * 3600, 1500 + n % 7) for n in range(5000)]
    points[1234], points[4321] = (1234 * 3600, 1900), (4321 * 3600, 1100)
    chart = chart_of(Course(points), ZoneInfo("UTC"), 0)
    assert len(chart.points) <= MOST_POINTS + 2 and chart.peak.rating == 1900
    assert {points[0], points[4321], points[-1]} <= {each[2:] for each in chart.points}
    assert all(0 <= each.x <= 100 and 0 <= each.y <= 100 for each in chart.points)
