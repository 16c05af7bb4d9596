"""Results in a Swiss: scores in games, and what a drop does to them."""

import pytest

from tests.cogs.competitions.circuit import Circuit
from tests.server import TICK, labels, words


@pytest.fixture
async def shop(server):
    await server.create()
    return Circuit(server)


async def standings(server):
    snapshot = await server.snapshot()
    (state,) = snapshot.competitions.states.values()
    return [(snapshot.name(row.player), row.points, row.values) for row in state.stages[0].table]


async def bring_in(server, name, data):
    question = await server.run(server.boss, "league import", file=(name, data))
    await server.press(server.boss, question, labels(question)[0])


async def test_a_score_in_games_is_needed_shown_corrected_and_exported(server, shop):
    boss = server.boss
    await shop.one_off("swiss", "Ann Bo Cy Di")
    report = {"opponent": server.cy, "result": "draw"}
    assert "needs its score in games" in await server.refused(server.ann, "report", **report)
    entry = {"player": "Bo", "opponent": "Di", "result": "win"}
    assert "in games" in await server.refused(boss, "result add", **entry, score="1½-½")
    card = await server.play(server.ann, server.cy, "draw", score="1-1-1")
    assert "**Ann** drew with **Cy** 1-1-1" in words(card)
    await server.run(boss, "result add", **entry, score="1-0-1")
    edit = {"match": 2, "reason": "Wrong way round"}
    assert "in games" in await server.refused(boss, "result edit", **edit, score="none")
    await server.run(boss, "result edit", **edit, result="loss")
    assert "**Di** beat **Bo** 1-0-1" in words(server.card(2))
    assert "Bo lost to Di 0-1-1" in await server.says(boss, "league log")
    table = await standings(server)
    assert [dict(values)["gw"] * 9 for *_, values in table] == [6, 4, 4, 3]

    whole = server.picture(await server.run(boss, "league export", format="json"))
    sheets = (await server.run(boss, "league export", format="csv")).attachments
    results = server.env.backend.cdn.get(sheets[1].url)
    restored, replayed = server.another_server(), server.another_server()
    await bring_in(restored, "league.json", whole)
    await replayed.create()
    await Circuit(replayed).one_off("swiss", "Ann Bo Cy Di")
    await bring_in(replayed, "results.csv", results)
    assert await standings(restored) == await standings(replayed) == table


async def test_a_confirmed_result_replaces_the_forfeit_of_a_drop(server, shop):
    await shop.one_off("swiss", "Ann Bo Cy Di", tiebreaks="GW, Buchholz cut 1")
    waiting = await server.report(server.ann, server.cy, score="2-1")
    for name in "Ann", "Bo":
        await shop.organize("withdraw", player=name)
    assert [row[:2] for row in await standings(server)][:2] == [("Cy", 3), ("Di", 3)]
    await server.cy.react(waiting, TICK)
    card = await server.play(server.bo, server.di, score="2-0")
    assert "Counts for **Cup**, Round 1" in words(card)
    assert (await standings(server))[0] == ("Bo", 3, (("gw", 1), ("buchholz_cut1", 0)))
    question = await shop.organize("finish")
    await server.press(server.boss, question, "Finish it")
    assert server.posts("**Bo** wins")
