"""/schedule, no-shows and fixtures' threads."""

import json

import discord

from tests.cogs.test_channels import deny
from tests.cogs.test_exports import export, move_in
from tests.server import TICK, _answer, labels, words


async def start(server, *players, kind="knockout"):
    await server.run(server.boss, "competition open", name="Cup", format=kind)
    seeds = " ".join(each.mention for each in players)
    await server.run(server.boss, "competition start", seeds=seeds)


async def fill_in(actor, message, label, *typed):
    shown = await actor.click(message, label=label)
    values = {str(number): each for number, each in enumerate(typed)}
    return _answer(await actor.submit_modal(shown, values))


def latest(server, where=None):
    return server.posts("📅 **", where)[-1]


async def agree(server, player, other, time="tomorrow 20:00", **options):
    await server.run(player, "schedule", times=time, timezone="UTC", **options)
    await server.press(other, latest(server), "Accept 1")
    return latest(server)


async def test_from_an_offer_to_a_no_show(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    assert "no fixture or accepted challenge" in await server.refused(ann, "schedule")
    await start(server, ann, bo)
    question = await server.run(ann, "schedule", times="sat 8pm, tomorrow 19:30")
    sent = await server.press(ann, question, "01:00 Berlin")
    assert "You type times in Berlin time" in sent.content
    first = latest(server)
    assert "1. Fri 2 Jan 2026 18:30" in words(first) and "2. Sat 3 Jan 2026 19:00" in words(first)
    assert server.pinged(first) == {bo.id}
    assert "own side's offer" in await server.press_refused(ann, first, "Accept 1")
    assert "Only Ann and Bo" in await server.press_refused(server.cy, first, "Accept 1")
    own_copy = await server.run(bo, "schedule")

    unknown = await fill_in(bo, first, "Offer other times", "fri 3", "Springfield")
    assert 'know the time zone "Springfield"' in unknown.content
    wrong = await fill_in(bo, unknown, "Another city", "EST")
    assert "3am or 3pm" in wrong.content
    await fill_in(bo, first, "Offer other times", "fri 3pm")
    assert not labels(server.fresh(first))
    stale = await server.press_refused(bo, own_copy, "Accept 1")
    assert "Since then Bo offered Fri 2 Jan 2026 20:00" in stale
    await server.restart()
    await server.press(ann, latest(server), "Accept 1")
    assert "Fri 2 Jan 2026 20:00: Ann v Bo" in await server.says(server.cy, "fixtures")

    await server.wait(hours=42, minutes=59)
    assert not server.posts("⏰")
    await server.wait(minutes=1)
    await server.wait(minutes=74)
    (reminder,) = server.posts("⏰")
    assert server.pinged(reminder) == {ann.id, bo.id}
    assert "from Fri 2 Jan 2026 20:15" in await server.press_refused(
        ann, reminder, "Claim a no-show"
    )
    assert "too late" in await server.press_refused(bo, reminder, "Call it off")
    await server.wait(minutes=1)
    own_copy = await server.run(bo, "schedule")
    await server.press(ann, reminder, "Claim a no-show")
    assert "press Answer" in await server.press_refused(bo, own_copy, "Claim a no-show")
    (case,) = server.posts("No-show claim")
    assert server.pinged(case) == {boss.id} and "no answer yet" in words(case)
    await fill_in(bo, latest(server), "Answer", "**Bus** was late, @everyone")
    case = server.fresh(case)
    assert "Thu 1 Jan 2026 00:00: **Bo** offered Fri 2 Jan 2026 20:00." in words(case)
    assert r"answered the claim: \*\*Bus\*\* was late" in words(case)
    assert "Only organizers" in await server.press_refused(ann, case, "Bo forfeits")
    await server.press(boss, case, "Bo forfeits")
    assert "Won by **Ann**" in await server.says(ann, "fixtures")
    assert not labels(server.fresh(case)) and not labels(latest(server))
    assert "Ann v Bo, Fri 2 Jan 2026 20:00" in await server.says(boss, "league log")

    question = await server.run(boss, "player remove", player="Bo", anonymise=True)
    await server.press(boss, question, labels(question)[0])
    assert not server.sql("SELECT note FROM meeting_steps WHERE note IS NOT NULL")
    assert server.sql("SELECT user_id FROM member_zones") == [(ann.id,)]


async def test_a_time_follows_corrections_withdrawals_a_merge_and_an_export(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create()
    await start(server, ann, bo, cy, di)
    await server.enter(ann, di)
    await server.enter(bo, cy)
    await agree(server, ann, bo)
    own_copy = await server.run(ann, "schedule")
    await server.run(boss, "result edit", match=2, result="loss", reason="Typo")
    assert "is off" in words(off := latest(server)) and server.pinged(off) == {ann.id, bo.id}
    assert "draw has changed" in await server.press_refused(ann, own_copy, "Call it off")
    assert "No time is agreed" in await server.says(cy, "schedule")
    assert "Agreed times" not in await server.says(cy, "fixtures")
    await server.run(boss, "result edit", match=2, result="win", reason="It was right")
    assert "is on again" in words(latest(server))
    await server.run(boss, "competition withdraw", player="Bo")
    assert "has withdrawn" in words(latest(server))
    await server.run(boss, "competition withdraw", player="Bo", undo=True)

    await server.run(boss, "player add", name="Old Bo, Eve")
    await server.run(boss, "result add", player="Old Bo", opponent="Eve", result="win")
    question = await server.run(boss, "player link", player="Old Bo", member=bo)
    await server.press(boss, question, labels(question)[0])
    assert "Agreed: Fri 2 Jan 2026 20:00" in await server.says(bo, "schedule")

    (data,) = (await export(server)).values()
    assert json.loads(data)["member_zones"] == [{"user_id": str(ann.id), "timezone": "UTC"}]
    elsewhere = server.another_server()
    await server.env.settle()
    await move_in(elsewhere, data)
    assert "20:00: Ann v Old Bo" in await elsewhere.says(elsewhere.boss, "fixtures")
    question = await server.run(boss, "player unlink", player="Old Bo")
    await server.press(boss, question, labels(question)[0])
    assert "20:00: Ann v Bo" in await server.says(bo, "fixtures")
    await server.wait(hours=1)
    question = await server.run(boss, "league season")
    await server.press(boss, question, labels(question)[0])
    assert (await server.snapshot()).season.number == 2
    await server.wait(hours=42)
    assert len(server.posts("⏰")) == len(elsewhere.posts("⏰")) == 1
    await server.wait(hours=2)
    await server.report(bo, ann)
    refusal = await server.press_refused(ann, latest(server), "Claim a no-show")
    assert "Match #4 has been reported" in refusal
    assert "Match #4 has been reported" in await server.says(ann, "schedule")


async def test_teams_and_a_deadline(server):
    ann, bo, cy, boss = server.ann, server.bo, server.cy, server.boss
    await server.create("teams")
    await server.run(boss, "team create", name="Reds", members=f"{ann.mention} {bo.mention}")
    await server.run(boss, "team create", name="Blues", members=cy.mention)
    await server.run(boss, "competition open", name="Cup", format="knockout")
    await server.run(boss, "competition start", seeds="Reds, Blues")
    await server.run(boss, "competition deadline", due="in 2 days")
    await server.run(cy, "schedule", times="mon 8pm", timezone="UTC")
    assert server.pinged(offer := latest(server)) == {ann.id, bo.id}
    assert "after the deadline" in words(offer)
    for hour in range(1, 5):
        await server.run(cy, "schedule", times=f"fri {hour}pm")
    assert "over 5 pings" in await server.refused(cy, "schedule", times="fri 5pm")
    await server.wait(days=2)
    assert "has passed" in await server.press_refused(bo, latest(server), "Accept 1")
    (case,) = server.posts("Past its deadline")
    assert "**Reds** has neither offered nor accepted a time." in words(case)
    (notice,) = server.posts("1 fixture left")
    private = await server.press(boss, notice, "Go through the overdue")
    assert private.embeds[0].description == case.embeds[0].description
    await server.run(bo, "schedule", times="tomorrow 8pm", timezone="UTC")
    assert "Since then Reds offered" in await server.press_refused(boss, private, "Reds forfeits")
    await server.press(boss, server.fresh(case), "Reds forfeits")
    assert "Won by **Blues**" in await server.says(ann, "fixtures")


async def test_a_friendly_challenge(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    await server.run(ann, "challenge", opponent=bo)
    (card,) = server.posts("challenges")
    await server.press(bo, card, "Accept")
    assert "No time is agreed" in words(await server.press(bo, server.fresh(card), "Agree a time"))
    agreed = await agree(server, ann, bo, "10 jan 8pm")
    await server.wait(days=10)  # a challenge has seven, unless a later time is agreed
    await server.press(bo, agreed, "Claim a no-show")
    await server.press(boss, server.posts("No-show claim")[-1], "Dismiss the claim")
    assert "dismissed the claim" in words(latest(server))
    agreed = await agree(server, bo, ann, "in 1 hour")
    await server.wait(hours=2)
    await server.press(ann, agreed, "Claim a no-show")
    await server.press(boss, server.posts("No-show claim")[-1], "Uphold: call the challenge off")
    assert "called off" in words(server.fresh(card)) and not labels(latest(server))


async def test_a_ladder_challenge(server):
    ann, bo = server.ann, server.bo
    await server.create()
    await start(server, ann, bo, kind="challenge ladder")
    await server.run(bo, "challenge", opponent=ann)
    assert "accepted challenge" in await server.refused(bo, "schedule", times="sat 8pm")
    await server.press(ann, server.posts("⚔️ **")[-1], "Accept")
    agreed = await agree(server, bo, ann)
    await server.wait(days=7)
    (notice,) = server.posts("had until")
    assert "**Ann** accepted Fri 2 Jan 2026 20:00." in words(notice)
    await server.press(bo, agreed, "Claim a no-show")
    await server.press(server.boss, server.posts("No-show claim")[-1], "Ann forfeits")
    assert "1` Bo" in await server.says(ann, "standings")


async def test_threads_open_a_few_at_a_time_and_take_commands_and_ticks(server):
    ann, boss = server.ann, server.boss
    await server.create()
    others = [server.member(f"P{number}") for number in range(13)]
    await start(server, ann, *others, kind="round robin")
    await deny(server, server.channel, "create_public_threads")
    settings = await server.says(boss, "league settings", fixture_threads=True)
    assert "give me Create Public Threads" in settings and not server.channel.threads
    await deny(server, server.channel)
    assert len(server.channel.threads) == 5
    await server.wait(minutes=1)
    await server.wait(minutes=1)
    assert len(server.channel.threads) == 7  # of 91 fixtures

    await server.create(name="Newer")  # the channel's commands now go to this one
    thread = next(each for each in server.channel.threads if "Ann" in each.name)
    (opening,) = server.posts(where=thread)
    opponent = next(each for each in others if each.id in server.pinged(opening))
    await server.run(ann, "schedule", where=thread, times="sat 8pm", timezone="UTC")
    await server.press(opponent, latest(server, thread), "Accept 1")
    answer = await server.run(ann, "report", where=thread, opponent=opponent, result="win")
    assert f"confirm it in <#{thread.id}>" in answer.content
    await opponent.react(server.card(1, thread), TICK)
    assert server.state(1) == "confirmed"
    assert "It has been played" in words(latest(server, thread))
    question = await server.run(ann, "schedule", times="sun 8pm")
    await server.press(ann, question, labels(question)[0])
    assert len(server.channel.threads) == 8


async def test_offers_that_cross_a_redraw_and_a_second_league(server):
    ann, bo, cy, di, boss = server.ann, server.bo, server.cy, server.di, server.boss
    await server.create()
    await start(server, ann, bo, cy, di)
    for hour in range(1, 6):
        await server.run(ann, "schedule", times=f"sat {hour}pm", timezone="UTC")
    await server.run(di, "schedule", times="sat 8pm or 9pm", timezone="Berlin")
    # Ann has used up her pings, but can still agree.
    assert "You both offered" in await server.says(ann, "schedule", times="sat 8pm, sun 8pm")
    assert "Agreed: Sat 3 Jan 2026 20:00" in words(latest(server))

    seeds = " ".join(each.mention for each in (bo, ann, di, cy))
    await server.run(boss, "competition start", competition="Cup", seeds=seeds)
    assert not server.posts("is off")
    assert "Agreed: Sat 3 Jan 2026 20:00" in await server.says(di, "schedule")

    await server.create(name="Newer")
    await server.run(boss, "competition open", name="Shield", format="knockout")
    await server.run(
        boss, "competition start", competition="Shield", seeds=f"{di.mention} {bo.mention}"
    )
    question = await server.run(di, "schedule", times="sun 8pm")
    assert labels(question) == ["Newer", "Ladder"]
    assert "**Ann**" in words(await server.press(di, question, "Ladder"))
    assert "ignores summer time" in await server.says(di, "schedule", timezone="UTC+2")
    assert next(iter(await server.offers(di, "schedule", "timezone", "est"))) == "New York time"


async def test_an_unconfirmed_first_game_does_not_stop_the_next_reminder(server):
    ann, bo, boss = server.ann, server.bo, server.boss
    await server.create()
    await server.run(boss, "competition open", name="Cup", format="knockout", first_to=2)
    await server.run(boss, "competition start", seeds=f"{ann.mention} {bo.mention}")
    await server.report(ann, bo)
    await server.wait(minutes=5)
    await agree(server, ann, bo, "in 3 hours")
    await server.go_down()
    await server.wait(hours=2, minutes=30)
    await server.come_back()
    await server.wait(minutes=1)
    assert len(server.posts("⏰")) == 1


async def test_a_thread_left_by_a_crash_is_used_and_a_deleted_one_forgotten(server):
    ann, bo = server.ann, server.bo
    await server.create()
    await start(server, ann, bo)
    with server.env._bot_scope():
        await server.bot.get_channel(server.channel.id).create_thread(
            name="Ann v Bo · Cup, Final", type=discord.ChannelType.public_thread
        )
    await server.run(server.boss, "league settings", fixture_threads=True)
    (thread,) = server.channel.threads
    assert server.posts("No time is agreed", thread)

    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await server.run(ann, "schedule", times="sat 8pm", timezone="UTC")
    assert "offers" in words(latest(server, thread))

    await server.create(name="Newer")
    await server.run(server.boss, "competition open", name="Shield", format="knockout")
    seeds = f"{ann.mention} {bo.mention}"
    await server.run(server.boss, "competition start", competition="Shield", seeds=seeds)
    assert "Cup, Final" in await server.says(ann, "schedule", where=thread)

    server.env.backend.delete_channel(thread.id)
    await server.env.settle()
    answer = await server.says(ann, "report", opponent=bo, result="win", league="Ladder")
    assert str(thread.id) not in answer and server.card(1) and not server.channel.threads
