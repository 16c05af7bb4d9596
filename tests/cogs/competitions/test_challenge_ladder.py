"""A challenge ladder, as its players and organizers use it."""

import re

from tests.cogs.test_challenges import challenge
from tests.cogs.test_exports import export, move_in, rows_of
from tests.server import TICK, labels, words


async def start(server):
    await server.create()
    await server.run(server.boss, "competition open", name="Rungs", format="challenge ladder")
    seeds = " ".join(each.mention for each in (server.ann, server.bo, server.cy))
    await server.run(server.boss, "competition start", seeds=seeds)
    assert "4th" in await server.says(server.di, "join")


async def order(server):
    return " ".join(re.findall(r"` ?\d` (\w+)", await server.says(server.ann, "standings")))


async def test_players_climb_by_results_and_forfeits_and_corrections_are_replayed(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await start(server)
    await server.run(boss, "competition post", live=True)
    await server.run(bo, "challenge", allow=False)
    assert "below you" in await server.refused(ann, "challenge", opponent=bo)
    await server.press(di, await server.run(di, "challenge"), "Challenge Bo (2nd)")
    card = server.posts("⚔️ **")[-1]
    assert server.pinged(card) == {bo.id} and "from 4th to 2nd" in words(card)
    waiting = await challenge(server, cy, bo)
    assert not server.pinged(waiting) and "waiting" in words(waiting)
    await server.restart()
    await server.press(bo, card, "Accept")
    assert "due by" in await server.says(di, "fixtures")
    assert "Counts for **Rungs**, Challenge 1" in words(await server.play(di, bo))
    assert await order(server) == "Ann Di Bo Cy"
    assert "match #1" in words(server.fresh(card))
    assert server.pinged(server.posts("now open")[-1]) == {bo.id}

    question = await server.press(bo, server.fresh(waiting), "Decline")
    assert await order(server) == "Ann Di Bo Cy"
    await server.wait(days=3)
    assert "did not answer" in words(server.fresh(waiting))
    assert "by forfeit" in await server.press_refused(bo, question, "Decline and forfeit")
    assert await order(server) == "Ann Di Cy Bo"
    await server.run(boss, "result edit", match=1, result="loss", reason="Typo")
    assert await order(server) == "Ann Cy Bo Di"
    await server.run(boss, "competition forfeit", player="Bo", undo=True)
    await server.run(boss, "result void", match=1, reason="Never played")
    assert await order(server) == "Ann Bo Cy Di"
    assert "Play by" in words(server.fresh(card))

    await server.wait(days=5)
    (notice,) = server.posts("Organizers")
    assert "Only organizers" in await server.press_refused(di, notice, "Bo forfeits")
    await server.press(boss, notice, "Bo forfeits")
    assert "by forfeit" in await server.press_refused(boss, notice, "Di forfeits")
    assert await order(server) == "Ann Di Bo Cy"
    await server.wait(minutes=1)
    assert re.search("Ann.*Di.*Bo.*Cy", words(server.posts("won-lost")[0]), re.DOTALL)
    assert len(server.posts("🎲")) == 1


async def test_a_ladder_outlasts_a_season_a_merge_an_erasure_and_a_move(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss

    async def agree(actor, command, **options):
        question = await server.run(actor, command, **options)
        await server.press(actor, question, labels(question)[0])

    await start(server)
    assert "1 place above" in await server.says(boss, "competition ladder", reach=1, idle_days=10)
    await server.run(cy, "challenge", away=12)
    await challenge(server, di, bo)
    assert "independent" in words(await server.report(di, bo, played="3d ago")).lower()
    await server.run(di, "cancel")
    report = await server.report(di, bo)
    await server.run(boss, "league settings", expire_hours=200)
    await server.wait(days=4)  # a report is an answer
    await bo.react(report, TICK)
    assert await order(server) == "Ann Di Bo Cy"
    await agree(boss, "league season")
    await server.run(boss, "player add", name="Old")
    await server.run(boss, "result add", player="Old", opponent="Ann", result="win")
    await agree(boss, "player link", player="Old", member=cy)
    await server.wait(hours=1)
    await agree(bo, "leave")
    await server.run(bo, "join")
    card = await challenge(server, di, ann)
    await server.press(ann, await server.press(ann, card, "Decline"), "Decline and forfeit")
    await server.wait(days=6)
    assert "**Ann**" in words(server.posts("idle")[-1])
    await agree(boss, "player remove", player="Ann", anonymise=True)
    shown = await order(server)
    assert re.fullmatch(r"Di \w+ Bo \w+", shown) and "Ann" not in shown

    other = server.another_server()
    await server.env.settle()
    await move_in(other, *(await export(server)).values())
    assert await order(other) == shown
    await agree(boss, "competition finish")
    assert server.posts("**Di** wins **Rungs**")
    standings, fixtures = map(rows_of, (await export(server, "csv", competition="Rungs")).values())
    assert [standings[0][key] for key in ("place", "player", "wins")] == ["1", "Di", "2"]
    assert [row["state"] for row in fixtures] == ["played", "forfeit"]
    assert "has no competition" in await server.refused(
        bo, "challenge", opponent=di, competition="R"
    )
    await server.run(boss, "competition ladder", reopen=True, rematch_days=0)
    await server.create(name="Newer")  # in the same channel, and now its current league
    assert "on **Rungs**" in words(await challenge(server, bo, di))


async def test_an_outage_costs_no_place_and_a_removed_player_holds_none(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await start(server)
    ed = server.member("Ed")
    assert "/join starts" in await server.says(ed, "challenge")
    assert "a friendly" in await server.says(ed, "challenge", opponent=di)
    offer = await server.press(di, server.posts("🎲")[0], "Who to challenge")
    rules = await server.press(di, offer, "Ladder rules")
    assert "30 days a quarter" in words(rules)
    card = await challenge(server, bo, ann)
    await challenge(server, cy, ann)
    await server.go_down()
    await server.wait(days=4)
    await server.come_back()
    await server.wait(minutes=1)
    (again,) = server.posts("has another day")
    assert server.pinged(again) == {ann.id} and "6 Jan" in words(server.fresh(card))
    await server.press(ann, again, "Accept")
    assert "only an organizer" in await server.press_refused(ann, card, "Call off")

    removed = await server.run(boss, "player remove", player="Ann")
    assert await order(server) == "Bo Cy Di Ann"
    assert server.pinged(server.posts("🪜")[-1]) == {ann.id, bo.id}
    assert server.pinged(server.posts("about your challenge: It was called off")[0]) == {cy.id}
    await server.press(boss, removed, "Put them back")
    assert await order(server) == "Ann Bo Cy Di"
    await server.press(boss, card, "Call off")
    assert "called off" in words(server.fresh(card))


async def test_teams_climb_the_ladder_of_a_title(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss

    async def agree(command, **options):
        question = await server.run(boss, command, **options)
        await server.press(boss, question, labels(question)[0])

    await server.create("teams")
    title = '[[titles]]\nkey = "top"\nname = "Top"\nstages = [{ kind = "challenge_ladder" }]'
    toml = f"{(await server.snapshot()).season.toml}\n{title}"
    await agree("league rules", file=("rules.toml", toml.encode()))
    await server.run(boss, "team create", name="Reds", members=f"{ann.mention} {cy.mention}")
    await server.run(boss, "team create", name="Blues", members=f"{bo.mention} {di.mention}")
    await server.run(boss, "competition open", title="top")
    await server.run(boss, "competition start", seeds="Reds, Blues")
    card = await challenge(server, di, cy)
    assert server.pinged(card) == {ann.id, cy.id} and "Blues +3 · Reds 0" in words(card)
    assert "Only Reds" in await server.press_refused(bo, card, "Accept")
    await server.press(ann, card, "Accept")
    await server.play(bo, ann)
    assert await order(server) == "Blues Reds"
    await agree("competition finish")
    assert server.posts("**Blues** wins **Top")
