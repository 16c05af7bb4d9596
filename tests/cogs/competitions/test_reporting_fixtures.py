from tests.server import TICK, labels, words


async def test_a_report_finds_its_fixture_and_the_next_pair_is_pinged(server, circuit):
    await circuit.start("phoenix", "Ann Bo Cy Di")
    card = await server.report(server.di, server.ann)
    assert "Counts for **Phoenix Cup 鳳凰カップ 2026**, Semifinal." in words(card)
    await server.ann.react(card, TICK)
    assert len(server.posts("Next in")) == 1
    await circuit.play("Bo>Cy")
    assert server.pinged(server.posts("Next in")[1]) == {server.di.id, server.bo.id}
    assert "v **Bo**: Phoenix Cup 鳳凰カップ 2026, Final" in await server.says(
        server.di, "fixtures"
    )


async def test_a_game_with_no_fixture_or_marked_so_is_independent(server, circuit):
    await circuit.start("phoenix", "Ann Bo")
    assert "An independent game. Ranking points: +¾ for Ann." in words(await circuit.play("Ann>Cy"))
    offered = await server.offers(server.ann, "report", "competition")
    assert list(offered) == ["Independent game", "Phoenix Cup 鳳凰カップ 2026"]
    assert "An independent game" in words(
        await circuit.play("Ann>Bo", competition="Independent game")
    )
    assert "An independent game" in words(await circuit.play("Ann>Bo", played="yesterday 20:00"))
    assert not server.posts("🏆")
    report = {"opponent": server.cy, "result": "win", "competition": "phoenix"}
    assert "no game left to play" in await server.refused(server.ann, "report", **report)


async def test_with_several_fixtures_the_reporter_is_asked(server, circuit):
    await circuit.one_off("knockout", "Ann Bo", "Spring Cup")
    await circuit.one_off("round robin", "Ann Bo", "League")
    question = await server.run(server.ann, "report", opponent=server.bo, result="win")
    assert labels(question) == ["Spring Cup", "League", "Independent game"]
    assert not server.sql("SELECT * FROM results")
    await server.restart()
    await server.press(server.ann, question, "League")
    assert "Counts for **League**, Round 1." in words(server.card(1))
    entry = {"player": "Ann", "opponent": "Bo", "result": "win"}
    assert "Spring Cup, League" in await server.refused(server.boss, "result add", **entry)


async def test_two_reports_cant_both_count_for_one_fixture(server, circuit):
    await circuit.one_off("knockout", "Ann Bo")
    first = await server.report(server.ann, server.bo)
    question = await server.run(server.bo, "report", opponent=server.ann, result="win")
    question = await server.press(server.bo, question, "Another game")
    assert "Only one can count" in question.content
    await server.press(server.bo, question, "Cup")
    await server.bo.react(first, TICK)
    await server.ann.react(server.card(2), TICK)
    assert "An independent game" in words(server.card(2))
    assert len(server.posts("🏆 **Ann** wins")) == 1


async def test_both_legs_can_wait_at_once(server, circuit):
    await circuit.one_off("double round robin", "Ann Bo")
    cards = [await server.report(server.ann, server.bo, result) for result in ("win", "loss")]
    for card in reversed(cards):
        await server.bo.react(card, TICK)
    assert ["Round 1" in words(server.card(1)), "Round 2" in words(server.card(2))] == [True, True]


async def test_title_games_count_in_the_order_played(server, circuit):
    await circuit.one_off("title match", "Ann Bo", first_to=2)
    await circuit.play("Ann>Bo")
    earlier = await server.report(server.bo, server.ann)
    await circuit.play("Ann>Bo")
    await server.ann.react(earlier, TICK)
    assert "**Ann** beat **Bo** 2-1 in games" in await circuit.text_of("fixtures")


async def test_fixtures_are_text_where_pictures_cant_be_sent(server, circuit):
    plain = server.channel_without("attach_files")
    await server.run(server.boss, "league settings", channel=plain)
    await circuit.one_off("ladder", "Ann Bo Cy")
    for message in (
        server.posts("has started", plain)[0],
        await server.run(server.ann, "fixtures", where=plain),
    ):
        assert not message.attachments
        assert "Ladder step 1__\nBo v Cy" in words(message)


FIFTEEN = " ".join(f"P{seed}" for seed in range(1, 16))


async def test_a_long_ladder_opens_at_its_foot_where_the_play_is(server, circuit):
    await circuit.one_off("ladder", FIFTEEN)
    answer = await server.run(server.ann, "fixtures")
    assert "Page 2 of 2" in words(answer)
    assert "Page 1 of 2" in words(await server.press(server.ann, answer, "◀"))


async def test_a_bracket_opens_where_the_play_is(server, circuit):
    await circuit.one_off("knockout", " ".join(FIFTEEN.split()[:10]))
    assert "Page 1 of 2" in await server.says(server.ann, "fixtures")
    await circuit.play("P8>P9", "P7>P10")
    assert "Page 2 of 2" in await server.says(server.ann, "fixtures")


async def test_a_cross_table_opens_at_the_askers_row(server, circuit):
    await circuit.one_off("round robin", f"{FIFTEEN} P16 P17 P18 P19 P20 Ann")
    text = await server.press(server.ann, await server.run(server.ann, "fixtures"), "Text")
    assert "Page 3 of 3" in words(await server.press(server.ann, text, "Picture"))
