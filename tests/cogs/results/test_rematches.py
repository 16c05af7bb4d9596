"""The Rematch button."""

from tests.cogs.results.test_placings import use_rules
from tests.server import TICK, labels


async def tap(server, member, message, *buttons):
    for label in buttons:
        message = await server.press(member, message, label)
    return message


async def test_a_duel_is_reported_again_in_two_taps(server):
    await server.create("club")
    card = await server.play(server.ann, server.bo, score="3-0")
    assert "Only the players" in await server.press_refused(server.cy, card, "Rematch")
    await server.restart()
    answer = await tap(server, server.bo, card, "Rematch", "I lost 1-3")
    assert "#2 is pending: **Ann** beat **Bo** 3-1" in answer.content
    question = await tap(server, server.ann, card, "Rematch", "I won 3-1")
    await tap(server, server.ann, question, "The same game")
    assert server.sql("SELECT state FROM results") == [("confirmed",)] * 2
    await server.run(server.boss, "result void", match=2, reason="Practice")
    assert labels(server.card(2)) == []


async def test_several_sides_are_tapped_in_the_order_they_finished(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.create("glicko")
    order = f"{ann.mention} {bo.mention} = {cy.mention} {di.mention}"
    await server.run(server.boss, "result placings", order=order)
    card = server.card(1)
    for taps, told in {
        ("The same order again",): "**Ann** won, then **Bo** = **Cy**, **Di**",
        ("Di", "Bo", "Undo", "Cy", "Ann"): "**Di** won, then **Cy**, **Ann**, **Bo**",
        ("Cy", "Bo", "The rest: DNF"): "**Cy** won, then **Bo**, **Ann** (DNF), **Di** (DNF)",
        ("Cy", "The rest are level"): "**Cy** won, ahead of **Bo**, **Ann** and **Di**",
    }.items():
        assert told in (await tap(server, bo, card, "Rematch", *taps)).content
        await server.run(bo, "cancel")

    await use_rules(
        server,
        '[rating]\nsystem = "glicko"\nstart = 1500\n[results]\nsides = 4\nwinner_only = true',
    )
    assert "**Di** won, ahead of" in (await tap(server, bo, card, "Rematch", "Di")).content
    for member in ann, cy:
        await member.react(server.card(6), TICK)
    assert server.state(6) == "confirmed"


async def test_a_rematch_of_32_sides_has_a_second_page(server):
    await server.create("glicko")
    names = [f"{number:02} {'*' * 90}" for number in range(31)]
    await server.run(server.boss, "player add", name=", ".join(names))
    order = ", ".join([*names, server.ann.mention])
    await server.run(server.boss, "result placings", order=order)
    taps = "Rematch", "More…", "Ann", "The rest are level"
    answer = await tap(server, server.ann, server.card(1), *taps)
    assert "**Ann** won, ahead of" in answer.content and "and 20 more" in answer.content


async def test_a_member_reports_their_teams_rematch(server):
    await server.create("teams")
    for member, name in (server.ann, "Reds"), (server.bo, "Blues"):
        await server.run(member, "team create", name=name)
    card = await server.play(server.ann, server.bo)
    answer = await tap(server, server.bo, card, "Rematch", "We won")
    assert "#2 is pending: **Blues** beat **Reds**" in answer.content
