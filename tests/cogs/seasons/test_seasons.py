import pytest

from tests.server import TICK, labels, words


async def close(server, **options):
    question = await server.run(server.boss, "league season", **options)
    return await server.press(server.boss, question, labels(question)[0])


async def lose_three(server):
    for _ in range(3):
        await server.play(server.ann, server.bo)


@pytest.mark.parametrize(
    ("options", "carried"),
    [
        ({}, {"Ann": 1216, "Bo": 1184}),
        ({"ratings": "soften"}, {"Ann": 1208, "Bo": 1192}),
        ({"percent": 25}, {"Ann": 1204, "Bo": 1196}),
        ({"ratings": "reset"}, {}),
    ],
)
async def test_closing_keeps_softens_or_resets_ratings_as_shown(server, options, carried):
    await server.create()
    await server.play(server.ann, server.bo)
    question = await server.run(server.boss, "league season", **options)
    assert f"Ann 1216 → **{carried.get('Ann', 1200)}**" in words(question)
    assert server.posts("final table") == []

    await server.restart()
    await server.press(server.boss, question, "Close season 1")
    assert await server.ratings() == carried
    (post,) = server.posts("final table of season 1")
    assert "Ann **1216**" in words(post)


async def test_a_closed_season_keeps_its_table_and_its_rules(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await close(server, ratings="reset")
    question = await server.run(server.boss, "league rules", k=100)
    await server.press(server.boss, question, "Apply")
    await server.play(server.bo, server.ann)
    assert await server.ratings() == {"Ann": 1150, "Bo": 1250}
    past = await server.run(server.ann, "table", season=1)
    assert "Ann **1216**" in words(await server.press(server.ann, past, "Text"))


async def test_a_report_confirmed_after_the_closing_counts_for_the_closed_season(server):
    await server.create()
    card = await server.report(server.ann, server.bo)
    assert "1 unconfirmed report will count" in await server.says(server.boss, "league season")
    await close(server, ratings="soften")
    await server.bo.react(card, TICK)
    assert await server.ratings() == {"Ann": 1208, "Bo": 1192}


async def test_a_stale_question_is_asked_again_and_closes_nothing(server):
    await server.create()
    await server.play(server.ann, server.bo)
    question = await server.run(server.boss, "league season", ratings="reset")
    await server.play(server.ann, server.cy)
    again = await server.press(server.boss, question, "Close season 1")
    assert "has changed since" in words(again) and "1231 → **1200**" in words(again)
    assert (await server.snapshot()).season.number == 1
    assert "Nothing was changed" in words(await server.press(server.boss, again, "Cancel"))


async def test_an_event_starts_afresh_and_announces_nothing_else(server):
    await server.create("event", ends="today")
    await lose_three(server)
    assert server.posts("🐺") and server.posts("🎁")
    assert "starts each season level" in await server.refused(
        server.boss, "league season", ratings="keep"
    )
    before = len(server.posts())
    await close(server, ends="2026-01-20")
    await server.wait(days=2)  # past the first season's end
    (post,) = server.posts()[before:]
    assert "Alpha of the Pack: **Ann**" in words(post) and "20 Jan 2026" in words(post)
    assert await server.ratings() == {}
    assert "(season 1): 0 / 1" in await server.says(server.boss, "booster owed")

    await lose_three(server)
    assert len(server.posts("unlocked a booster")) == 2


async def test_an_event_that_has_ended_is_not_announced_twice(server):
    await server.create("event", ends="today")
    await server.play(server.ann, server.bo)
    await server.wait(days=7, hours=20)
    await close(server)
    assert len(server.posts("🏁")) == 1
    assert server.posts("Season 2 runs from Thu 8 Jan 2026 00:00")
    await server.play(server.cy, server.di, played="2h ago")
    assert set(await server.ratings()) == {"Cy", "Di"}


async def test_reopening_gives_the_league_that_was_never_closed(server):
    for name in "Closed", "Open":
        await server.create("elo-event", name)
        await server.play(server.ann, server.bo, league=name)
    await close(server, league="Closed")
    for name in "Closed", "Open":
        for _ in range(3):
            await server.play(server.ann, server.bo, league=name)
        await server.run(server.boss, "booster deliver", player="Bo", league=name)
    before = len(server.posts())

    await close(server, reopen=True, league="Closed")
    assert await server.ratings("Closed") == await server.ratings("Open")
    assert "had their packs" in await server.says(server.boss, "booster owed", league="Closed")
    (post,) = server.posts()[before:]
    assert "open again" in words(post)
    await close(server, league="Closed")
    assert len(server.posts()) == before + 2


async def test_reopening_hands_over_the_rules_that_it_drops(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.press(
        server.boss, await server.run(server.boss, "league rules", k=10), "From now on"
    )
    question = await server.run(server.boss, "league season", reopen=True)
    assert "rating.k: 10 → 32" in words(question)
    assert b"k = 10" in await question.attachments[0].read()


async def test_a_season_is_not_reopened_round_a_match_outside_its_dates(server):
    await server.create("event", ends="today")
    await server.play(server.ann, server.bo)
    await server.wait(days=2)
    await close(server)
    await server.report(server.ann, server.bo)
    assert "Match #2" in await server.refused(server.boss, "league season", reopen=True)


async def test_news_of_a_season_that_is_gone_is_dropped(server):
    await server.create("event")
    await server.play(server.ann, server.bo)
    await close(server)
    await server.run(
        server.boss, "league settings", posts_channel=server.channel_without("send_messages")
    )
    await lose_three(server)
    await server.wait(days=1)
    await close(server, reopen=True)
    await server.run(server.boss, "league settings", posts_channel=server.channel)
    assert server.posts("🎁") == []
    assert server.sql("SELECT kind FROM outbox") == []


async def test_a_new_season_hides_only_those_who_were_idle_already(server):
    await server.create()
    question = await server.run(server.boss, "league rules", hide_after_days=10)
    await server.press(server.boss, question, "Apply")
    await server.play(server.ann, server.bo)
    await server.wait(days=11)
    await server.play(server.cy, server.di)
    await close(server)
    table = words(await server.press(server.ann, await server.run(server.ann, "table"), "Text"))
    assert "Cy" in table and "Ann" not in table


async def test_titles_points_and_a_running_edition_outlast_a_reset(server):
    await server.create("circuit")
    await server.play(server.ann, server.bo)
    boss = server.boss
    await server.run(boss, "competition record", title="raijin", ended="now", placings="Bo 9")
    await server.run(boss, "competition open", title="phoenix")
    for player in server.ann, server.bo:
        await server.run(player, "join")
    await server.run(boss, "competition start")
    points = await server.says(server.bo, "points")
    before = len(server.posts())
    await close(server, ratings="reset")
    assert len(server.posts()) == before + 1
    assert await server.says(server.bo, "points") == points

    await server.play(server.ann, server.bo)
    snapshot = await server.snapshot()
    holders = {key: snapshot.name(player) for key, player in snapshot.competitions.holders.items()}
    assert holders == {"raijin": "Bo", "phoenix": "Ann"}


async def test_bad_requests_are_refused(server):
    await server.create()
    assert "nothing to close" in await server.refused(server.boss, "league season")
    await server.play(server.ann, server.bo)
    assert "Only organizers" in await server.refused(server.ann, "league season")
    for options, cause in [
        ({"reopen": True}, "first season"),
        ({"reopen": True, "ratings": "reset"}, "reopen alone"),
        ({"ratings": "reset", "percent": 50}, "percent option"),
        ({"ends": "yesterday"}, "over already"),
        ({"starts": "whenever"}, "can't read"),
    ]:
        assert cause in await server.refused(server.boss, "league season", **options)
