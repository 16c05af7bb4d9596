from fractions import Fraction

from tests.server import TICK, words


async def test_a_forfeit_decides_a_tie_but_is_no_game(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    answer = await circuit.organize("forfeit", player="Di", notice=True)
    assert "missed by Di, with notice; **Ann** wins" in answer.content
    assert await server.ratings() == {}
    await circuit.organize("forfeit", player="Di", undo=True)
    assert "Semifinal" in words(await circuit.play("Di>Ann"))


async def test_after_a_double_forfeit_the_organizer_says_who_goes_on(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    assert "Say who goes on" in words(await circuit.organize("forfeit", player="Ann", both=True))
    assert "Say who goes on" in await server.says(server.boss, "league review")
    assert "name one of them" in await circuit.refused("forfeit", player="Ann", goes_on="Bo")
    await circuit.organize("forfeit", player="Ann", goes_on="Di")
    assert "Final" in words(await circuit.play("Bo>Cy", "Di>Bo"))


async def test_a_game_missed_without_notice_costs_its_share(server, circuit):
    await circuit.start("bosatsu", "Ann Bo Cy Di Ed")
    assert "Name the opponent" in await circuit.refused("forfeit", player="Bo")
    await circuit.organize("forfeit", player="Bo", opponent="Ann")
    await circuit.play_out()
    total, lines = await circuit.points_page("Bo")
    assert total == Fraction("11.25")
    assert [amount for amount, _ in lines] == [15, Fraction("-3.75")]


async def test_a_reported_game_cant_be_forfeited(server, circuit):
    await circuit.one_off("knockout", "Ann Bo")
    await server.report(server.ann, server.bo)
    for command in "forfeit", "withdraw":
        assert "Match #1 has been reported" in await circuit.refused(command, player="Bo")


async def test_players_cant_overrule_a_forfeit_but_an_organizer_can(server, circuit):
    await circuit.one_off("knockout", "Ann Bo")
    card = await server.report(server.ann, server.bo)
    await server.wait(days=4)
    await circuit.organize("forfeit", player="Ann")
    await server.bo.react(card, TICK)
    assert "An independent game" in words(server.card(1))
    await server.run(server.boss, "result edit", match=1, competition="Cup", reason="It was played")
    assert len(server.posts("**Cup** is won by **Ann**, not **Bo**")) == 1


async def test_a_withdrawal_keeps_played_games(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    await circuit.play("Cy>Ann")
    await circuit.organize("withdraw", player="Cy")
    table = await circuit.text_of("fixtures")
    assert "Cy **1** · 1-0-1" in table
    assert "missed by Cy, with notice" in table
    await circuit.organize("withdraw", player="Cy", undo=True)
    assert "Counts for" in words(await circuit.play("Cy>Bo"))


async def test_those_still_to_play_are_reminded_once_and_then_organizers_are_told(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy Di")
    answer = await circuit.organize("deadline", due="2026-01-04", every_days=7)
    assert "Round 3: due by the end of Sun 18 Jan 2026" in words(answer)
    await circuit.play("Ann>Di")
    await server.wait(days=2)
    assert not server.posts("Still to play")
    await server.wait(days=1)
    await server.restart()
    (reminder,) = server.posts("Still to play")
    assert server.pinged(reminder) == {server.bo.id, server.cy.id}

    await server.wait(days=1)
    (notice,) = server.posts("has 1 fixture left")
    assert server.pinged(notice) == {server.boss.id}
    assert "**Overdue:** **Cup**, Round 1" in await server.says(server.boss, "league review")
    assert "has passed" in await circuit.refused("deadline", due="yesterday")


async def test_finish_shows_what_it_would_forfeit_and_asks(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    stale = await circuit.organize("finish")
    await circuit.play("Cy>Ann")
    assert "has moved on" in await server.press_refused(server.boss, stale, "Finish it")
    question = await circuit.organize("finish")
    assert "This forfeits 2 fixtures" in words(question)
    assert "**Cy** would win it" in words(question)
    assert not server.posts("🏆")
    await server.press(server.boss, question, "Finish it")
    assert len(server.posts("🏆 **Cy** wins")) == 1


async def test_a_cancelled_editions_games_count_as_independent(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    await circuit.play("Ann>Di")
    ratings = await server.ratings()
    await server.press(server.boss, await circuit.organize("cancel", reason="Snow"), "Cancel it")
    assert await server.ratings() == ratings
    assert (await circuit.points())["Ann"] == Fraction("0.75")
    assert len(server.posts("is cancelled")) == 1
    await circuit.organize("cancel", undo=True)
    assert (await circuit.points())["Ann"] == 7
    assert not server.posts("✏️")
