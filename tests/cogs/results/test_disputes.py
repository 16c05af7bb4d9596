"""Repeated reports, disputes and rulings, through to their end."""

from tests.server import CROSS, TICK, labels, words


async def same_game(server, player, opponent, result, **options):
    question = await server.run(player, "report", opponent=opponent, result=result, **options)
    return words(await server.press(player, question, "The same game"))


async def test_a_confirmed_game_reported_again_counts_once_and_gains_its_score(server):
    await server.create()
    card = await server.play(server.ann, server.bo)
    await same_game(server, server.bo, server.ann, "loss", score="1-3")
    assert "**Ann** beat **Bo** 3-1" in words(server.fresh(card))
    assert server.sql("SELECT id, state FROM results") == [(1, "confirmed")]
    await server.wait(minutes=61)
    assert "#2 is pending" in await server.says(
        server.bo, "report", opponent=server.ann, result="win"
    )
    await same_game(server, server.bo, server.ann, "loss")
    assert [server.state(2), server.state(3)] == ["cancelled", "pending"]


async def test_two_stories_become_one_dispute_that_survives_an_export(server):
    await server.create()
    card = await server.report(server.ann, server.bo, score="3-1")
    await same_game(server, server.bo, server.ann, "win", score="3-2")
    await server.run(server.ann, "dispute", match=1, reason="I have a photo")
    version = "**Bo** says: **Bo** beat **Ann** 3-2"
    (notice,) = server.posts(") is disputed")
    assert version in words(server.fresh(card)) and version in notice.content
    assert "I have a photo (Ann)" in notice.content

    exported = (await server.run(server.boss, "league export", format="json")).attachments[0]
    other = server.another_server()
    await server.env.settle()
    file = exported.filename, await exported.read()
    await other.press(other.boss, await other.run(other.boss, "league import", file=file), "Import")
    assert version in await other.says(other.boss, "league review")

    await server.press(server.boss, notice, "#1 as Bo says")
    assert await server.ratings() == {"Ann": 1184, "Bo": 1216}
    assert labels(server.fresh(notice)) == []
    (ruling,) = server.posts("an organizer has corrected")
    assert server.pinged(ruling) == {server.ann.id, server.bo.id}


async def test_a_report_is_cancelled_from_its_notice_or_by_a_ruling(server):
    await server.create()
    await server.bo.react(await server.report(server.ann, server.bo), CROSS)
    (notice,) = server.posts(") is disputed")
    await server.press_refused(server.ann, notice, "Confirm #1")
    await server.press(server.ann, notice, "Cancel #1")
    assert server.state(1) == "cancelled" and labels(server.fresh(notice)) == []

    card = await server.report(server.ann, server.bo)
    await server.run(server.boss, "result resolve", match=2, decision="cancel", reason="A friendly")
    assert "Cancelled by an organizer: A friendly" in words(server.fresh(card))
    assert len(server.posts("Why: A friendly")) == 1


async def test_each_player_has_a_flag_of_their_own(server):
    await server.create()
    desk = server.guild.create_text_channel("desk")
    await server.run(server.boss, "league settings", organizers_channel=desk)
    await server.play(server.ann, server.bo)
    await server.run(server.ann, "dispute", match=1, reason="First")
    assert "no flag" in await server.refused(server.bo, "dispute", match=1, withdraw=True)
    await server.run(server.bo, "dispute", match=1, reason="Second")
    await server.press(server.ann, server.posts("disputes it")[0], "Withdraw my flag")
    (notice,) = server.posts(where=desk)
    assert "Second" in notice.content and "First" not in notice.content
    await server.run(server.bo, "dispute", match=1, withdraw=True)
    assert labels(server.fresh(notice)) == [] and server.state(1) == "confirmed"
    assert "Nothing needs you" in await server.says(server.boss, "league review")


async def test_an_expired_report_can_be_answered_for_two_weeks(server):
    await server.create()
    cards = [await server.report(server.ann, each) for each in (server.bo, server.cy, server.di)]
    await server.wait(days=4)
    await server.run(server.ann, "cancel", match=1)
    await server.cy.react(cards[1], CROSS)
    await server.wait(days=14)
    await server.di.react(cards[2], TICK)
    assert [server.state(n) for n in (1, 2, 3)] == ["cancelled", "disputed", "expired"]
    assert "Ask an organizer" in await server.refused(server.di, "dispute", match=3, reason="x")
    await server.run(server.boss, "result resolve", match=3, decision="confirm")
    assert "Confirmed by an organizer" in words(server.fresh(cards[2]))


async def test_a_settled_claim_loses_its_buttons(server):
    await server.create()
    await server.run(server.boss, "player add", name="Annie")
    offer = await server.run(server.ann, "report", opponent=server.bo, result="win")
    await server.press(server.ann, offer, "Annie")
    (question,) = server.posts("says they are")
    await server.press(server.boss, question, "Approve")
    assert "was approved" in words(server.fresh(question)) and not labels(server.fresh(question))


async def test_a_closed_season_changes_only_after_a_yes(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.wait(hours=5)
    closing = await server.run(server.boss, "league season", ratings="soften")
    await server.press(server.boss, closing, labels(closing)[0])
    await server.wait(hours=1)
    await server.press(server.boss, await server.enter(server.cy, server.di, played="3h ago"), "No")
    late = await server.run(server.cy, "report", opponent=server.di, result="win", played="3h ago")
    void = await server.run(server.boss, "result void", match=1, reason="x")
    assert all("season 1 of Ladder, which is closed" in words(each) for each in (late, void))
    assert server.sql("SELECT state FROM results") == [("confirmed",)]
    await server.wait(hours=5)
    assert "season 1" in words(await server.press(server.cy, late, "Yes, go ahead"))
    await server.press(server.boss, void, "Yes, go ahead")
    assert [server.state(1), server.state(2)] == ["void", "pending"]


async def test_an_organizer_is_asked_before_adding_a_game_that_may_be_reported(server):
    await server.create()
    card = await server.report(server.ann, server.bo)
    await server.wait(hours=5)
    closing = await server.run(server.boss, "league season")
    await server.press(server.boss, closing, "Close season 1")
    await server.enter(server.ann, server.cy)
    question = await server.enter(server.bo, server.ann, played="3h ago")
    assert "pending: match #1" in words(question).replace("\\", "")
    assert "which is closed" in words(question)
    assert server.sql("SELECT count(*) FROM results") == [(2,)]
    await server.press(server.boss, question, "Yes, go ahead")
    await server.bo.react(card, TICK)
    assert server.sql("SELECT state FROM results") == [("confirmed",)] * 3
    assert "final table of season 1, which is closed" in words(server.fresh(card))
    assert "closed" not in words(server.card(2))


async def test_statements_follow_a_merge_and_its_undoing_and_lose_an_erased_name(server):
    async def agree(command, **options):
        question = await server.run(server.boss, command, **options)
        await server.press(server.boss, question, labels(question)[0])
        return await server.says(server.boss, "league review")

    await server.create()
    await server.run(server.boss, "player add", name="Robert")
    await server.report(server.ann, server.bo, score="3-1")
    await same_game(server, server.bo, server.ann, "win", score="3-2")
    await server.run(server.ann, "dispute", match=1, reason="Bo left early")
    merged = await agree("player link", player="Bo", into="Robert")
    assert "**Robert** says: **Robert** beat **Ann** 3-2" in merged
    assert "**Bo** says: **Bo** beat **Ann** 3-2" in await agree("player unlink", player="Robert")
    erased = await agree("player remove", player="Bo", anonymise=True)
    assert "**Former player** says" in erased and "left early" in erased
    assert "Bo" not in erased + str(server.sql("SELECT reason FROM statements"))
