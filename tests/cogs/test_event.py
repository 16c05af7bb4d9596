import pytest

from tests.server import CROSS, TICK, labels, words


async def beat(server, winner, loser, times=1):
    for _ in range(times):
        await server.enter(winner, loser)


async def void(server, number):
    await server.run(server.boss, "result void", match=number, reason="mistake")


def news(server, emoji):
    return [post.content for post in server.posts() if post.content.startswith(emoji)]


@pytest.mark.parametrize("preset", ["event", "elo-event"])
@pytest.mark.parametrize(("ends", "minimum"), [("today", 3), ("tomorrow", 5), ("none", 5)])
async def test_the_alpha_needs_a_minimum_of_matches(server, preset, ends, minimum):
    await server.create(preset, ends=ends)
    await beat(server, server.ann, server.bo, minimum - 1)
    assert news(server, "🐺") == []
    assert "Vacant. 1 more match to qualify" in await server.says(server.ann, "rating")
    await beat(server, server.ann, server.cy)
    assert news(server, "🐺") == ["🐺 **Ann** is now Alpha of the Pack in Ladder."]
    assert "Holds it" in await server.says(server.ann, "rating")


async def test_each_change_of_alpha_is_announced_once(server):
    await server.create("event", ends="today")
    await beat(server, server.ann, server.bo, 3)
    await beat(server, server.cy, server.di, 3)
    await beat(server, server.cy, server.ann)
    await server.restart()
    await beat(server, server.cy, server.bo)
    first, shared, taken = news(server, "🐺")
    assert "**Ann** is now" in first and "**Ann** and **Cy** now share" in shared
    assert "**Cy** is now" in taken and "taking over from **Ann**" in taken


async def test_the_booster_cap_starts_again_each_week(server):
    await server.create("event")
    await beat(server, server.bo, server.ann, 7)
    await beat(server, server.cy, server.ann, 2)
    await server.enter(server.di, server.ann, "draw")
    card = await server.says(server.ann, "rating")
    assert "**0 / 1** delivered / available\n5 counted losses; 1 more for the next pack" in card
    assert "4 not counted: at most 3 to one opponent in 7 days" in card
    assert "Players buy their packs" in card
    await server.wait(days=6, hours=23)
    await beat(server, server.bo, server.ann)
    assert len(news(server, "🎁")) == 1
    await server.wait(hours=1)
    await beat(server, server.bo, server.ann)
    assert "**Ann** unlocked a booster in Ladder! 0 / 2 delivered" in news(server, "🎁")[1]


async def test_an_older_event_is_elo_and_counts_every_loss(server):
    await server.create("elo-event")
    await beat(server, server.ann, server.bo)
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184}
    await beat(server, server.ann, server.bo, 5)
    assert "**0 / 2** delivered" in await server.says(server.bo, "rating")
    assert "Worth a look" in await server.says(server.boss, "league review")


async def test_deliveries_are_recorded_and_can_be_taken_back(server):
    await server.create("event")
    await beat(server, server.ann, server.bo, 3)
    owed = await server.run(server.boss, "booster owed")
    assert "1 pack owed" in words(owed) and labels(owed) == ["+1 Bo"]
    for count, cause in (2, "Bo is owed 1"), (-1, "Only 0 delivered"), (0, "Give how many"):
        assert cause in await server.refused(
            server.boss, "booster deliver", player="Bo", count=count
        )

    await server.run(server.boss, "booster deliver", player="Bo")
    assert "**1 / 1** delivered" in await server.says(server.bo, "rating")
    assert "recorded already" in await server.press_refused(server.boss, owed, "+1 Bo")
    await server.run(server.boss, "booster deliver", player="Bo", count=-1)
    assert "Everyone has had their packs" in words(await server.press(server.boss, owed, "+1 Bo"))

    await server.create("elo", "Plain")
    assert "no boosters" in await server.refused(server.boss, "booster owed")


async def test_a_void_takes_back_the_booster_and_the_alpha_but_not_the_delivery(server):
    await server.create("event", ends="today")
    await beat(server, server.ann, server.bo, 3)
    await server.run(server.boss, "booster deliver", player="Bo")
    await void(server, 2)
    assert "took back 1 booster from **Bo**: 1 / 0 delivered" in news(server, "🎁")[-1]
    assert "is vacant again" in news(server, "🐺")[-1]
    for command in "league review", "booster owed":
        assert "1 more than is available" in await server.says(server.boss, command)


async def test_a_one_sided_pair_is_shown_to_organizers_until_dismissed_or_voided(server):
    async def review():
        return await server.run(server.boss, "league review")

    await server.create("event")
    await beat(server, server.ann, server.bo, 6)
    assert "Worth a look:** **Ann** won 6 of 6 against **Bo**" in words(await review())
    await void(server, 6)
    assert "Worth a look" not in words(await review())
    await beat(server, server.ann, server.bo)
    await server.press(server.boss, await review(), "Dismiss Ann v Bo")
    await beat(server, server.ann, server.cy)
    assert "Worth a look" not in words(await review())
    await beat(server, server.bo, server.ann)
    assert "won 6 of 7" in words(await review())
    assert server.posts("Worth a look") == []


async def test_an_event_wraps_up_once_its_last_report_is_settled(server):
    await server.create("event", ends="today")
    await server.run(server.boss, "league schedule", every="daily", time="12:00")
    await beat(server, server.ann, server.bo, 2)
    last = await server.report(server.ann, server.bo)
    await server.wait(hours=12)
    await server.wait(hours=12)
    assert server.posts("has ended") == []
    assert "is outside" in await server.refused(
        server.cy, "report", opponent=server.di, result="win"
    )

    await server.bo.react(last, TICK)
    await server.restart()
    await server.wait(days=3)
    (wrap_up,) = map(words, server.posts("has ended"))
    assert "Alpha of the Pack: **Ann**" in wrap_up and "Ann **1241**" in wrap_up
    assert "1 pack still to be collected" in wrap_up
    assert len(server.posts("Ladder: ratings")) == 1
    assert "posts stop" in await server.says(server.boss, "league schedule")
    await server.run(server.boss, "booster deliver", player="Bo")

    await void(server, 1)
    assert "vacant" in words(server.posts("the final result was corrected")[0])


async def test_an_event_that_ends_while_the_bot_is_down_wraps_up_on_its_return(server):
    await server.create("event", ends="today")
    await server.go_down()
    await server.wait(days=2)
    await server.come_back()
    assert len(server.posts("has ended")) == 1


async def test_a_copy_starts_the_next_event_in_the_same_channel(server):
    judges, office = server.guild.create_role("Judges"), server.guild.create_text_channel("office")
    await server.create("elo-event", "Week 1", timezone="London", ends="today")
    await server.run(server.boss, "league settings", organizer_role=judges, expire_hours=30)
    await server.run(server.boss, "league schedule", every="daily", time="12:00")
    judge, dates = server.member("Judge", judges), {"starts": "8 Jan", "ends": "8 Jan"}
    await server.run(judge, "league create", office, name="Week 2", copy_from="Week 1", **dates)
    assert "Week 1" in words(await server.play(server.ann, server.bo))

    await server.wait(days=6, hours=12)
    await server.wait(hours=12)
    assert server.posts("Week 2: ratings") == []
    assert "Week 2" in words(await server.play(server.bo, server.ann))
    assert await server.ratings("Week 2") == {"Bo": 1216, "Ann": 1184}
    settings = await server.says(judge, "league settings")
    assert "Week 2" in settings and "Europe/London" in settings and "after 30 h" in settings
    await server.wait(hours=12)
    assert len(server.posts("Week 2: ratings")) == 1


async def test_an_event_keeps_its_channel_for_a_day_after_its_end(server):
    await server.create("event", "Week 1", ends="23:00")
    for name, day in ("Week 2", "8 Jan"), ("Week 3", "15 Jan"):
        await server.run(server.boss, "league create", name=name, copy_from="Week 1", starts=day)
    await server.wait(hours=23, minutes=10)
    assert "Week 1" in words(await server.play(server.ann, server.bo, played="22:55"))
    await server.wait(days=1)
    assert "Week 2" in await server.says(server.ann, "table")


async def test_what_is_left_of_the_last_event_is_pointed_to_from_the_next(server):
    await server.create("event", "Week 1", ends="today")
    await beat(server, server.ann, server.bo, 3)
    await server.di.react(await server.report(server.cy, server.di), CROSS)
    await server.report(server.ann, server.cy)
    await server.wait(hours=25)
    review = await server.run(server.boss, "league review")
    assert "The final result waits for 2 pending or disputed reports" in words(review)
    assert "Pending, #5" in words(review) and "Confirm #5" in labels(review)

    await server.run(
        server.boss, "league create", name="Week 2", copy_from="Week 1", starts="8 Jan"
    )
    for member, command in [
        (server.cy, "pending"),
        (server.boss, "booster owed"),
        (server.boss, "league review"),
    ]:
        said = await server.says(member, command)
        assert "in Week 1: add the league option" in said and "Week 2" in said
    assert "Week 1" not in await server.says(server.bo, "pending")
