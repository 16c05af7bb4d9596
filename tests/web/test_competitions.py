"""The pages of competitions, series and titles."""

import re
from itertools import pairwise

import pytest

from bot.queries.site.bracket import bracket_parts, opening_part
from bot.rules.competitions.kinds import DoubleElimination, Knockout
from bot.web.bracket import ROW, lay_out
from tests.cogs.competitions.circuit import Circuit
from tests.cogs.test_challenges import challenge
from tests.rules.competitions.league import League, first
from tests.web.test_table import agree

pytestmark = pytest.mark.usefixtures("without_threads")

MARKUP = '<img src=x>"&'


async def test_a_swiss_night_from_its_entries_to_its_series(site, server, monkeypatch):
    monkeypatch.setattr("bot.queries.site.stage.MOST_LISTED_TOGETHER", 2)
    circuit = Circuit(server)
    await server.create()
    await site.publish()
    assert "Competitions" not in (await site.get()).text
    options = {"format": "swiss, then knockout of 2", "rounds": 2, "clock": 50, "series": "Shop"}
    await circuit.organize("open", name=MARKUP, **options)
    await server.run(server.ann, "join")
    assert re.search("Taking entries 1 player .* 1 Ann", (await site.get("competitions/1")).text)

    await circuit.organize("start", seeds=circuit.mentions("Ann Bo Cy Di Zoë"))
    await server.enter(server.ann, server.cy, score="2-1")
    page = await site.get("competitions/1")
    assert page.rows[0] == "1 Zoë ● 3 bye 1-0-0 33.3 100.0 33.3"
    assert page.rows[1] == "2 Ann ● 3 W 1-0-0 33.3 66.7 33.3"
    assert "Above the next on game-win, 100.0% to 66.7%" in page.html
    assert "ends Thu 1 Jan 2026 00:50 Table 1 Ann 2 Cy 1 #1 Table 2 Bo Di to play Zoë" in page.text
    found = (await site.get("competitions/1?q=zoe")).text
    assert "1 player found" in found and "Zoë Bye" in found and "Table 1" not in found

    monkeypatch.setattr("bot.web.pages.competition_api.PAGE_ITEMS", 3)
    reply = await site.get("competitions/1.json")
    data, last = reply.json, (await site.get(reply.json["next"])).json
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert (data["state"], data["round_ends_at"]) == ("running", "2026-01-01T00:50:00Z")
    names = [row["player"]["name"] for row in data["standings"] + last["standings"]]
    assert names == [row.split()[1] for row in page.rows]
    assert [each["state"] for each in data["fixtures"]] == ["played", "open", "bye"]
    assert [(p["name"], p["score"]) for p in data["fixtures"][0]["players"]] == [
        ("Ann", 2),
        ("Cy", 1),
    ]
    assert (last["fixtures"], last["next"]) == ([], None)

    await server.enter(server.bo, server.di, score="2-0")
    await circuit.organize("next")
    assert "Round 2 of 2" in (await site.get("competitions")).text
    assert "Ann 2 Cy 1" not in (await site.get("competitions/1")).text
    assert "Ann 2 Cy 1" in (await site.get("competitions/1?round=1")).text
    while fixtures := (snapshot := await server.snapshot()).competitions.open_fixtures():
        names = sorted(map(snapshot.name, fixtures[0].players))
        await server.enter(*map(circuit.member, names), score="2-0")
    await server.run(server.ann, "web", name="hidden")

    pages = [await site.get("competitions/1"), await site.get("competitions")]
    pages.append(await site.get(re.search(r"series/\d+", pages[1].html)[0]))
    assert "🏆 Winner Hidden player 1 2nd" in pages[0].text and "<svg" in pages[0].html
    assert "🏆 Hidden player 1 Series Shop 1 night" in pages[1].text
    assert pages[2].rows[0] == "1 Hidden player 1 6 6"
    pages.append(await site.get("competitions/1?stage=1"))
    for page in pages:
        assert MARKUP in page.text and not re.search("<img| style=|Ann", page.html)
    for path in "competitions/2", "competitions/2.json", "competitions/1?stage=3", "series/99":
        await site.get(path, status=404)
    assert "no such series" in (await site.get("series/99", 404)).text


async def test_cross_tables_ladders_and_titles(site, server):
    circuit = Circuit(server)
    await server.create("circuit", "Tour")
    await site.publish()
    await circuit.one_off("divisions of 2", "Ann Bo Cy Di")
    await server.enter(server.bo, server.ann, score="3-1")
    await circuit.organize("forfeit", player=server.cy.mention, opponent=server.di.mention)
    rows = (await site.get("competitions/1")).rows
    assert [row.partition(" 1-0-0")[0].partition(" 0-0-1")[0] for row in rows] == [
        "1 Bo 1 3-1",
        "2 Ann ▼ 0 1-3",
        "1 Di ▲ 1 +",
        "2 Cy 0 −",
    ]

    await circuit.one_off("ladder", "Ann Bo Cy", name="Steps")
    await server.enter(server.cy, server.bo)
    page = await site.get("competitions/2")
    assert page.rows[-1] == "3 Bo 0-1 Ladder step 1"
    assert "Ladder step 2 Ann Cy to play Ladder step 1 Bo L Cy W #2" in page.text
    await agree(server, "competition cancel", competition="Steps")

    title = (await server.snapshot()).rules.titles[0]
    places = "Di 20, Ann 10"
    await circuit.organize("record", title=title.key, placings=places, ended="2025-06-01")
    await circuit.start(title.key, "Cy Bo Ann")
    shown = (await site.get("titles")).text
    assert re.search(f"{title.style} Di .* Seeds 1 Cy 2 Bo 3 Ann Past winners .*? Di ", shown)
    assert "Final places 1st Di" in (await site.get("competitions/3")).text
    states = [(await site.get(f"competitions/{n}.json")).json["state"] for n in range(1, 5)]
    assert states == ["finished", "cancelled", "finished", "running"]


async def test_a_challenge_ladder_is_shown_by_its_standings(site, server):
    await server.create()
    await site.publish()
    await Circuit(server).one_off("challenge ladder", "Ann Bo Cy")
    assert (await site.get("competitions/1")).rows == ["1 Ann 0-0", "2 Bo 0-0", "3 Cy 0-0"]
    await server.press(server.bo, await challenge(server, server.cy, server.bo), "Accept")
    await server.play(server.cy, server.bo)
    await server.press(server.ann, await challenge(server, server.cy, server.ann), "Accept")
    page = await site.get("competitions/1")
    assert page.rows == ["1 Ann challenged 0-0", "2 Cy challenging 1-0", "3 Bo 0-1"]
    assert re.search("Challenge 2 · due by .* Cy Ann to play Challenge 1 Cy W Bo L", page.text)
    assert "3 Bo 0-1 Fixtures Cy v Ann Cy 1-0 Bo" in (await site.get("tv")).text
    standings = (await site.get("competitions/1.json")).json["standings"]
    assert [row["place"] for row in standings] == [1, 2, 3]
    await site.get("competitions/1.png")


@pytest.mark.parametrize("entrants", [2, 3, 33, 100, 512])
@pytest.mark.parametrize(
    "stages",
    [[Knockout(third_place=True)], [DoubleElimination()], [Knockout(), Knockout(size=3)]],
)
def test_a_brackets_parts_hold_every_tie_and_none_overlap(stages, entrants):
    league = League()
    stage = league.state(league.start(stages, first(entrants))).stages[0]
    parts, drawn = bracket_parts(stage), set()
    for tree in (tree for part in parts for tree in part.trees):
        layout = lay_out(tree)
        corners = sorted((each.x, each.y) for each in layout.ties)
        for (x, y), (next_x, next_y) in pairwise(corners):
            assert x < next_x or y + 2 * ROW < next_y <= layout.height - 2 * ROW
        assert layout.height < 1200
        drawn |= {each.tie.id for each in layout.ties}
    assert drawn == {f.id for f in stage.fixtures if f.id.round > 1 or f.state != "bye"}
    if parts:
        part = parts[opening_part(parts, {entrants}) - 1]
        assert any(entrants in tie.players for tie in part.ties())
