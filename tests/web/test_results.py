"""Results by day, a match's page and the rules."""

import html
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views import text
from bot.web.markdown import as_html, as_plain
from tests.web.test_table import SHEET, agree

pytestmark = pytest.mark.usefixtures("without_threads")

UTC = ZoneInfo("UTC")


async def test_results_by_day_and_a_duel(site, server, monkeypatch):
    monkeypatch.setattr("bot.queries.site.results.PAGE_RESULTS", 3)
    await server.create()
    await site.publish()
    assert "No results yet" in (await site.get("results")).text
    await agree(server, "league import", file=("games.csv", SHEET.encode()))
    first, second = (await site.get("results")).text, (await site.get("results?page=2")).text
    assert "Tue 2 Dec 2025 2 matches Top rating Zoë 1217 Gained most Zoë +33 #4 Zoë +16" in first
    for page in first, second:  # the day runs over both
        assert "Mon 1 Dec 2025 2 matches Top rating Ann 1215" in page

    earlier = (await site.get("results?until=2025-12-01")).text
    assert "2 matches up to Mon 1 Dec 2025" in earlier and "#2" in earlier and "#3" not in earlier
    assert "No results." in (await site.get("results?until=0001-01-01")).text
    assert "must be a day" in (await site.get("results?until=soon", 404)).text

    match = await site.get("matches/1")
    assert match.rows == ["Ann 1200 +16 1216", "Zoë 1200 −16 1184"]
    assert "Ann 2–0 Zoë" in match.text and "Ann 32 × (1 − 0.5) = +16.0" in match.text
    assert "Head to head Ann: 1 won, 2 lost" in match.text
    assert 'og:description" content="Ann beat Zoë 2-0, on Mon 1 Dec 2025."' in match.html

    await server.run(server.boss, "result edit", match=1, reason="Typo", result="loss", score="0-2")
    assert "Zoë 2–0 Ann" in (await site.get("matches/1")).text
    await server.run(server.boss, "result void", match=1, reason="Twice")
    await server.report(server.cy, server.di)
    for number in 1, 5, 99:
        assert "No confirmed match" in (await site.get(f"matches/{number}", 404)).text


async def test_a_race_and_sides_have_each_players_working(site, server):
    await server.create("racing")
    ann, bo, cy, di, ed, jo = (server.member(name).mention for name in "ABCDEJ")
    order = f"{ann}, {bo} = {cy}, {di}, {ed}, {jo} DNF"
    await server.run(server.boss, "result placings", order=order)
    await site.publish()
    race = await site.get("matches/1")
    assert [row[:5] for row in race.rows] == ["1st A", "2nd B", "2nd C", "4th D", "5th E", "DNF J"]
    assert "B and C +16½ each (the mean of 2nd to 3rd)" in race.text
    assert [row.split()[2] for row in race.rows] == ["25", "16½", "16½", "12", "10", "0"]
    assert race.text.count("− 0.5) =") == 6

    await server.create("glicko", "Doubles")
    pairs = {"teammates": server.cy.mention, "also_against": server.di.mention}
    await server.enter(server.ann, server.bo, **pairs)
    await site.publish()
    sides = (await site.get("matches/1")).text
    assert "Ann Cy beat Bo Di" in sides and "mean rating: 1500 v 1500" in sides


async def test_a_grouped_game_has_a_sum_only_where_there_is_one(site, server):
    days = "01 10:00", "01 20:00", "02 15:00"  # the middle game is in two groups
    sheet = "date,winner,loser\n" + "".join(f"2025-12-{day},Ann,Bo\n" for day in days)
    await server.create("circuit")
    await agree(server, "league import", file=("games.csv", sheet.encode()))
    await site.publish()
    first, middle = (await site.get("matches/1")).text, (await site.get("matches/2")).text
    assert "Ann 40 × (1 − 0.5) = +20.0" in first and "is a mean" not in first
    assert "40 × (" not in middle and "is a mean" in middle and "at the time" in middle


async def test_the_rules_and_a_working_are_those_of_discord(site, server):
    await server.create("club")
    card = await server.play(server.ann, server.bo, score="3-1")
    await site.publish()
    for path, message in ("matches/1", card), ("rules", await server.run(server.ann, "rules")):
        page, fields = (await site.get(path)).text, message.embeds[0].fields
        assert fields and all(
            f"{each.name} {each.value}".replace("\n", " ") in page for each in fields
        )


@given(st.lists(st.sampled_from([*"\\*_~`<>&#;[]'\"a1.-", "<t:1:f>", "&amp;"]), min_size=1))
def test_a_name_in_a_worded_line_stays_as_it_was_typed(pieces):
    name = "".join(pieces)
    shown = str(as_html(f"**{text.escape(name)}** at <t:0:f>", UTC))
    inside = shown.removeprefix("<b><bdi>").removesuffix("</bdi></b> at Thu 1 Jan 1970 00:00")
    assert html.unescape(inside) == name and not set(inside) & set("<>\"'")
    assert as_plain(text.aside(text.escape(name)), UTC) == name
