"""Entering and correcting games that are not one against one."""

from bot.files.presets import preset_text
from tests.server import TICK, words


async def use_rules(server, toml):
    preview = await server.run(server.boss, "league rules", file=("rules.toml", toml.encode()))
    await server.boss.click(preview, label=preview.components[0].children[0].label)


async def stored(server, number):
    """A match's sides in the order that they are stored, the reporter first."""
    snapshot = await server.snapshot()
    (game,) = (each for each in snapshot.games if each.id == number)
    return [("+".join(map(snapshot.name, side.players)), *side[1:3]) for side in game.sides]


async def test_an_office_plays_table_football(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create("glicko")
    card = await server.report(
        ann, cy, "loss", score="10-7", teammates=bo.mention, also_against=di.mention
    )
    assert "**Cy** and **Di** beat **Ann** and **Bo** 10-7" in words(card)

    again = await server.run(bo, "placings", order="Di + Cy, me + Ann")
    assert "that is your ✅" in again.content
    await server.press(bo, again, "The same game")
    assert server.state(1) == "pending", "a teammate is no opponent"
    again = await server.run(
        di, "report", opponent=bo, result="win", teammates="Cy", also_against="Ann"
    )
    await server.press(di, again, "The same game")
    assert await stored(server, 1) == [("Ann+Bo", 2, 7), ("Cy+Di", 1, 10)]

    async def edit(**options):
        await server.run(boss, "result edit", match=1, reason="Typo", **options)
        return await stored(server, 1)

    assert await edit(player="Di", result="loss") == [("Ann+Bo", 1, 10), ("Cy+Di", 2, 7)]
    swapped = await edit(player="Ann", teammates="Cy", opponent="Di", also_against="Bo")
    assert swapped == [("Ann+Cy", 1, 10), ("Di+Bo", 2, 7)]
    assert await edit(teammates="none", score="none") == [("Ann", 1, None), ("Di+Bo", 2, None)]
    log = await server.says(boss, "league log")
    assert "Cy and Di beat Ann and Bo 10-7 on" in log and "now #1 Ann beat Di and Bo on" in log
    (label,) = await server.offers(boss, "result void", "match")
    assert label.startswith("#1 Ann beat Di and Bo ·")

    for order, cause in {
        "me + Bo, Bo + Cy": "Bo is in this game twice",
        "Bo, Cy": "only report a game that you played in",
        "1. me 3. Bo": "3 should be 2",
        f"{boss.mention}, me, Nobody": 'no player called "Nobody"',
    }.items():
        assert cause in await server.refused(ann, "placings", order=order)
    assert "Only organizers" in await server.refused(ann, "result placings", order="Ann, Bo")


async def test_a_commander_night(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create("glicko")
    rules = preset_text("glicko").replace("winner_only = false", "winner_only = true")
    await use_rules(server, rules)
    await server.run(ann, "placings", order=" ".join(each.mention for each in (bo, ann, cy, di)))
    again = await server.run(cy, "placings", order="Bo, Di, Cy, Ann")
    await server.press(cy, again, "The same game")
    assert server.state(1) == "pending"
    again = await server.run(bo, "report", opponent=di, result="win", also_against="Cy, Ann")
    await server.press(bo, again, "The same game")
    assert await stored(server, 1) == [
        *(("Ann", 2, None), ("Bo", 1, None), ("Cy", 2, None), ("Di", 2, None))
    ]
    assert round((await server.ratings())["Bo"], 3) == 1710.448

    lost = {"opponent": bo, "result": "loss", "also_against": "Cy, Di"}
    assert "doesn't say who won" in await server.refused(ann, "report", **lost)
    edit = {"match": 1, "reason": "Typo"}
    assert "already says" in await server.refused(
        boss, "result edit", **edit, order="Bo, Di, Ann, Cy"
    )
    corrected = await server.says(boss, "result edit", **edit, player="Di", result="win")
    assert "**Di** won, ahead of **Ann**, **Bo** and **Cy**" in corrected

    for _ in range(10):
        await server.run(cy, "placings", order="me, Ann, Bo")
        await server.run(cy, "cancel")
    assert "is the limit" in await server.refused(cy, "placings", order="Ann, Di, me")


async def test_the_places_of_a_race_are_disputed_and_corrected(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create("glicko")
    await server.run(boss, "player add", name="E, F, G, H, I, J")
    field = f"{ann.mention}, {bo.mention}, E, F, G, H"
    await server.run(ann, "placings", order=f"{field}, I, J DNF", score="9 8 7 6 5 4 3")
    again = await server.run(bo, "placings", order=f"{field}, J, I DNF")
    assert "Yours differs on **I** and **J**." in again.content
    await server.press(bo, again, "The same game")
    assert server.state(1) == "disputed"

    edit = {"match": 1, "reason": "Replay"}
    assert "order option" in await server.refused(boss, "result edit", **edit, opponent="E")
    assert "has 7 scores" in await server.refused(boss, "result edit", **edit, order=field)
    await server.run(boss, "result edit", **edit, order=f"{field}, J, I DNF")
    assert (await stored(server, 1))[6:] == [("I", 8, None), ("J", 7, 3)]
    assert "moved: I 7 to DNF, J DNF to 7" in await server.says(boss, "league log")
    await server.run(boss, "result edit", **edit, played="1h ago")
    assert (await stored(server, 1))[6:] == [("I", 8, None), ("J", 7, 3)]
    assert "higher score" in await server.refused(
        boss, "result placings", order="E, F, G", score="1, 2, 3"
    )


async def test_a_league_of_duels_takes_a_walk_in_and_leaves_doubles_to_its_neighbour(server):
    ann, bo, cy, boss = server.ann, server.bo, server.cy, server.boss
    await server.create("glicko", "Doubles")
    await server.create("elo", "Singles")
    await server.run(boss, "player add", name="Walt")
    assert "Singles" in await server.says(ann, "placings", order="Walt, me", score="1-3")
    await boss.react(server.card(1), TICK)
    assert await server.ratings("Singles") == {"Walt": 1216, "Ann": 1184}

    three = f"me, {bo.mention}, {cy.mention}"
    assert "at most 2" in await server.refused(ann, "placings", order=three, league="Singles")
    assert "Doubles" in await server.says(ann, "placings", order=three)
    doubles = {"opponent": bo, "result": "win", "teammates": cy.mention}
    assert "Doubles" in await server.says(ann, "report", **doubles)


async def test_only_a_duel_takes_a_fixture(server):
    ann, bo, cy, boss = server.ann, server.bo, server.cy, server.boss
    await server.create("glicko")
    await server.run(boss, "competition open", name="Cup", format="knockout")
    await server.run(boss, "competition enter", players=f"{ann.mention} {bo.mention}")
    started = await server.run(boss, "competition start")
    if started.components:
        await boss.click(started, label=started.components[0].children[0].label)
    pod = f"Ann, Bo, {cy.mention}"
    assert "one against one" in await server.refused(ann, "placings", order=pod, competition="Cup")
    assert "An independent game" in await server.says(boss, "result placings", order=pod)
    assert "Counts for **Cup**" in await server.says(ann, "placings", order="Ann, Bo")
    edit = {"match": 2, "reason": "Doubles", "teammates": "Cy"}
    assert "one against one" in await server.refused(boss, "result edit", **edit)
    await server.run(boss, "result edit", **edit, competition="Independent game")
    assert len((await server.snapshot()).competitions.open_fixtures()) == 1


async def test_a_card_night_is_told_how_to_report_and_has_scores_of_any_size(server):
    ready = words(await server.create("glicko"))
    assert all(each in ready for each in ("teammates", "/placings", "winner_only"))
    order = " ".join(each.mention for each in (server.bo, server.cy, server.di))
    await server.run(server.boss, "result placings", order=order)
    preview = await server.run(server.boss, "league rules", winner_only=True)
    assert "Only the winner counts" in words(preview)
    await server.press(server.boss, preview, "Recompute the season")
    await server.run(server.boss, "result edit", match=1, reason="Deck", note="Elves")
    assert [place for _, place, _ in await stored(server, 1)] == [1, 2, 3]
    bo, cy = server.bo.mention, server.cy.mention
    assert "3 should be 2" in await server.refused(server.ann, "placings", order=f"me 3. {bo} {cy}")
    await server.run(server.ann, "placings", order=f"me {bo} {cy}", score="1234567, -4, -30")
    assert "(1234567)" in words(server.card(2)) and "(-30)" in words(server.card(2))
    assert "1234567-20" in words(await server.report(server.ann, server.bo, score="1234567-20"))
