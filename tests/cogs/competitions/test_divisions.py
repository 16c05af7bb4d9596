"""Groups and divisions, as organizers and players meet them."""

from tests.server import labels, words


async def test_a_team_season_leads_into_the_next(server):
    boss, ann, bo, cy, di = server.boss, server.ann, server.bo, server.cy, server.di
    await server.create("teams", "Cup")
    for member, team in (ann, "Reds"), (bo, "Blues"), (cy, "Greens"), (di, "Golds"):
        await server.run(member, "team create", name=team)
    await server.run(boss, "competition open", name="Season 1", format="double divisions of 2")
    started = await server.run(boss, "competition start", seeds="Reds, Blues, Greens, Golds")
    assert "Round 2: due by the end of Thu 15 Jan" in words(
        await server.press(boss, started, "A round a week")
    )
    assert "Division 2, Round 1: **Greens**" in server.posts("Next in")[0].content
    text = await server.press(cy, await server.run(cy, "fixtures"), "Text")
    assert words(text).index("Division 2, Round 1") < words(text).index("Division 1")

    for winner, loser in (ann, bo), (ann, bo), (di, cy):
        await server.play(winner, loser, score="2-0")
    assert "**Reds** is certain of 1st place in Division 1" in server.posts("📌")[0].content
    await server.play(di, cy, score="2-0")
    (moves,) = server.posts("Up from")
    assert "Down from Division 1: Blues\n⬆️ Up from Division 2: Golds" in moves.content

    await server.restart()
    assert "organizer" in await server.press_refused(ann, moves, "Open the next season")
    opened = await server.press(boss, moves, "Open the next season")
    assert "Season 2 already follows" in await server.press_refused(
        boss, moves, "Open the next season"
    )
    # A correction counts until the start.
    for match in 3, 4:
        await server.run(
            boss, "result edit", match=match, result="loss", score="0-2", reason="Oops"
        )
    assert "Greens · Division 1" in await server.says(cy, "seeds")
    await server.press(boss, opened, next(each for each in labels(opened) if "Start" in each))
    assert (
        "1. Reds, 2. Greens\nDivision 2: 3. Blues, 4. Golds"
        in server.posts("Season 2** has")[0].content
    )


async def test_a_fixture_that_is_not_due_is_only_taken_after_asking(server, circuit):
    await circuit.one_off("round robin in order", "Ann Bo Cy Di")
    question = await server.run(server.ann, "report", opponent=server.bo, result="win")
    assert "Round 3\nThat fixture is not due yet" in question.content
    await server.press(server.ann, question, "Independent game")
    assert "An independent game" in words(server.card(1))
    entry = {"player": "Ann", "opponent": "Cy", "result": "win"}
    assert "round 2, which is not due" in await server.refused(server.boss, "result add", **entry)
    # Reports that wait for a tick count as played.
    await server.report(server.ann, server.di)
    await server.report(server.bo, server.cy)
    assert "Counts for **Cup**, Round 2" in words(await server.report(server.ann, server.cy))


async def test_with_deadlines_a_round_is_due_once_the_one_before_was(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy Di")
    await circuit.organize("deadline", due="2026-01-04", every_days=7)
    question = await server.run(server.ann, "report", opponent=server.cy, result="win")
    assert labels(question) == ["Cup", "Independent game"]
    await server.wait(days=5)
    assert "Counts for **Cup**, Round 2" in words(await server.report(server.bo, server.di))
    question = await server.run(server.ann, "report", opponent=server.bo, result="win")
    await server.press(server.ann, question, "Cup")
    assert "Counts for **Cup**, Round 3" in words(server.card(2))
    # Of Cy's three games, only round one's is overdue.
    assert "Bo v Cy" in server.posts("fixtures left")[0].content
    assert "Round 1: Bo v Cy" in (await circuit.organize("forfeit", player="Cy")).content
