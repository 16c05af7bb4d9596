from tests.server import words


async def test_a_correction_moves_the_title_and_its_points(server, circuit):
    await circuit.start("phoenix", "Ann Bo")
    await circuit.play("Ann>Bo")
    await server.run(server.boss, "result edit", match=1, result="loss", reason="Wrong way round")
    (news,) = server.posts("After a correction")
    assert "is won by **Bo**, not **Ann**. 鳳凰位: **Bo**." in news.content
    assert await circuit.points() == {"Ann": 7, "Bo": 11}


async def test_a_correction_reseats_the_next_round(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    await circuit.play("Ann>Di", "Bo>Cy")
    await server.run(server.boss, "result edit", match=1, result="loss", reason="Wrong way round")
    assert server.pinged(server.posts("Next in")[-1]) == {server.di.id, server.bo.id}


async def test_a_correction_that_a_played_game_depends_on_is_refused(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    await circuit.play("Ann>Di", "Bo>Cy", "Ann>Bo")
    for command, options in [
        ("result void", {}),
        ("result edit", {"result": "loss"}),
        ("result edit", {"competition": "Independent game"}),
    ]:
        refusal = await server.refused(server.boss, command, match=1, reason="Oops", **options)
        assert "Match #3 in Phoenix Cup 鳳凰カップ 2026 (Ann v Bo) has been played" in refusal
    await server.run(server.boss, "result edit", match=1, score="2-1", reason="Adds the score")
    await server.run(server.boss, "result void", match=3, reason="To be replayed")
    await server.run(server.boss, "result void", match=1, reason="Oops")
    assert "An independent game" in await server.says(server.boss, "result restore", match=3)


async def test_a_correction_cant_take_a_title_from_a_holder_who_has_defended_it(server, circuit):
    await circuit.start("daimyo", "Ann Bo", stage=2)
    await circuit.play("Ann>Bo", "Ann>Bo", "Ann>Bo")
    await circuit.start("daimyo", "Cy", stage=2)
    await circuit.play("Cy>Ann")
    refusal = await server.refused(server.boss, "result void", match=3, reason="Oops")
    assert "Match #4 in Daimyō-sen 大名戦 2026 (2)" in refusal


async def test_an_edit_to_other_players_needs_a_fixture_of_theirs(server, circuit):
    await circuit.one_off("round robin", "Ann Bo Cy")
    await circuit.play("Ann>Bo", "Di>Ann")
    await server.run(server.boss, "result edit", match=1, opponent="Cy", reason="It was Cy")
    assert "**Ann** beat **Cy** (#1)" in await circuit.text_of("fixtures")
    edit = {"match": 1, "opponent": "Di", "reason": "It was Di"}
    assert "no game left to play" in await server.refused(server.boss, "result edit", **edit)
    await server.run(server.boss, "result edit", **edit, competition="independent")
    assert "An independent game" in words(server.card(1))
