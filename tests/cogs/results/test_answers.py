"""A result's life, from the players' side."""

import pytest

from tests.server import CROSS, TICK, labels, words

ONE_WIN = {"Ann": 1216, "Bo": 1184}


@pytest.fixture
async def card(server):
    """Ann's report that she beat Bo."""
    await server.create()
    return await server.report(server.ann, server.bo)


async def reach(server, card, state):
    if state == "expired":
        await server.wait(hours=72)
    elif state != "pending":
        await server.bo.react(card, CROSS if state == "disputed" else TICK)
    assert server.state(1) == state


@pytest.mark.parametrize("state", ["pending", "disputed", "expired"])
async def test_the_opponents_tick_confirms(server, card, state):
    await reach(server, card, state)
    await server.bo.react(card, TICK)
    assert "Match #1: confirmed" in words(server.fresh(card))
    assert await server.ratings() == ONE_WIN


async def test_the_opponents_cross_disputes_and_tells_the_organizers(server, card):
    judges = server.guild.create_role("Judges")
    await server.run(server.boss, "league settings", organizer_role=judges)
    await server.bo.react(card, CROSS)
    assert "Match #1: disputed" in words(server.fresh(card))
    (notice,) = server.posts("(**Ann** beat **Bo**) is disputed")
    assert server.pinged(notice) == {judges.id, server.ann.id}
    await server.wait(days=30)
    assert server.state(1) == "disputed" and await server.ratings() == {}


@pytest.mark.parametrize("state", ["pending", "disputed"])
@pytest.mark.parametrize("how", ["reaction", "command"])
async def test_the_reporter_cancels(server, card, state, how):
    await reach(server, card, state)
    await (server.ann.react(card, CROSS) if how == "reaction" else server.run(server.ann, "cancel"))
    await server.bo.react(card, TICK)
    assert "Match #1: cancelled" in words(server.fresh(card))
    assert await server.ratings() == {}


async def test_a_reason_can_follow_the_cross(server, card):
    assert "with /cancel" in await server.refused(server.ann, "dispute", match=1, reason="x")
    await server.bo.react(card, CROSS)
    assert list((await server.offers(server.bo, "dispute", "match")).values()) == [1]
    assert list((await server.offers(server.ann, "dispute", "match")).values()) == [1]
    assert "Only Bo" in await server.refused(server.cy, "dispute", match=1, reason="x")
    await server.run(server.bo, "dispute", match=1, reason="I won")
    assert "Reason: I won" in await server.says(server.boss, "league review")
    assert len(server.posts("Reason: I won")) == 1 and server.state(1) == "disputed"
    assert "already flagged" in await server.refused(server.bo, "dispute", match=1, reason="x")


async def test_cancel_says_what_stands_in_its_way(server, card):
    assert "no report to cancel" in await server.refused(server.bo, "cancel")
    assert "Only Ann can cancel" in await server.refused(server.bo, "cancel", match=1)
    assert "no match #9" in await server.refused(server.ann, "cancel", match=9)
    await server.report(server.ann, server.cy)
    assert "several reports waiting (#1, #2)" in await server.refused(server.ann, "cancel")
    await server.bo.react(card, TICK)
    assert "use /dispute" in await server.refused(server.ann, "cancel", match=1)


async def test_other_reactions_and_taking_one_back_change_nothing(server, card):
    for member, emoji in (server.ann, TICK), (server.boss, TICK), (server.cy, CROSS):
        await member.react(card, emoji)
    await server.bo.react(card, "👍")
    assert server.state(1) == "pending"
    await server.bo.react(card, TICK)
    await server.bo.unreact(card, TICK)
    for member, emoji in (server.bo, TICK), (server.bo, CROSS), (server.ann, CROSS):
        await member.react(card, emoji)
    assert await server.ratings() == ONE_WIN
    assert len(server.posts()) == 1


async def test_silence_brings_one_reminder_and_then_expiry(server, card):
    await server.wait(hours=23, minutes=59)
    assert len(server.posts()) == 1
    await server.wait(minutes=1)
    await server.wait(hours=47, minutes=59)
    (reminder,) = server.posts("a reminder")
    assert server.pinged(reminder) == {server.bo.id} and server.state(1) == "pending"

    await server.wait(minutes=1)
    await server.wait(days=3)
    assert "Match #1: expired" in words(server.fresh(card))
    told = [server.pinged(each) for each in server.posts("has expired")]
    assert told == [{server.ann.id, server.boss.id}]
    assert labels(server.fresh(reminder)) == []
    await server.press(server.bo, server.posts("has expired")[0], "Confirm #1")
    assert await server.ratings() == ONE_WIN


async def test_a_league_can_take_silence_for_consent_at_its_own_pace(server, card):
    timing = {"auto_confirm": True, "remind_hours": 1, "expire_hours": 2}
    await server.run(server.boss, "league settings", **timing)
    await server.wait(hours=1)
    assert "is confirmed by itself <t:" in server.posts("a reminder")[0].content
    await server.wait(hours=1)
    assert await server.ratings() == ONE_WIN
    (notice,) = server.posts("got no answer")
    assert server.pinged(notice) == {server.ann.id}
    assert notice.content.startswith("Organizers")


@pytest.mark.parametrize(
    ("reactions", "state"),
    [
        ([("bo", TICK)], "confirmed"),
        ([("bo", CROSS)], "disputed"),
        ([("bo", TICK), ("bo", CROSS)], "disputed"),
        ([("ann", CROSS)], "cancelled"),
        ([("ann", TICK), ("cy", TICK), ("cy", CROSS)], "pending"),
    ],
)
async def test_reactions_made_while_the_bot_was_down_count_once(server, card, reactions, state):
    await server.go_down()
    for name, emoji in reactions:
        await getattr(server, name).react(card, emoji)
    await server.come_back()
    assert server.state(1) == state
    said, logged = list(map(words, server.posts())), server.sql("SELECT * FROM audit")
    await server.restart()
    assert list(map(words, server.posts())) == said and server.sql("SELECT * FROM audit") == logged
    assert await server.ratings() == (ONE_WIN if state == "confirmed" else {})


async def test_an_answer_during_long_downtime_beats_the_expiry(server, card):
    await server.go_down()
    await server.bo.react(card, TICK)
    await server.wait(days=5)
    await server.come_back()
    (only,) = server.posts()
    assert "Match #1: confirmed" in words(only)


async def test_either_player_can_flag_a_confirmed_result_which_still_counts(server, card):
    await server.bo.react(card, TICK)
    assert "Only the two players" in await server.refused(server.cy, "dispute", match=1, reason="x")
    await server.run(server.ann, "dispute", match=1, reason="It was a *draw*")
    assert "already flagged" in await server.refused(server.ann, "dispute", match=1, reason="x")
    assert await server.ratings() == ONE_WIN
    assert "asked the organizers to look" in words(server.fresh(card))
    assert "Flagged, #1" in await server.says(server.boss, "league review")

    (notice,) = server.posts(r"Reason: It was a \*draw\*")
    await server.press(server.boss, notice, "#1 stands")
    assert "asked the organizers" not in words(server.fresh(card))
    assert "Nothing needs you" in await server.says(server.boss, "league review")


async def test_pending_has_buttons_so_a_deleted_card_strands_nothing(server, card):
    await server.report(server.cy, server.bo)
    await server.report(server.bo, server.di)
    await server.boss.delete(card)
    listed = await server.run(server.bo, "pending")
    await server.restart()
    for label in "✅ Confirm #1", "❌ Dispute #2", "❌ Cancel #3":
        listed = await server.press(server.bo, listed, label)
    assert [server.state(n) for n in (1, 2, 3)] == ["confirmed", "disputed", "cancelled"]
    assert labels(listed) == ["✅ Confirm #2"]
    assert "No report is waiting" in await server.says(server.ann, "pending")


@pytest.mark.parametrize("permission", ["add_reactions", "read_message_history"])
async def test_the_card_has_buttons_where_the_bot_cannot_react(server, permission):
    channel = server.channel_without(permission)
    await server.create(where=channel)
    card = await server.report(server.ann, server.bo, where=channel)
    assert labels(card) == ["✅ Confirm", "❌ Not right"] and not card.reactions
    assert "Only Bo can confirm" in await server.press_refused(server.ann, card, "✅ Confirm")
    assert "Only Bo can" in await server.press_refused(server.cy, card, "❌ Not right")
    await server.press(server.bo, card, "✅ Confirm")
    assert await server.ratings() == ONE_WIN and labels(server.fresh(card)) == ["Rematch"]


async def test_a_card_is_plain_text_without_embed_links(server):
    channel = server.channel_without("embed_links")
    await server.create(where=channel)
    card = await server.play(server.ann, server.bo, where=channel)
    assert "**Ann** +16, 1200 to 1216" in card.content and not card.embeds
