from tests.cogs.imports.test_imports import bring
from tests.cogs.test_exports import export, move_in
from tests.server import TICK, labels, words


async def open_ties(server):
    snapshot = await server.snapshot()
    fixtures = snapshot.competitions.open_fixtures()
    return [(each.round_name, *map(snapshot.name, each.players)) for each in fixtures]


async def test_a_fighting_game_weekly(server, circuit):
    """P01 is the top seed. The better seed wins, but for P02's run through the grand final."""
    names = [f"P{number:02}" for number in range(1, 26)]
    weekly = {"format": "double elimination", "first_to": 2, "finals_first_to": 3, "cap": 24}
    await circuit.organize("open", name="Weekly", **weekly)
    await circuit.organize("enter", players=circuit.mentions(" ".join(names)))
    (call,) = server.posts("Entries are open")
    assert "(first to 2, finals first to 3; report each tie once, with its score)" in call.content
    assert "Waiting list (1): P25" in call.content
    await circuit.organize("start")
    assert len(server.pinged(server.posts("Next in")[0])) == 16

    p09, p16, p17, p24 = map(circuit.member, ("P09", "P16", "P17", "P24"))
    report = {"opponent": p17, "result": "win"}
    assert "it needs a score" in await server.refused(p16, "report", **report)
    card = await server.play(p16, p17, score="2-1")
    assert "Counts for **Weekly**, Winners' round 1." in words(card)
    assert server.pinged(server.posts("Next in")[-1]) == {circuit.member("P01").id, p16.id}
    edit = {"match": 1, "reason": "Typo"}
    assert "3-1 can't be" in await server.refused(server.boss, "result edit", score="3-1", **edit)
    await server.run(server.boss, "result edit", score="2-0", **edit)

    await circuit.organize("withdraw", player=p24.mention, notice=False)  # a no-show
    assert server.pinged(server.posts("Next in")[-1]) == {circuit.member("P08").id, p09.id}
    page = await server.run(p17, "fixtures")
    assert "Page 4 of 6" in words(page) and "Winners' bracket" in labels(page)
    page = await server.press(p17, page, "Winners' bracket")
    assert "Page 4 of 6" in words(await server.press(p17, page, "My part"))

    while (ties := await open_ties(server))[0][0] != "Grand final":
        rows = ["player1,player2,score1,score2,edition"]
        for name, *pair in ties:
            rows.append(f"{min(pair)},{max(pair)},{3 if name.endswith(' final') else 2},0,Weekly")
        await server.wait(minutes=10)
        await bring(server, "\n".join(rows))
    p01, p02 = map(circuit.member, ("P01", "P02"))
    entry = {"player": "P02", "opponent": "P01", "result": "win", "score": "2-1"}
    assert "is first to 3" in await server.refused(server.boss, "result add", **entry)
    ping = server.posts("Next in")[-1]
    assert "no game to report" in await server.press_refused(p09, ping, "Report")
    stale, question = [await server.press(p02, ping, "Report") for _ in range(2)]
    assert labels(question) == ["Won 3-0", "Won 3-1", "Won 3-2", "Lost 0-3", "Lost 1-3", "Lost 2-3"]
    await server.press(p02, question, "Won 3-2")
    await p01.react(server.posts("waiting for confirmation")[-1], TICK)
    assert "have changed since" in await server.press_refused(p02, stale, "Won 3-2")
    assert "Grand final reset" in server.posts("Next in")[-1].content and not server.posts("🏆")
    assert server.posts("Next in")[-1].content.endswith(", first to 3")
    await server.restart()
    await server.play(p02, p01, score="3-2")
    assert server.posts("🏆 **P02** wins **Weekly**")

    elsewhere = server.another_server()
    await move_in(elsewhere, *(await export(server)).values())
    snapshot = await elsewhere.snapshot()
    places = {snapshot.name(p): n for p, n in snapshot.competitions.states[1].placings.items()}
    assert [places[name] for name in (*names[:8], "P24")] == [2, 1, 3, 4, 5, 5, 7, 7, 17]


async def test_a_result_confirmed_after_a_drop_replaces_its_forfeit(server, circuit):
    await circuit.one_off("double elimination", "Ann Bo Cy Di")
    card = await server.report(server.di, server.ann)
    await circuit.organize("withdraw", player="Di")
    await server.ann.react(card, TICK)
    await circuit.play("Bo>Cy")
    assert await open_ties(server) == [("Losers' semifinal", "Ann", "Cy")]
    await circuit.play("Ann>Cy", "Bo>Ann")
    snapshot = await server.snapshot()
    assert list(map(snapshot.name, snapshot.competitions.states[1].placings))[2:] == ["Di", "Cy"]


async def test_the_organizer_chooses_what_a_report_is(server, circuit):
    await circuit.one_off("knockout", "Ann Bo", first_to=2)
    answer = await server.says(server.ann, "report", opponent=server.bo, result="win", score="2-1")
    assert "This is **one game** of a tie that takes 2 wins" in answer
    await circuit.one_off("title match", "Cy Di", "Match", first_to=2, report="tie")
    assert "one game" not in words(await circuit.play("Cy>Di", score="2-1"))
    assert server.posts("🏆 **Cy** wins **Match**")
    assert "one result anyway" in await circuit.refused(
        "open", name="X", format="round robin", report="tie"
    )


async def test_a_league_that_lists_its_scores_must_allow_those_of_a_whole_tie(server):
    await server.create("club")
    cup = {"name": "Cup", "format": "double elimination"}
    refusal = await server.refused(server.boss, "competition open", first_to=2, **cup)
    assert "can end 2-0, which is not a score in this league" in refusal
    await server.run(server.boss, "competition open", first_to=3, **cup)


async def test_teams_can_be_drawn_again_and_finished(server, circuit):
    await server.create("teams")
    for name, member in circuit.members.items():
        await server.run(server.boss, "team create", name=f"Team {name}", members=member.mention)
    await circuit.organize(
        "open", name="Cup", format="double elimination without reset", first_to=2
    )
    await circuit.organize("start", seeds="Team Ann, Team Bo, Team Cy, Team Di")
    await circuit.organize("start", competition="Cup", seeds="Team Bo")
    await circuit.play("Di>Bo", score="2-1")
    await server.run(server.boss, "result edit", match=1, result="loss", reason="Wrong way round")
    assert "**Team Bo** beat **Team Di** 2-1" in await circuit.text_of("fixtures")
    question = await circuit.organize("finish")
    await server.press(server.boss, question, labels(question)[0])
    assert server.posts("🏆 **Team Bo** wins **Cup**")
