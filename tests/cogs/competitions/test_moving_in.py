import csv
import re
from datetime import datetime
from fractions import Fraction

from tests.cogs.imports.test_imports import bring
from tests.server import words


async def test_a_recorded_edition_pays_exactly_what_it_says(server, circuit):
    await circuit.play("Ann>Bo", "Cy>Di", played="2025-12-30 10:00")
    record = {"title": "raijin", "ended": "2025-06-29"}
    assert "doesn't settle its points" in await circuit.refused(
        "record", **record, placings="Ann, Bo"
    )
    assert "must be points" in await circuit.refused("record", **record, placings="Ann 3x")
    await circuit.organize("record", **record, placings="Ann 17⅕, Bo=8.4, 3. Cy 2, 3. Di 2")
    assert await circuit.points() == {
        "Ann": Fraction("17.95"),
        "Bo": Fraction("8.4"),
        "Cy": Fraction("2.75"),
        "Di": 2,
    }
    await server.run(
        server.boss, "result edit", match=1, competition="raijin", reason="Its last game"
    )
    assert (await circuit.points())["Ann"] == Fraction("17.2")
    assert "3rd: Di" in await circuit.text_of("fixtures")
    assert not server.posts("🏆")


async def test_a_half_played_edition_is_filled_without_replaying_its_news(server, circuit):
    await circuit.organize("open", title="phoenix")
    await circuit.organize("enter", players=circuit.mentions("Ann Bo Cy Di"))
    before = len(server.posts())
    await circuit.organize("start", pairings="Ann v Bo, Cy v Di", started="2025-12-01")
    await server.enter(server.bo, server.ann, played="2025-12-05")
    answer = await server.enter(server.cy, server.di, played="2025-12-06")
    assert "Semifinal" in answer.content
    assert len(server.posts()) == before

    assert "Final" in words(await circuit.play("Cy>Bo"))
    assert len(server.posts("🏆 **Cy** wins")) == 1


async def test_an_edition_can_move_in_at_its_title_match(server, circuit):
    holder = server.di.mention
    await circuit.start("daimyo", "Ann Bo Cy", stage=2, holder=holder, started="2025-10-27")
    assert "大名: **Di**" in await server.says(server.ann, "titles")
    await server.enter(server.di, server.ann, played="2025-12-01")
    await circuit.play("Ann>Di", "Ann>Di", "Ann>Di")
    assert len(server.posts("taking the title from **Di**")) == 1
    assert await circuit.points() == {"Ann": 29, "Di": 17, "Bo": 12, "Cy": 7}


async def test_a_nonstop_run_that_is_long_over_starts_no_other(server, circuit):
    await circuit.start("king-of-force", "Ann Bo", started="2025-06-01")
    for day in 2, 3, 4:
        await server.enter(server.ann, server.bo, played=f"2025-06-0{day}")
    assert len((await server.snapshot()).facts.editions) == 1


async def test_a_real_season_gives_its_published_table(server, circuit, real_data):
    await server.create("elo", "Premier League")
    with (real_data / "epl_2015-16.csv").open(encoding="utf-8") as file:
        games = list(csv.DictReader(file))
    for team in sorted({game["Team 1"] for game in games}):
        circuit.member(team)
    format = {"format": "double round robin", "points": "3-1-0"}
    await circuit.organize(
        "open", name="2015-16", **format, tiebreaks="score difference, score for"
    )
    teams = " ".join(member.mention for name, member in circuit.members.items() if name[3:])
    await circuit.organize("start", seeds=teams, started="2015-08-01")
    for game in games:
        home, away = map(int, game["FT"].split("-"))
        await server.run(
            server.boss,
            "result add",
            player=game["Team 1"],
            opponent=game["Team 2"],
            result="win" if home > away else "loss" if home < away else "draw",
            score=f"{home}-{away}",
            played=str(datetime.strptime(game["Date"] + " Z", "%a %b %d %Y %z").date()),
        )

    figures = r"(?P<w>\d+)-(?P<d>\d+)-(?P<l>\d+) · (?P<scores>\d+:\d+)"
    row = rf"`\s?(?P<place>\d+)` (?P<team>.+) \*\*(?P<points>\d+)\*\* · {figures}"
    shown = [each.groupdict() for each in re.finditer(row, await circuit.text_of("fixtures"))]
    figures = r"(?P<w>\d+) +(?P<d>\d+) +(?P<l>\d+) +(?P<scores>\d+:\d+) +\S+ +(?P<points>\d+)"
    table = (real_data / "epl_2015-16_table.md").read_text(encoding="utf-8")
    published = re.finditer(rf"(?m)^ ?(?P<place>\d+)\. (?P<team>.+?) +38 +{figures}", table)
    assert len(shown) == 20
    assert shown == [each.groupdict() for each in published]


async def test_recording_an_edition_again_corrects_it(server, circuit):
    for ended, order, name in [
        ("2025-03-01", "Ann Bo", {}),
        ("2025-03-01", "Bo Ann", {}),
        ("2025-03-02", "Bo Cy", {"name": "Phoenix Cup 鳳凰カップ 2025"}),
    ]:
        placings = circuit.mentions(order)
        await circuit.organize("record", title="phoenix", ended=ended, placings=placings, **name)
    assert await circuit.points() == {"Ann": 0, "Bo": 11, "Cy": 7}
    await circuit.organize("record", title="phoenix", ended="2025-12-20", placings="Ann, Bo")
    assert await circuit.points() == {"Ann": 11, "Bo": 18, "Cy": 7}


async def test_a_new_draw_keeps_the_start_the_stage_and_the_holder(server, circuit):
    holder = server.di.mention
    await circuit.start("daimyo", "Ann Bo", stage=2, holder=holder, started="2025-10-27")
    answer = await circuit.organize("start", competition="daimyo", seeds="Bo")
    assert "running since Mon 27 Oct 2025" in words(answer)
    assert "Title match: Di v Bo" in answer.attachments[0].description


async def test_recording_too_late_to_seat_the_holder_says_so(server, circuit):
    await circuit.start("daimyo", "Ann Bo Cy", started="2025-10-27")
    answer = await circuit.organize("record", title="daimyo", ended="2025-10-01", placings="Ann 32")
    assert "started with the title vacant" in words(answer)
    await circuit.organize("start", competition="daimyo", holder="Ann")
    assert "大名: **Ann**" in await server.says(server.ann, "titles")


async def test_mentions_in_placings_need_no_commas(circuit):
    placings = "{} 12 {}=7½ {} 12. {}".format(*circuit.mentions("Ann Bo Cy Di").split())
    answer = await circuit.organize("record", title="phoenix", ended="yesterday", placings=placings)
    assert "1st: Ann, 12 points\n2nd: Bo, 7½ points\n3rd: Cy\n12th: Di" in words(answer)


async def test_one_file_fills_a_round_robin_and_the_stage_after_it(server, circuit):
    await circuit.organize("open", name="Cup", format="double round robin, then knockout of 2")
    await circuit.organize("start", seeds=circuit.mentions("Ann Bo Cy"), started="2025-12-01")
    pairs = [*["Cy,Ann", "Cy,Bo", "Bo,Ann"] * 2, "Bo,Cy"]
    rows = [f"2025-12-1{day},{pair},Cup" for day, pair in enumerate(pairs)]
    await bring(server, "\n".join(["date,winner,loser,edition", *rows]))
    assert "Won by **Bo**" in await circuit.text_of("fixtures")
