from tests.cogs.test_exports import export, move_in
from tests.server import labels


async def test_a_cap_a_waiting_list_and_a_check_in_decide_who_plays(server):
    boss, ann, bo, cy, di = server.boss, server.ann, server.bo, server.cy, server.di
    ed, fay = server.member("Ed"), server.member("Fay")
    await server.create()
    await server.run(boss, "player add", name="Walk-in")
    await server.run(boss, "competition open", name="Cup", format="knockout", cap=4)
    await server.run(boss, "competition enter", players="Walk-in")
    (call,) = server.posts("Entries are open")
    for member in ann, bo, cy, di, ed:
        answer = await server.press(member, call, "Join")
    assert "2nd on the waiting list" in answer.content
    await server.run(bo, "leave")
    assert server.pinged(*server.posts("There is room")) == {di.id}
    assert "(4 of 4): Walk-in, Ann, Cy, Di.\nWaiting list (1): Ed." in server.fresh(call).content

    assert "Only organizers" in await server.press_refused(ann, call, "Open check-in")
    await server.press(boss, call, "Open check-in")
    (post,) = server.posts("Check in for")
    assert server.pinged(post) == {ann.id, cy.id, di.id, ed.id}
    assert "Press Join" in await server.press_refused(bo, post, "Check in")
    await server.restart()
    snapshot = await server.snapshot()
    for member in ann, ann, ed:
        await server.press(member, post, "Check in")
    await server.run(boss, "competition checkin", players="Cy, Di")
    await server.run(boss, "competition checkin", players="Di", undo=True)
    assert await server.snapshot() is snapshot
    await server.press(fay, post, "Join")
    (post,) = server.posts("Check in for")
    assert f"(5 of 6): Walk-in, Ann, Cy, Ed, Fay.\nNot yet: {di.mention}." in post.content

    elsewhere = server.another_server()
    await move_in(elsewhere, *(await export(server)).values())
    assert "5 of 6" in await elsewhere.says(elsewhere.boss, "competition checkin")

    assert "not checked in: **Di**" in (await server.press(boss, post, "Start")).content
    assert server.posts("Left out")[0].content.splitlines()[1:] == [
        f"Left out, not checked in: {di.mention}",
        f"In from the waiting list: {ed.mention}",
        f"Still without a place: {fay.mention}",
    ]
    assert "Seeds: 1. Walk-in, 2. Ann, 3. Cy, 4. Ed." in server.posts("has started")[0].content
    assert labels(server.fresh(post)) == []

    question = await server.run(ed, "leave")
    assert "forfeit to **Walk-in**" in question.content and not server.posts("has withdrawn")
    await server.press(ed, question, "Yes, drop")
    assert server.posts("**Ed** has withdrawn")


async def test_lots_are_drawn_once_and_a_cap_can_change(server, circuit):
    names = [f"P{number}" for number in range(20)]
    assert "can't be 9" in await circuit.refused("open", name="X", format="ladder of 8", cap=9)
    await circuit.organize("open", name="Cup", format="knockout", cap=18)
    await circuit.organize("enter", players=circuit.mentions(" ".join(names)))
    await circuit.organize("enter", cap=0)
    assert len(server.pinged(*server.posts("There is room"))) == 2
    await circuit.organize("start", seeds="random")
    await server.restart()
    snapshot = await server.snapshot()
    seeds = [snapshot.name(player) for player in snapshot.facts.editions[1].entrants]
    assert seeds != names and sorted(seeds) == sorted(names)
    assert f"Seeds: 1. {seeds[0]}, 2. {seeds[1]}," in server.posts("has started")[0].content
