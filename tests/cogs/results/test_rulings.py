"""A result's life, from the organizers' side."""

import pytest

from tests.server import CROSS, labels, words


@pytest.fixture(autouse=True)
async def league(server):
    await server.create()


async def edit(server, **changes):
    return await server.says(server.boss, "result edit", match=1, reason="typo", **changes)


async def test_an_added_result_counts_at_once_and_pings_nobody(server):
    await server.enter(server.ann, server.bo, played="2025-06-01 19:30")
    card = server.card(1)
    assert "Entered by an organizer" in words(card) and "1 Jun 2025 19:30" in words(card)
    assert server.pinged(card) == set() and not card.reactions
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184}


@pytest.mark.parametrize("state", ["pending", "disputed", "expired"])
async def test_resolve_confirms_or_cancels_an_open_report(server, state):
    for player, opponent in (server.ann, server.bo), (server.cy, server.di):
        card = await server.report(player, opponent)
        if state == "disputed":
            await opponent.react(card, CROSS)
    await server.wait(hours=72 * (state == "expired"))
    assert server.state(1) == server.state(2) == state
    await server.run(server.boss, "result resolve", match=1, decision="confirm")
    await server.run(server.boss, "result resolve", match=2, decision="cancel")
    assert "#1: confirmed" in words(server.card(1)) and "#2: cancelled" in words(server.card(2))
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184}


async def test_review_lists_what_is_open_with_a_button_for_each_ruling(server):
    await server.bo.react(await server.report(server.ann, server.bo), CROSS)
    await server.report(server.cy, server.di)
    await server.wait(hours=72)
    review = await server.run(server.boss, "league review")
    assert "Disputed, #1" in words(review) and "Expired, #2" in words(review)
    await server.restart()
    (notice,) = server.posts("has expired with no answer")
    review = await server.press(server.boss, review, "Confirm #1")
    assert labels(review) == ["Confirm #2", "Cancel #2"]
    assert "Nothing needs you" in words(await server.press(server.boss, review, "Cancel #2"))
    assert "is now cancelled" in words(server.fresh(notice)) and not labels(server.fresh(notice))


async def test_void_and_restore_recompute_what_came_after(server):
    card = await server.play(server.ann, server.bo)
    await server.play(server.ann, server.cy)
    before = await server.ratings()
    await server.run(server.boss, "result void", match=1, reason="never played")
    assert await server.ratings() == {"Ann": 1216, "Cy": 1184}
    assert "Voided by an organizer: never played" in words(server.fresh(card))
    assert "~~Beat **Bo**~~ void" in await server.says(server.ann, "history")
    await server.run(server.boss, "result restore", match=1)
    assert await server.ratings() == before
    assert "Match #1: confirmed" in words(server.fresh(card))


async def test_an_edit_changes_only_what_is_given(server):
    card = await server.play(server.ann, server.bo, score="3-1")
    assert "**Bo** beat **Ann** 3-1" in await edit(server, result="loss")
    assert "**Ann** beat **Bo** 3-1" in await edit(server, player="Bo", result="loss")
    assert "**Ann** beat **Cy** 3-1" in await edit(server, opponent=server.cy.mention)
    assert "3-1, played Wed 31 Dec 2025 21:00" in await edit(server, played="3h ago")
    assert "**Ann** drew with **Cy** 2-2" in await edit(server, result="draw", score="2-2")
    assert "**Ann** beat **Cy**, played" in await edit(server, result="win", score="none")
    assert await server.ratings() == {"Ann": 1216, "Cy": 1184}
    assert "Corrected by an organizer: typo" in words(server.fresh(card))


async def test_rulings_that_make_no_sense_are_refused(server):
    await server.play(server.ann, server.bo, score="3-1")
    await server.report(server.cy, server.di)
    pair = {"player": "Ann", "opponent": "Bo", "result": "win"}
    for command, options, cause in [
        ("add", {**pair, "opponent": "ann"}, "Nobody can play themselves"),
        ("add", {**pair, "opponent": "B"}, 'no player called "B". Did you mean Bo?'),
        ("add", {**pair, "opponent": server.bot.user.mention}, "is a bot"),
        ("add", {**pair, "opponent": "<@12345>"}, "not in this server"),
        ("add", {**pair, "played": "in 1h"}, "in the future"),
        ("edit", {"match": 1, "reason": "x"}, "already says"),
        ("edit", {"match": 1, "reason": "x", "result": "draw"}, "not a level score"),
        ("edit", {"match": 2, "reason": "x", "result": "win"}, "Confirm it with /result resolve"),
        ("void", {"match": 2, "reason": "x"}, "Use /result resolve"),
        ("void", {"match": 99, "reason": "x"}, "no match #99"),
        ("restore", {"match": 1}, "Only a void match"),
        ("resolve", {"match": 1, "decision": "cancel"}, "use /result edit, void or restore"),
    ]:
        assert cause in await server.refused(server.boss, f"result {command}", **options)
    await server.run(server.cy, "cancel")
    assert "with /result add" in await server.refused(server.boss, "result restore", match=2)


async def test_a_player_cannot_rule(server):
    await server.bo.react(await server.report(server.ann, server.bo), CROSS)
    for command, options in {
        "result add": {"player": "Ann", "opponent": "Bo", "result": "win"},
        "result edit": {"match": 1, "reason": "x", "result": "loss"},
        "result void": {"match": 1, "reason": "x"},
        "result restore": {"match": 1},
        "result resolve": {"match": 1, "decision": "confirm"},
        "league review": {},
        "league post": {},
        "league schedule": {"every": "daily"},
        "player rating": {"player": "Ann", "rating": 2000},
        "booster deliver": {"player": "Ann"},
        "booster owed": {},
    }.items():
        assert "Only organizers" in await server.refused(server.ann, command, **options)
    (notice,) = server.posts("**Bo**) is disputed")
    assert "Only organizers" in await server.press_refused(server.ann, notice, "Confirm #1")


async def test_every_change_has_an_audit_line(server):
    await server.play(server.ann, server.bo)
    await edit(server, result="loss")
    await server.run(server.boss, "result void", match=1, reason="test game")
    boss = server.boss.id
    assert server.sql("SELECT user_id, action, reason FROM audit ORDER BY revision") == [
        (boss, "league create", None),
        (server.ann.id, "report", None),
        (server.bo.id, "confirm", None),
        (boss, "result edit", "typo"),
        (boss, "result void", "test game"),
    ]


async def test_each_command_offers_the_matches_it_can_act_on(server):
    await server.play(server.ann, server.bo, score="3-1")
    await server.play(server.cy, server.di)
    await server.play(server.cy, server.bo)
    await server.run(server.boss, "result void", match=3, reason="x")
    await server.report(server.ann, server.di)

    async def numbers(member, command, typed=""):
        return list((await server.offers(member, command, "match", typed)).values())

    assert await numbers(server.boss, "result void") == [2, 1]
    assert await numbers(server.boss, "result edit", "di") == [4, 2]
    assert await numbers(server.boss, "result edit", "#1") == [1]
    assert await numbers(server.boss, "result restore") == [3]
    assert await numbers(server.boss, "result resolve") == [4]
    assert await numbers(server.ann, "cancel") == [4]
    assert await numbers(server.di, "cancel") == []
    offered = await server.offers(server.bo, "dispute", "match")
    assert offered == {"#1 Ann beat Bo 3-1 · 1 Jan 00:00": 1}
