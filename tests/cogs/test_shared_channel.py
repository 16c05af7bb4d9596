"""Two leagues in one channel."""

import pytest

from tests.server import labels, words


@pytest.fixture(autouse=True)
async def leagues(server):
    await server.create(name="Chess")
    await server.create(name="Darts")


def states(server):
    return [state for (state,) in server.sql("SELECT state FROM results ORDER BY league_id, id")]


async def test_a_command_finds_the_league_that_it_fits(server):
    await server.report(server.ann, server.bo, league="Chess")
    await server.report(server.cy, server.di)
    assert "Chess" in await server.says(server.bo, "pending")
    assert "Chess" in await server.says(server.bo, "dispute", match=1, reason="x")
    assert "Chess" in await server.says(server.ann, "cancel")
    assert states(server) == ["cancelled", "pending"]
    assert "Darts" in await server.refused(server.ann, "cancel")
    assert "Chess" in await server.says(server.boss, "player rename", player="Bo", name="Bob")
    await server.run(server.boss, "competition open", name="Cup", format="knockout", league="Chess")
    assert "Chess" in await server.says(server.di, "join")


async def test_a_command_that_fits_both_asks(server):
    await server.report(server.ann, server.bo, league="Chess")
    await server.report(server.ann, server.cy)
    offered = await server.offers(server.ann, "cancel", "match")
    assert [label[:5] for label in offered] == ["Darts", "Chess"]
    report = await server.run(server.bo, "report", opponent=server.ann, result="loss")
    question = await server.run(server.boss, "result resolve", match=1, decision="cancel")
    assert labels(question) == labels(report) == ["Darts", "Chess"]
    assert "Chess, #1: **Ann** beat **Bo**" in words(question)
    await server.restart()
    assert "Darts" in words(await server.press(server.boss, question, "Darts"))
    await server.press(server.bo, await server.press(server.bo, report, "Chess"), "The same game")
    assert states(server) == ["confirmed", "cancelled"]
