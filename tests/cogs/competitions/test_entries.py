import pytest

from tests.server import labels, words

PHOENIX = "Phoenix Cup 鳳凰カップ 2026"


async def test_players_join_and_leave_and_are_seeded_by_the_table(server, circuit):
    await circuit.play("Di>Ann", "Cy>Ann", "Di>Bo")
    await circuit.organize("open", title="phoenix")
    (context,) = server.posts("Entries are open")
    await server.press(server.ann, context, "Join")
    assert "already in" in await server.press_refused(server.ann, context, "Join")
    for member in server.bo, server.cy, server.di:
        await server.run(member, "join")
    await server.run(server.bo, "leave")
    assert "Provisional" in await server.says(server.bo, "seeds")
    await server.restart()
    await server.run(server.boss, "player rename", player="Cy", name="Cyrus")
    assert "Entered (3): Ann, Cyrus, Di." in server.fresh(context).content

    await circuit.organize("start")
    (draw,) = server.posts("has started")
    assert "Seeds: 1. Di, 2. Cyrus, 3. Ann." in draw.content
    assert "Final: Di v undecided" in draw.attachments[0].description
    assert server.pinged(server.posts("Next in")[0]) == {server.cy.id, server.ann.id}
    assert "are closed" in server.fresh(context).content
    assert labels(server.fresh(context)) == []
    assert "are closed" in await server.refused(server.bo, "join", competition=PHOENIX)


async def test_a_cancelled_competition_says_so_and_gives_up_its_name(server, circuit):
    await circuit.organize("open", name="Cup", format="knockout")
    assert "has none yet" in await circuit.refused("enter", players="everyone")
    await server.run(server.ann, "join")
    await server.press(server.boss, await circuit.organize("cancel"), "Cancel it")
    assert labels(server.posts("**Cup** was called off")[0]) == []
    for command in "join", "leave":
        assert "Cup was cancelled" in await server.refused(server.ann, command, competition="Cup")

    await circuit.organize("open", name="Cup", format="ladder")
    await server.run(server.bo, "join", competition="Cup")
    assert "**Cup (2)** is back on" in words(
        await circuit.organize("cancel", competition="Cup", undo=True)
    )
    calls = [context.content.splitlines()[-1] for context in server.posts("Entries are open")]
    assert calls == ["Entered (1): Bo.", "Entered (1): Ann."]


async def test_leave_offers_only_what_can_be_left(server, circuit):
    await circuit.one_off("knockout", "Ann Bo", name="Running")
    for name in "Entered", "Other":
        await circuit.organize("open", name=name, format="ladder")
    await server.run(server.ann, "join", competition="Entered")
    assert list(await server.offers(server.ann, "leave", "competition")) == ["Running", "Entered"]
    assert "You have left **Entered**" in await server.says(server.ann, "leave")
    assert "Drop from **Running**?" in await server.says(server.ann, "leave")
    assert "no competition that you can leave." in await server.refused(server.cy, "leave")


async def test_a_new_draw_keeps_the_title_vacant_and_drops_past_deadlines(server, circuit):
    await circuit.organize(
        "record", title="king-of-force", ended="2025-10-01", placings=server.ann.mention
    )
    await circuit.start("king-of-force", "Bo Cy Di Ed", holder="vacant")
    await circuit.organize("deadline", due="2026-01-01", every_days=7)
    await server.wait(days=2)
    await circuit.organize("start", competition="king-of-force", seeds="Ed")
    edition = (await server.snapshot()).competitions.running("king-of-force").edition
    assert (edition.holder, [deadline.round for deadline in edition.deadlines]) == (None, [2])
    await circuit.organize("start", competition="king-of-force", holder="Ann")
    assert "Holder: **Ann**" in await circuit.text_of("fixtures")


async def test_any_league_can_chain_stages(server, circuit):
    await server.create("elo", "Ladder")
    await circuit.one_off("round robin, then knockout of 2", "Ann Bo Cy", first_to=2)
    await circuit.play("Cy>Ann", "Cy>Bo", "Bo>Ann")
    assert "Seeds: 1. Cy, 2. Bo." in server.posts("next stage")[0].content
    card = await circuit.play("Bo>Cy", "Bo>Cy")
    assert "Counts for **Cup**, Final. Cy 0, Bo 2; first to 2." in words(card)
    assert len(server.posts("**Bo** wins **Cup**")) == 1
    assert "has no ranking points" in await server.refused(server.bo, "points", league="Ladder")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Pick a title"),
        ({"title": "Chess"}, "Which title"),
        ({"title": "csl"}, "CSL Open"),
        ({"title": "phoenix", "format": "ladder"}, "its own format"),
        ({"format": "ladder"}, "needs a name"),
        ({"name": "Independent", "format": "ladder"}, "is taken"),
        ({"name": "Cup", "format": "bingo"}, '"bingo" is no format'),
        ({"name": "Cup", "format": "knockout then round robin"}, "needs a size"),
        ({"name": "Cup", "format": "title match, ladder of 4"}, "must be the last"),
        ({"name": "Cup", "format": "ladder with third place"}, "Only a knockout"),
        ({"name": "Cup", "format": "ladder", "points": "3-1-0"}, "Only a round robin"),
        ({"name": "Cup", "format": "round robin", "points": "3-1"}, "like 3-1-0"),
        ({"name": "Cup", "format": "round robin", "points": "0-1-3"}, "must pay more"),
        ({"name": "Cup", "format": "round robin", "tiebreaks": "luck"}, '"luck" is no tiebreak'),
    ],
)
async def test_a_competition_that_cant_be_played_is_refused(circuit, options, cause):
    assert cause in await circuit.refused("open", **options)


async def test_a_start_that_makes_no_sense_is_refused(server, circuit):
    await circuit.play("Ann>Bo", "Cy>Di")
    await circuit.organize("open", title="csl-masters")
    for options, cause in [
        ({}, "at least two entrants"),
        ({"seeds": "Ann, Ann"}, "listed twice"),
        ({"seeds": "Ann, Zed"}, 'no player called "Zed"'),
        ({"seeds": circuit.mentions("Ann Bo Cy Di Ed")}, "takes 4 entrants"),
        ({"seeds": "Ann, Bo", "started": "tomorrow"}, "in the future"),
        ({"seeds": "Ann, Bo", "stage": 2}, "no such stage"),
        ({"pairings": "Ann and Bo"}, "like Ann v Bo"),
        ({"pairings": "Ann v Bo, Ann v Cy"}, "none of them twice"),
    ]:
        assert cause in await circuit.refused("start", **options)
    await circuit.organize("enter", players="everyone")
    assert "takes 4 entrants" in await server.refused(circuit.member("Ed"), "join")


async def test_a_wrong_draw_can_be_made_again_until_a_game_is_played(server, circuit):
    await circuit.one_off("knockout", "Ann Bo Cy Di")
    await circuit.organize("start", competition="Cup", pairings="Ann v Bo, Cy v Di")
    assert len(server.posts("The draw of **Cup** has changed")) == 1
    assert "Semifinal" in words(await circuit.play("Ann>Bo"))
    assert "Games have been played" in await circuit.refused("start", competition="Cup", seeds="Bo")


async def test_a_large_draw_pings_everyone_within_discords_limits(server, circuit):
    members = [server.member(f"{number}_" + "*" * 30) for number in range(130)]
    await circuit.organize("open", name="_" * 100, format="knockout")
    await circuit.organize("enter", players="".join(member.mention for member in members[:128]))
    answer = await circuit.organize("start")
    pinged = [user for post in server.posts("Next in") for user in server.pinged(post)]
    assert sorted(pinged) == [member.id for member in members[:128]]
    assert "Last" in labels(answer)
    assert "Final" in words(
        await server.press(server.boss, await server.press(server.boss, answer, "Text"), "Last")
    )


async def test_a_new_draw_leaves_out_who_withdrew_and_keeps_the_other_seeds(server, circuit):
    await circuit.play("Ann>Bo", "Ann>Cy")
    await circuit.start("phoenix", "Di Cy Ann Bo Ed")
    await circuit.organize("withdraw", player="Ed")
    assert "no competition that is taking entries" in await circuit.refused("start", seeds="Bo")
    assert len(await server.offers(server.boss, "competition start", "competition")) == 1
    await circuit.organize("start", competition="phoenix", seeds="Bo")
    assert "Seeds: 1. Bo, 2. Di, 3. Cy, 4. Ann." in server.posts("has changed")[0].content


async def test_a_holder_who_must_defend_is_not_told_that_they_have_left(server, circuit):
    await circuit.organize(
        "record", title="king-of-force", ended="2025-10-01", placings=server.ann.mention
    )
    await circuit.organize("open", title="king-of-force")
    await server.run(server.ann, "join")
    assert "Ann holds the title" in await server.refused(server.ann, "leave")
    assert "Ann holds the title" in await circuit.refused("withdraw", player="Ann")


async def test_no_round_robin_outgrows_its_limit_by_being_a_later_stage(server, circuit):
    field = circuit.mentions(" ".join(f"P{number}" for number in range(65)))
    await circuit.organize("open", name="Cup", format="qualifier, then round robin of 100")
    assert "takes 64 entrants" in await circuit.refused("enter", players=field)
    assert "takes 64 entrants" in await circuit.refused("start", seeds=field, stage=2)
