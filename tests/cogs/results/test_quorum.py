"""Answering a report of more than two players, or of a player with no account."""

import pytest

from bot.league.results.quorum import sides_needed
from bot.rules.ratings.definitions import Results
from bot.store import outbox
from tests.server import CROSS, TICK, labels, words


def order(*members):
    return ", ".join(each.mention for each in members)


async def place(server, *members, typed=None):
    """The first member reports this order. Gives the card."""
    answer = await server.run(members[0], "placings", order=typed or order(*members))
    if "Another game" in labels(answer):
        answer = await server.press(members[0], answer, "Another game")
    return server.card(int(answer.content.split("#")[1].split()[0]))


@pytest.fixture
async def pod(server):
    await server.create("glicko")
    return await place(server, server.ann, server.bo, server.cy, server.di)


@pytest.mark.parametrize(
    ("rules", "needed"),
    [
        ({}, [2, 2, 3, 3, 3]),
        ({"confirm_sides": 32}, [2, 2, 3, 4, 17]),
        ({"confirm": "one"}, [2, 2, 2, 2, 2]),
        ({"confirm": "all"}, [2, 3, 4, 6, 32]),
    ],
)
def test_how_many_sides_must_agree(rules, needed):
    assert [sides_needed(Results(**rules), sides) for sides in (2, 3, 4, 6, 32)] == needed


async def test_a_pod_needs_two_others_and_a_late_cross_flags_it(server, pod):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    assert server.pinged(pod) == {bo.id, cy.id, di.id}
    assert "It counts when 2 more players agree" in words(pod)
    assert "more than half of its sides (3 at most)" in await server.says(ann, "rules")
    for member in ann, server.boss, bo:
        await member.react(pod, TICK)
    shown = words(server.fresh(pod))
    assert f"Bo {TICK}" in shown and "1 more player agrees. Waiting for **Cy** and **Di**" in shown
    assert labels(await server.run(bo, "pending")) == [f"{CROSS} Dispute #1"]
    assert "agreed, but it doesn't count yet" in await server.says(
        server.boss, "league log", match=1
    )

    await server.wait(hours=24)
    (reminder,) = server.posts("a reminder")
    assert server.pinged(reminder) == {cy.id, di.id}
    assert "already agreed" in await server.press_refused(bo, reminder, f"{TICK} Confirm")
    await server.press(cy, reminder, f"{TICK} Confirm")
    assert server.state(1) == "confirmed" and not labels(server.fresh(reminder))

    await ann.react(pod, CROSS)
    assert not server.posts("disputes it")
    await di.react(pod, CROSS)
    (notice,) = server.posts("disputes it")
    assert server.state(1) == "confirmed" and "Disputed by **Di**" in words(notice)
    await server.press(server.boss, notice, "#1 stands")
    assert server.pinged(server.posts("has upheld")[0]) == {ann.id, bo.id, cy.id, di.id}
    await server.restart()  # the ❌ is still on the card
    assert "Nothing needs you" in await server.says(server.boss, "league review")


async def test_no_number_of_ticks_confirms_while_a_cross_stands(server):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    await server.create("glicko")
    card = await server.report(ann, cy, teammates=bo.mention, also_against=di.mention)
    assert server.pinged(card) == {bo.id, cy.id, di.id}
    await bo.react(card, TICK)
    assert server.state(1) == "pending"
    await server.run(bo, "dispute", match=1, reason="We lost")
    await cy.react(card, TICK)
    await di.react(card, CROSS)
    await server.restart()  # Bo's old ✅ takes nothing back
    await di.react(card, TICK)
    await server.wait(days=4)
    assert server.state(1) == "disputed"
    assert f"Bo {CROSS}" in words(server.fresh(card))
    await server.press(bo, await server.run(bo, "pending"), f"{TICK} Confirm #1")
    assert server.state(1) == "confirmed"


async def test_reactions_made_while_the_bot_was_down(server, pod):
    ann, bo, cy, di = four = server.ann, server.bo, server.cy, server.di
    cards = [pod, *[await place(server, *four) for _ in range(4)]]
    for card in cards[0], cards[3]:
        await bo.react(card, TICK)
    await cy.react(cards[3], TICK)
    await server.go_down()
    await cy.react(cards[0], TICK)
    for member, emoji in (bo, TICK), (cy, TICK), (di, CROSS):
        await member.react(cards[1], emoji)
    await bo.react(cards[2], TICK)
    await di.react(cards[3], CROSS)
    await bo.react(cards[4], TICK)
    await ann.react(cards[4], CROSS)
    await server.come_back()
    states = [server.state(number) for number in range(1, 6)]
    assert states == ["confirmed", "disputed", "pending", "confirmed", "cancelled"]
    assert "**Flagged, #4" in await server.says(server.boss, "league review")

    await di.react(cards[2], CROSS)
    await di.react(cards[2], TICK)
    assert server.state(3) == "confirmed"


async def test_a_tick_does_not_overtake_a_missed_cross_that_is_still_to_be_read(
    server, pod, monkeypatch
):
    await server.bo.react(pod, TICK)
    await server.go_down()
    await server.di.react(pod, CROSS)
    # As when many cards are ahead of it in the queue.
    monkeypatch.setattr(outbox, "put", _an_hour_late(outbox.put))
    await server.come_back()
    assert server.state(1) == "pending"
    await server.cy.react(pod, TICK)
    assert server.state(1) == "disputed"
    assert f"Cy {TICK}" in words(server.fresh(pod))


def _an_hour_late(put):
    async def put_late(db, league_id, kind, subject, now, due_at=None):
        await put(db, league_id, kind, subject, now, now + 3600 if kind == "reactions" else due_at)

    return put_late


async def test_too_few_answers_expire_or_confirm_by_themselves(server, pod):
    await server.bo.react(pod, CROSS)
    await server.bo.react(pod, TICK)
    assert server.state(1) == "pending"
    await server.wait(hours=72)
    assert "expired with too few answers" in words(server.posts()[-1])
    await server.cy.react(pod, TICK)
    await server.run(server.boss, "league settings", auto_confirm=True)
    await place(server, server.ann, server.bo, server.cy, server.di)
    await server.wait(hours=72)
    assert (server.state(1), server.state(2)) == ("confirmed", "confirmed")


async def test_organizers_choose_among_several_versions(server, pod):
    ann, bo, cy, di = server.ann, server.bo, server.cy, server.di
    versions = {bo: (bo, ann, cy, di), cy: (ann, bo, di, cy), di: (ann, bo, di, cy)}
    for member, told in versions.items():
        question = await server.run(member, "placings", order=order(*told))
        await server.press(member, question, "The same game")
    (notice,) = server.posts("is disputed.")
    assert "**Cy** and **Di** say: **Di** 3rd, **Cy** 4th" in words(notice)
    assert labels(notice) == ["Confirm #1", "Cancel #1", "#1 as Bo says", "#1 as Cy says"]
    await server.press(server.boss, notice, "#1 as Cy says")
    ratings = await server.ratings()
    assert sorted(ratings, key=ratings.get, reverse=True) == ["Ann", "Bo", "Di", "Cy"]


async def test_an_organizer_answers_for_a_player_with_no_account(server):
    await server.create()
    question = await server.run(
        server.boss, "league import", file=("old.csv", b"winner,loser\nEve,Fay\n")
    )
    await server.press(server.boss, question, labels(question)[0])
    cards = [await place(server, server.ann, typed="me, Eve") for _ in range(3)]
    notices = server.posts("waits for **Eve**")
    assert [server.pinged(each) for each in notices] == [{server.boss.id}] * 3
    assert "An organizer answers for **Eve**" in words(cards[0])
    await server.bo.react(cards[0], TICK)
    await server.press_refused(server.bo, notices[0], f"{TICK} Confirm")
    await server.boss.react(cards[0], TICK)
    await server.press(server.boss, notices[1], f"{CROSS} Not right")
    await server.go_down()
    await server.boss.react(cards[2], TICK)
    await server.come_back()
    assert [server.state(n) for n in (2, 3, 4)] == ["confirmed", "disputed", "confirmed"]
    assert not any(labels(server.fresh(each)) for each in notices)


@pytest.mark.parametrize(("sides", "size"), [(32, 1), (2, 16), (32, 4)])
async def test_the_largest_games_fit_and_ping_everyone(server, sides, size):
    await server.create("glicko")
    people = [server.member(f"{n:03}" + "_😀" * 14) for n in range(sides * size)]
    teams = [people[first : first + size] for first in range(0, len(people), size)]
    typed = ", ".join("+".join(each.mention for each in team) for team in teams)
    await server.run(people[0], "placings", order=typed, note="_" * 300)
    card = server.card(1)
    assert set().union(*map(server.pinged, server.posts())) == {each.id for each in people[1:]}
    assert all(len(server.pinged(each)) <= 100 for each in server.posts())
    assert all(f"{n:03}" in words(card) for n in range(0, len(people), 1 if size == 16 else size))
    assert "if it is wrong" in words(card)
    for member in people[-7:]:
        await server.run(member, "dispute", match=1, reason="*" * 300, note="_" * 300)
    (notice,) = server.posts("is disputed.")
    assert notice.content.endswith("give your side with /dispute.")
    await server.press(server.boss, notice, "All about #1")
    await server.run(server.boss, "league review")
    await server.press(server.boss, notice, "Confirm #1")
    assert "Played" in words(server.fresh(card))
    await server.run(people[-1], "dispute", match=1, reason="No")
    assert server.posts("disputes it")[0].content.endswith("give your side with /dispute.")


async def test_an_agreement_follows_its_player_through_a_merge(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create("glicko")
    question = await server.run(boss, "league import", file=("a.csv", b"winner,loser\nEve,Fay\n"))
    await server.press(boss, question, labels(question)[0])
    await server.play(server.di, ann)
    card = await place(server, ann, typed=f"me, Eve, {order(bo, server.cy)}")
    assert not server.posts("no Discord account). Answer")  # the others are enough
    await boss.react(card, TICK)
    question = await server.run(boss, "player link", player="Eve", member=server.di)
    await server.press(boss, question, labels(question)[0])
    assert f"**2nd** Eve {TICK}" in words(server.fresh(card))
    await bo.react(card, TICK)
    assert server.state(3) == "confirmed"


async def test_a_league_can_ask_for_every_side_or_only_one(server, pod):
    async def ask_for(confirm):
        question = await server.run(server.boss, "league rules", confirm=confirm)
        await server.press(server.boss, question, labels(question)[0])

    await ask_for("all")
    for member in server.bo, server.cy:
        await member.react(pod, TICK)
    assert "1 more player agrees. Waiting for **Di**" in words(server.fresh(pod))
    await ask_for("one")
    await server.wait(hours=72)
    assert server.state(1) == "confirmed"
