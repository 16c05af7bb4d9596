"""Friendly challenges."""

from tests.cogs.test_exports import export, move_in
from tests.server import TICK, labels, words


async def challenge(server, player, opponent, **options):
    await server.run(player, "challenge", opponent=opponent, **options)
    return server.posts("⚔️ **")[-1]


async def test_a_challenge_is_accepted_and_closed_by_the_report_for_as_long_as_that_stands(server):
    ann, bo, cy = server.ann, server.bo, server.cy
    await server.create()
    assert "yourself" in await server.refused(ann, "challenge", opponent=ann)
    card = await challenge(server, ann, bo)
    assert server.pinged(card) == {bo.id}
    assert "50% to win" in words(card) and "**Ann** +16, 1200 to 1216" in words(card)
    assert "waiting for an answer" in await server.refused(bo, "challenge", opponent=ann)
    await server.restart()
    for other in ann, cy:
        assert "Only Bo can accept" in await server.press_refused(other, card, "Accept")
    await server.press(bo, card, "Accept")
    assert server.pinged(server.posts("about your challenge")[-1]) == {ann.id}

    await server.report(bo, ann)
    assert "see match #1" in words(server.fresh(card)) and not labels(server.fresh(card))
    await server.run(bo, "cancel")
    assert "has accepted" in words(server.fresh(card))
    listed = await server.press(bo, await server.run(bo, "challenge"), "From Ann")
    await ann.react(await server.report(bo, ann), TICK)
    assert "played: see match #2" in await server.press_refused(bo, listed, "Call off")
    assert len(server.posts("about your challenge")) == 1
    await challenge(server, ann, bo)  # one that was played is no flood


async def test_challenges_expire_cannot_flood_and_can_be_switched_off(server):
    ann, bo, cy = server.ann, server.bo, server.cy
    await server.create()
    await server.press(bo, await challenge(server, ann, bo), "Decline")
    assert "ask again" in await server.refused(ann, "challenge", opponent=bo)
    cards = [await challenge(server, ann, server.member(name)) for name in "EFGH"]
    assert "5 unplayed challenges" in await server.refused(ann, "challenge", opponent=cy)

    card = await challenge(server, bo, cy)
    await server.run(cy, "challenge", allow=False)
    assert "declined" in words(server.fresh(card))
    await server.wait(days=1)
    assert "expired" in words(server.fresh(cards[0])) and not labels(server.fresh(cards[0]))
    assert "switched challenges off" in await server.refused(ann, "challenge", opponent=cy)
    await server.run(cy, "challenge", allow=True)
    await challenge(server, ann, cy)


async def test_suggestions_are_active_near_in_strength_and_not_met_lately(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    ed, flo, gus, idle = map(server.member, ("Ed", "Flo", "Gus", "Idle"))
    await server.create()
    await server.enter(idle, ann, "draw")
    await server.wait(days=31)
    for pair in (ann, bo), (cy, di), (ed, flo), (gus, bo):
        await server.enter(*pair, "draw")
    for name, rating in ("Cy", 1900), ("Di", 1300), ("Ed", 1210), ("Flo", 1150):
        await server.run(server.boss, "player rating", player=name, rating=rating)
    await server.run(gus, "challenge", allow=False)
    offer = await server.run(ann, "challenge")
    assert labels(offer) == ["Challenge Ed", "Challenge Flo", "Challenge Di"]
    await server.press(ann, offer, "Challenge Flo")
    assert server.pinged(server.posts("challenges")[-1]) == {flo.id}


async def test_a_challenge_follows_a_merge_and_an_export(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    await server.run(boss, "player add", name="Old")
    await server.run(boss, "result add", player="Old", opponent=server.cy.mention, result="win")
    card = await challenge(server, ann, bo)
    await server.run(server.di, "challenge", allow=False)
    question = await server.run(boss, "player link", player="Old", member=bo)
    await server.press(boss, question, labels(question)[0])
    await server.press(bo, card, "Accept")

    other = server.another_server()
    await server.env.settle()
    await move_in(other, *(await export(server)).values())
    query = """SELECT p.name, o.name, status FROM challenges c, players p, players o
               WHERE (p.id, o.id) = (player_id, opponent_id) AND o.league_id = c.league_id"""
    first, second = server.sql(query)
    assert first == second and first[2] == "accepted"
    assert len(server.sql("SELECT * FROM challenge_opt_outs")) == 2
