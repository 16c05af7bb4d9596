import io
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from tests.server import labels, words

TABLE = "Ladder: ratings"


def posted_at(server, zone="UTC"):
    return [f"{m.created_at.astimezone(ZoneInfo(zone)):%d %b %H:%M}" for m in server.posts(TABLE)]


async def wait_until(server, moment):
    span = datetime.fromisoformat(f"{moment}+00:00") - server.bot.services.clock()
    await server.wait(minutes=round(span.total_seconds() / 60))


async def schedule(server, **options):
    return await server.says(server.boss, "league schedule", **options)


async def test_the_post_is_a_picture_with_alt_text_and_shows_movement_since_the_last(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "league post")
    await server.play(server.bo, server.cy)
    await server.play(server.bo, server.ann)
    await server.run(server.boss, "league post")
    await server.run(server.boss, "league post")
    posts = server.posts(TABLE)
    assert [post.attachments[0].description.split(": ")[1] for post in posts] == [
        "1. Ann 1216; 2. Bo 1184",
        "1. Bo 1217 ▲1; 2. Ann 1199 ▼1; 3. Cy 1183 new",
        "1. Bo 1217; 2. Ann 1199; 3. Cy 1183",
    ]
    assert Image.open(io.BytesIO(server.picture(posts[1]))).width == 800
    assert posts[1].embeds[0].image.url and server.pinged(posts[1]) == set()


async def test_a_button_on_a_post_answers_privately_and_leaves_the_post(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "league post")
    (post,) = server.posts(TABLE)
    assert "Bo **1184** · 0-0-1 ◀ you" in words(await server.press(server.bo, post, "Text"))
    assert words(server.fresh(post)) == words(post) and server.fresh(post).attachments


async def test_every_page_and_form_of_a_post_shows_its_movement(server):
    await server.create()
    members = [server.member(f"P{number:02}") for number in range(22)]
    ratings = ", ".join(f"{member.mention} {2000 - n}" for n, member in enumerate(members))
    await server.run(server.boss, "player rating", player=ratings)
    await server.run(server.boss, "league post")
    await server.run(server.boss, "player rating", player="P10", rating=1000)
    await server.wait(days=1)
    await server.run(server.boss, "league post")
    post = server.posts(TABLE)[-1]
    second_page = await server.press(server.ann, post, "▶")
    assert "11. P11 1989 ▲1" in second_page.attachments[0].description
    last_page = await server.press(server.ann, second_page, "▶")
    as_text = words(await server.press(server.ann, last_page, "Text"))
    assert "P10 **1000** · 0-0-0 · ▼11" in as_text and "the post of Thu 1 Jan 2026 00:00" in as_text


async def test_without_attach_files_tables_and_pages_are_text(server):
    channel = server.channel_without("attach_files")
    await server.create(where=channel)
    await server.play(server.ann, server.bo, where=channel)
    await server.run(server.boss, "league post")
    asked = await server.run(server.ann, "table", where=channel)
    for message in asked, *server.posts(TABLE, channel):
        assert "Ann **1216**" in words(message)
        assert not message.attachments and "Picture" not in labels(message)
    assert len(server.posts(TABLE, channel)) == 1
    assert not (await server.run(server.ann, "rating", where=channel)).attachments


async def test_a_daily_post_survives_restarts_and_goes_out_once(server):
    await server.create(timezone="Tokyo")
    reply = await schedule(server, every="daily", time="8pm")
    assert "every day at 20:00 (Asia/Tokyo)" in reply and "Next: Thu 1 Jan 2026 11:00" in reply
    await server.restart()
    await server.wait(hours=10, minutes=59)
    await server.wait(minutes=1)
    await server.restart()
    await server.wait(minutes=1)
    await server.wait(hours=23, minutes=59)
    assert posted_at(server, "Asia/Tokyo") == ["01 Jan 20:00", "02 Jan 20:00"]
    assert "no scheduled posts" in await schedule(server, every="never")
    await server.wait(days=2)
    assert len(server.posts(TABLE)) == 2


async def test_after_downtime_one_post_stands_for_all_that_were_missed(server):
    await server.create()
    await schedule(server, every="daily")
    await server.go_down()
    await server.wait(days=5, hours=3)
    await server.come_back()
    await server.wait(hours=1)
    await server.wait(hours=5)
    assert posted_at(server) == ["06 Jan 03:00", "06 Jan 09:00"]


@pytest.mark.parametrize(
    ("since", "clock", "expected"),
    [
        ("2026-03-27 22:00", "00:30", ["28 Mar 00:30", "29 Mar 00:30", "30 Mar 00:30"]),
        ("2026-03-27 22:00", "02:30", ["28 Mar 02:30", "29 Mar 03:30", "30 Mar 02:30"]),
        ("2026-10-23 22:00", "02:30", ["24 Oct 02:30", "25 Oct 02:30", "26 Oct 02:30"]),
    ],
)
async def test_a_clock_change_neither_skips_nor_doubles_a_post(server, since, clock, expected):
    await server.create(timezone="Berlin")
    await wait_until(server, since)
    await schedule(server, every="daily", time=clock)
    for _ in range(2 * 53):
        await server.wait(minutes=30)
    assert posted_at(server, "Europe/Berlin") == expected


@pytest.mark.parametrize(
    ("every", "day", "said", "expected"),
    [
        ("weekly", "sun", "every Sunday", ["01 Feb", "08 Feb", "15 Feb", "22 Feb", "01 Mar"]),
        ("monthly", "last", "on the last day of each month", ["31 Jan", "28 Feb"]),
        ("monthly", "2nd", "on day 2 of each month", ["02 Feb", "02 Mar"]),
    ],
)
async def test_weekly_and_monthly_posts_fall_on_their_day(server, every, day, said, expected):
    await server.create()
    await wait_until(server, "2026-01-29 09:00")
    assert said in await schedule(server, every=every, day=day)
    for _ in range(33):
        await server.wait(days=1)
    assert posted_at(server) == [f"{each} 09:00" for each in expected]


async def test_a_schedule_follows_the_leagues_new_time_zone(server):
    await server.create()
    await schedule(server, every="daily", time="20:00")
    await server.run(server.boss, "league settings", timezone="Tokyo")
    await server.wait(hours=11)
    await server.wait(hours=9)
    assert posted_at(server, "Asia/Tokyo") == ["01 Jan 20:00"]


async def test_a_bad_schedule_is_refused(server):
    await server.create()
    for options, cause in [
        ({"time": "20:00"}, "Say how often"),
        ({"every": "daily", "time": "25:00"}, "as a time of day"),
        ({"every": "daily", "day": "Monday"}, "needs no day"),
        ({"every": "weekly", "day": "3"}, "not a day of the week"),
        ({"every": "monthly", "day": "32"}, "not a day of the month"),
    ]:
        assert cause in await server.refused(server.boss, "league schedule", **options)


async def test_one_live_table_keeps_itself_up_to_date(server):
    await server.create()
    await schedule(server, live=True)
    (live,) = server.channel.pinned_messages()
    await server.play(server.ann, server.bo)
    await server.restart()
    await server.run(server.boss, "result edit", match=1, result="loss", reason="typo")
    await server.wait(minutes=1)
    assert [each.id for each in server.posts(TABLE)] == [live.id]
    assert "1. Bo 1216" in server.fresh(live).attachments[0].description

    await server.boss.delete(live)
    (replacement,) = server.posts(TABLE)
    await schedule(server, live=False)
    await server.play(server.cy, server.di)
    assert "Cy" not in server.fresh(replacement).attachments[0].description
    assert "no longer kept up to date" in server.fresh(replacement).content
    assert server.channel.pinned_messages() == []


async def test_the_live_table_moves_with_the_posts_channel(server):
    await server.create()
    await schedule(server, live=True)
    news = server.guild.create_text_channel("news")
    await server.run(server.boss, "league settings", posts_channel=news)
    await server.wait(minutes=1)
    (old,), (new,) = server.posts(TABLE), news.pinned_messages()
    assert "no longer kept up to date" in old.content and "Live table" in new.content
    assert server.channel.pinned_messages() == []
