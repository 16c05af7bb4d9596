"""Leagues whose main table is the season's points."""

from bot.league.roles.earning import _tier_awards
from bot.league.tables.building import build_table
from bot.store.roles import RoleTier
from tests.cogs.test_exports import export, move_in
from tests.server import labels, words

DRIVERS = ["Ann", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]


async def points(server, season=None):
    snapshot = await server.snapshot()
    rows = build_table(snapshot, server.bot.services.now(), season=season).rows
    return [(snapshot.name(row.player), row.points) for row in rows]


async def stage_points(server):
    snapshot = await server.snapshot()
    rows = snapshot.competitions.states[1].stages[0].table
    return [(snapshot.name(row.player), row.points) for row in rows]


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    return await server.press(server.boss, question, labels(question)[0])


async def moved(server):
    """Another server, with the league imported from its export."""
    (data,) = (await export(server)).values()
    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, data)
    return elsewhere


async def test_a_kart_league_drops_each_drivers_worst_race(server):
    boss, rest = server.boss, ", ".join(DRIVERS[3:])
    assert "best_of" in words(await server.create("racing"))
    assert "/placings" in await server.says(server.ann, "table")
    await server.run(boss, "player add", name=", ".join(DRIVERS))
    await agree(server, "league rules", best_of=2)
    for order in f"Ann, Bo = Cy, {rest}", f"Bo, Cy, {rest}, Ann DNF", f"Cy, Ann, Bo, {rest}":
        await server.run(boss, "result placings", order=order)
    await server.run(boss, "result placings", order="Lu, Kit, Jo")
    assert "Ann +25 · Bo and Cy +16½ each (the mean of 2nd to 3rd)" in words(server.card(1))
    assert "no points: they need 6 sides" in words(server.card(4))
    assert (await points(server))[:3] == [("Cy", 43), ("Ann", 43), ("Bo", 41.5)]
    table = await server.press(server.ann, await server.run(server.ann, "table"), "Text")
    assert words(table).count("tie: countback") == 2
    assert "Only your best 2 count" in await server.says(server.ann, "rules")

    await server.run(boss, "player deduct", player="Ann", points="5", reason="*Ramming*")
    await server.run(boss, "player award", player="Ann", points="1", reason="Fastest lap")
    said = await server.says(server.ann, "points", player="Ann")
    assert "43 from the best 2 of 3 results · bonuses +1 · penalties −5" in said
    assert "~~0~~ dropped: DNF · #2" in said and r"**−5** penalty: \*Ramming\*" in said
    for typed, cause in ("-1", "/player deduct"), ("0", "more than 0"), ("0.001", "two decimals"):
        assert cause in await server.refused(
            boss, "player award", player="Ann", points=typed, reason="Why"
        )
    await server.run(boss, "result void", match=3, reason="Restarted")
    final = await points(server)
    assert final[:2] == [("Bo", 41.5), ("Cy", 34.5)] and ("Ann", 21) in final

    await agree(server, "league season")
    await server.restart()
    assert await points(server) == [] and await points(server, 1) == final
    assert "Points · Played · Rating" in words(server.posts("final table")[-1])
    assert "Bo **41½**" in words(server.posts("final table")[-1])
    assert "dropped" not in await server.says(server.ann, "points", player="Ann", season=1)
    assert await points(await moved(server), 1) == final
    await server.run(boss, "player award", player="Lu", points="2", reason="Pole")
    undone = await server.says(boss, "player deduct", player="Ann", undo=True, reason="Appeal")
    assert "5 from **Ann** in season 1 is taken back" in undone
    await agree(server, "league season", reopen=True)
    assert {("Ann", 26), ("Lu", 2)} <= set(await points(server))


async def test_a_round_robin_takes_over_the_season(server):
    boss, ann, bo, cy = server.boss, server.ann, server.bo, server.cy
    await server.create("table")
    await server.enter(bo, ann)
    await server.enter(cy, server.di, "draw")
    await server.run(boss, "competition open", name="Cup", format="round robin, then knockout of 2")
    await server.run(boss, "competition enter", players="Ann, Bo, Cy")
    await server.run(boss, "competition start")
    snapshot = await server.snapshot()
    assert [*map(snapshot.name, snapshot.facts.editions[1].entrants)] == ["Bo", "Cy", "Ann"]
    assert sorted(await points(server)) == [("Ann", 0), ("Bo", 0), ("Cy", 0)]

    assert "Ann +3 · Bo 0" in words(await server.play(ann, bo, score="2-0"))
    assert "only round-robin fixtures score" in words(await server.play(ann, bo, score="7-0"))
    await server.run(boss, "competition forfeit", player="Bo", opponent="Cy")
    await server.run(boss, "player deduct", player="Ann", points="3½", reason="Late")
    expected = [("Cy", 3), ("Bo", 0), ("Ann", -0.5)]
    assert await points(server) == await stage_points(server) == expected
    assert await stage_points(await moved(server)) == expected
    assert "**+3** beat Bo by forfeit" in await server.says(cy, "points")
    await server.run(boss, "player deduct", player="Ann", undo=True, reason="Appeal")
    await server.enter(ann, cy, "draw", score="1-1")
    await server.enter(cy, ann)  # the final
    expected = [("Ann", 4), ("Cy", 4), ("Bo", 0)]
    assert await points(server) == await stage_points(server) == expected

    penalty = {"player": "Ann", "points": "9", "reason": "Ringer"}
    refusal = await server.refused(boss, "player deduct", **penalty, competition="Cup")
    assert "depends on this" in refusal and "competition:none" in refusal
    await server.run(boss, "player deduct", **penalty, competition="none")
    assert (await points(server))[-1] == ("Ann", -5) and await stage_points(server) == expected

    await agree(server, "league season")
    await server.enter(bo, ann)
    assert await points(server) == [("Bo", 3), ("Ann", 0)]
    assert await points(server, 1) == [("Cy", 4), ("Bo", 0), ("Ann", -5)]


async def test_tiers_the_end_of_an_event_and_files_go_by_points(server):
    async def holders():
        snapshot, tiers = (
            await server.snapshot(),
            [RoleTier(1, "rank", 1), RoleTier(2, "rating", 1600)],
        )
        awards = _tier_awards(snapshot, tiers, server.bot.services.now())
        return [[*map(snapshot.name, award.players)] for award in awards]

    await server.create("table", ends="2026-01-02")
    await server.enter(server.ann, server.bo, score="2-1")
    await server.run(server.boss, "player award", player="Bo", points="4", reason="Fair play")
    assert await holders() == [["Bo"], ["Ann"]]
    standings = next(
        data for name, data in (await export(server, "csv")).items() if "stand" in name
    )
    assert b"losses,points,score_for,score_against" in standings and b",0,0,1,4" in standings
    await server.wait(days=3)
    assert "` 1` Bo **4**" in words(server.posts("has ended")[-1])
    await server.run(server.boss, "player award", player="Bo", undo=True, reason="Mistake")
    assert "` 1` Ann **3**" in words(server.posts("corrected")[-1])

    await server.run(server.boss, "league settings", ends="2026-02-01")
    await server.run(server.boss, "competition open", name="Cup", format="round robin")
    await server.run(server.boss, "competition enter", players=f"Bo, {server.cy.mention}")
    await server.run(server.boss, "competition start")
    assert await holders() == [[], ["Ann"]]  # nobody leads before the first fixture
