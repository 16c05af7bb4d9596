import pytest

from bot.league.results.reports import FLOOD_REPORTS
from tests.server import CROSS, TICK, labels, words


async def test_a_report_is_answered_privately_and_its_card_pings_the_opponent(server):
    await server.create()
    reply = await server.says(server.ann, "report", opponent=server.bo, result="loss", score="3:1")
    assert "Match #1 is pending: **Bo** beat **Ann** 3-1, played Thu 1 Jan 2026 00:00" in reply
    (card,) = server.posts()
    assert server.pinged(card) == {server.bo.id}
    assert [str(each.emoji) for each in card.reactions] == [TICK, CROSS]
    assert await server.ratings() == {}


async def test_the_confirmed_card_shows_both_changes(server):
    await server.create("event")
    await server.play(server.ann, server.bo)
    card = await server.play(server.ann, server.cy)
    assert "**Ann** +15, 1216 to 1231\n**Cy** −16, 1200 to 1184" in words(card)
    assert not card.content


async def test_results_count_in_the_order_they_were_played(server):
    await server.create(timezone="Berlin")
    await server.play(server.ann, server.cy)
    card = await server.play(server.ann, server.bo, played="yesterday 20:00")
    assert "Played <t:1767207600:f>" in card.embeds[0].description  # 20:00 in Berlin
    assert await server.ratings() == pytest.approx(
        {"Ann": 1231.264, "Bo": 1184, "Cy": 1184.736}, abs=0.001
    )


async def test_bad_reports_name_their_cause_and_store_nothing(server):
    await server.create()
    await server.create("club", "Club")
    await server.create("event", "Event")
    robot = server.guild.add_member(server.env.create_user("Robo", bot=True))
    for league, options, cause in [
        ("Ladder", {"opponent": server.ann}, "can't play yourself"),
        ("Ladder", {"opponent": robot}, "Robo is a bot"),
        ("Ladder", {"score": "2-2"}, "2-2 is a level score"),
        ("Ladder", {"result": "draw", "score": "2-1"}, "not a level score"),
        ("Ladder", {"score": "lots"}, 'read "lots" as a score'),
        ("Ladder", {"played": "tomorrow"}, "in the future"),
        ("Ladder", {"played": "8d ago"}, "more than 7 days ago"),
        ("Ladder", {"played": "03/04"}, 'read "03/04" as a time'),
        ("Club", {}, "needs the score. Allowed scores: 3-0, 3-1"),
        ("Club", {"score": "2-0"}, "2-0 is not a score in this league. Allowed scores: 3-0"),
        ("Club", {"result": "draw"}, "no draws. Allowed scores"),
        ("Event", {"played": "yesterday"}, "is outside Event, which runs from Thu 1 Jan 2026"),
        ("Nope", {}, 'no league called "Nope"'),
    ]:
        options = {"opponent": server.bo, "result": "win", "league": league, **options}
        assert cause in await server.refused(server.ann, "report", **options)
    assert server.posts() == []
    await server.report(server.ann, server.bo, league="Ladder", played="7d ago")


async def test_an_unexpected_error_is_logged_and_still_answered(server, caplog):
    await server.create()
    await server.report(server.ann, server.bo)
    listed = await server.run(server.bo, "pending")
    server.sql("DROP TABLE result_revisions")
    pair = {"player": "Ann", "opponent": server.cy.mention, "result": "win"}
    assert "went wrong on my side" in await server.refused(server.boss, "result add", **pair)
    assert "went wrong on my side" in await server.press_refused(server.bo, listed, "✅ Confirm #1")
    assert caplog.text.count("A command failed") == 2
    caplog.clear()


async def test_the_same_game_from_the_opponent_confirms_it(server):
    await server.create()
    await server.report(server.ann, server.bo, score="3-1")
    question = await server.run(server.bo, "report", opponent=server.ann, result="loss")
    assert "**Ann** has already reported match #1" in words(question)
    assert labels(question) == ["The same game", "Another game"]
    await server.restart()
    await server.press(server.bo, question, "The same game")
    assert server.sql("SELECT id, state FROM results") == [(1, "confirmed")]


async def test_the_same_game_from_the_reporter_leaves_it_pending(server):
    await server.create()
    await server.report(server.ann, server.bo)
    question = await server.run(server.ann, "report", opponent=server.bo, result="win")
    await server.press(server.ann, question, "The same game")
    assert server.sql("SELECT id, state FROM results") == [(1, "pending")]


async def test_an_expired_game_that_is_reported_again_counts_once(server):
    await server.create()
    await server.report(server.ann, server.bo)
    await server.report(server.cy, server.di)
    await server.wait(days=4)
    question = await server.run(server.bo, "report", opponent=server.ann, result="loss")
    await server.press(server.bo, question, "The same game")
    await server.wait(days=14)  # only an organizer can confirm #2 now
    assert labels(await server.run(server.cy, "report", opponent=server.di, result="win")) == []
    states = [state for (state,) in server.sql("SELECT state FROM results ORDER BY id")]
    assert states == ["confirmed", "expired", "pending"]


async def test_a_newcomer_who_reports_the_same_game_is_asked_who_they_are(server):
    await server.create()
    await server.run(server.boss, "player add", name="Bob")
    await server.report(server.ann, server.bo)
    question = await server.run(server.bo, "report", opponent=server.ann, result="loss")
    assert "Bob" in labels(await server.press(server.bo, question, "The same game"))


async def test_another_game_gets_a_card_of_its_own(server):
    await server.create()
    await server.report(server.ann, server.bo)
    question = await server.run(server.bo, "report", opponent=server.ann, result="loss")
    await server.press(server.bo, question, "Another game")
    assert server.sql("SELECT id, state FROM results") == [(1, "pending"), (2, "pending")]
    assert server.pinged(server.card(2)) == {server.ann.id}


async def test_a_pair_can_have_several_reports_open(server):
    await server.create()
    await server.report(server.ann, server.bo, score="3-1")
    await server.report(server.ann, server.bo, score="3-2")
    await server.report(server.ann, server.bo, "loss")
    assert len(server.posts("waiting for confirmation")) == 3


async def test_a_flood_of_unconfirmed_reports_is_slowed(server):
    await server.create()
    for goals in range(1, FLOOD_REPORTS + 1):
        await server.report(server.ann, server.bo, score=f"{goals}-0")
    refusal = await server.refused(server.ann, "report", opponent=server.cy, result="win")
    assert "10 unconfirmed reports in 10 minutes" in refusal and "Wait 10 min" in refusal
    await server.report(server.bo, server.cy)

    await server.bo.react(server.card(1), TICK)
    await server.report(server.ann, server.cy)
    await server.refused(server.ann, "report", opponent=server.di, result="win")
    await server.wait(minutes=10)
    await server.report(server.ann, server.di)


async def test_awkward_names_show_as_typed_and_ping_nobody(server):
    await server.create(name="@here _x_")
    for typed, escaped in {
        "@everyone": "@everyone",
        "a_b_c": r"a\_b\_c",
        "`x`": r"\`x\`",
        "大名": "大名",
        server.cy.mention: rf"\<@{server.cy.id}\>",
    }.items():
        player = server.member(typed)
        card = await server.report(player, server.bo)
        assert f"**{escaped}** beat **Bo**" in words(card)
        assert server.pinged(card) == {server.bo.id}
        await server.bo.react(card, CROSS)
        notice = server.posts("is disputed.")[-1]
        assert escaped in notice.content and r"@here \_x\_" in notice.content
        assert server.pinged(notice) == {server.boss.id, player.id}
        await server.bo.react(card, TICK)
        assert (await server.offers(server.bo, "rating", "player", typed))[typed] == typed
        page = await server.run(server.bo, "rating", player=typed)
        assert page.embeds[0].title == escaped
    refusal = await server.run(server.bo, "help", league="@everyone *")
    assert r"@everyone \*" in words(refusal) and server.pinged(refusal) == set()


async def test_two_members_with_one_name_stay_apart_and_new_names_are_followed(server):
    await server.create()
    await server.play(server.ann, server.member("Ann"))
    server.env.backend.edit_member(server.guild.id, server.ann.id, {"nick": "Annie"})
    await server.run(server.ann, "table")
    assert await server.ratings() == {"Annie": 1216, "Ann (2)": 1184}
