"""Channels, messages, permissions and roles change under the bot, and the database fails it."""

import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.store import sql
from tests.server import TICK, labels, words

SEND = "POST", "/channels/*/messages"


@pytest.fixture
async def league(server):
    await server.create()
    return server


async def deny(server, *permissions):
    """With none, gives everything back."""
    backend, denied = server.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, 1, 0, denied.value))
    await server.env.settle()


async def unheard(server, action):
    backend = server.env.backend
    listeners, backend.subscribers = backend.subscribers, []
    await action
    backend.subscribers = listeners


async def report(server, player, opponent, **options):
    await server.run(player, "report", opponent=opponent, result="win", **options)


async def review(server, **options):
    return await server.says(server.boss, "league review", **options)


def sends(server):
    return [r for r in server.env.http_requests if r.method == "POST" and "/channels/" in r.path]


async def test_a_deleted_channel_is_named_and_its_cards_follow_to_a_new_one(league):
    other = league.guild.create_text_channel("other")
    await league.report(league.ann, league.bo)
    league.env.backend.delete_channel(league.channel.id)
    league.channel = other
    await league.press(
        league.bo, pending := await league.run(league.bo, "pending"), labels(pending)[0]
    )
    assert "A channel of this league is gone" in await review(league)
    await league.run(league.boss, "league settings", channel=other)
    assert "confirmed" in words(league.card(1))
    assert "Nothing needs you" in await review(league)


async def test_a_deleted_card_strands_nothing(league):
    await league.boss.delete(await league.report(league.ann, league.bo))
    await league.restart()
    await league.press(
        league.bo, pending := await league.run(league.bo, "pending"), labels(pending)[0]
    )
    assert "confirmed" in words(league.card(1))


async def test_a_deleted_live_table_comes_back(league):
    await league.run(league.boss, "league schedule", live=True)
    await league.boss.delete(league.posts("Live table")[0])
    (live,) = league.posts("Live table")
    await unheard(league, league.boss.delete(live))
    await league.play(league.ann, league.bo)
    await league.wait(minutes=1)
    (live,) = league.posts("Live table")
    assert live.pinned


async def test_without_permission_nothing_is_tried_and_all_arrives_once_it_is_back(league):
    await deny(league, "send_messages")
    welcome = sends(league)
    await report(league, league.ann, league.bo)
    await league.run(league.boss, "league post")
    await league.wait(hours=3)
    assert "I am given Send Messages there. (2 tasks waiting" in await review(league)
    assert sends(league) == welcome
    await deny(league)
    assert len(sends(league)) == len(welcome) + 2


async def test_a_reaction_in_a_hidden_channel_counts_once_the_bot_sees_it_again(league):
    card = await league.report(league.ann, league.bo)
    await deny(league, "view_channel")
    await unheard(league, league.bo.react(card, TICK))
    await deny(league)
    assert "confirmed" in words(league.card(1))


async def test_a_card_in_a_channel_now_hidden_is_posted_in_the_new_one(league):
    await league.report(league.ann, league.bo)
    await deny(league, "view_channel")
    league.channel = league.guild.create_text_channel("other")
    await league.run(league.boss, "league settings", channel=league.channel)
    await league.run(league.ann, "cancel")
    await league.play(league.cy, league.di)
    assert "Nothing needs you" in await review(league)


async def test_a_server_that_takes_the_bot_back_finds_its_league_caught_up(league):
    backend, card = league.env.backend, await league.report(league.ann, league.bo)
    await league.run(league.boss, "league schedule", every="daily")
    backend.emit("GUILD_DELETE", {"id": str(league.guild.id)})
    await unheard(league, league.bo.react(card, TICK))
    requests = len(league.env.http_requests)
    for _ in range(2):
        await league.wait(days=2)
    assert (league.state(1), len(league.env.http_requests)) == ("pending", requests)

    guild = serializers.guild_create_payload(backend, backend.get_guild(league.guild.id))
    backend.emit("GUILD_CREATE", {k: v for k, v in guild.items() if k != "unavailable"})
    await league.env.settle()
    assert "confirmed" in words(league.card(1))
    assert len(league.posts()) == 2  # the card, and one table for the four days


async def test_a_role_above_the_bots_is_named_and_given_once_it_is_below(league):
    backend, gold = league.env.backend, league.guild.create_role("Gold")
    roles = discord.Permissions(manage_guild=True, manage_roles=True, administrator=True)
    admin = league.member("Admin", admins := league.guild.create_role("Admins", permissions=roles))
    backend.edit_role(league.guild.id, admins.id, {"position": 50})
    await league.run(admin, "league tiers", role=gold, rank=1)
    backend.edit_role(league.guild.id, gold.id, {"position": 40})
    assert "confirmed" in words(await league.play(league.ann, league.bo))
    assert "above" in await review(league)
    assert not any("/roles/" in request.path for request in league.env.http_requests)
    backend.edit_role(league.guild.id, gold.id, {"position": 1})
    await league.env.settle()
    await league.wait(minutes=1)
    assert gold.id in backend.get_member(league.guild.id, league.ann.id).role_ids


async def test_retries_back_off_and_delay_no_other_league(league):
    del league.bot.outbox_worker.wake_after  # the outbox's own timers, with no tick
    other = league.another_server()
    await other.create()
    for status, times in (403, 8), (503, 2):
        path = f"/channels/{league.channel.id}/messages"
        league.env.inject_error("POST", path, status=status, times=times)
    await report(league, league.ann, league.bo)
    assert "confirmed" in words(await other.play(other.ann, other.bo))
    for wait in 60, 120, 240, 480, 960, 1920, 3600, 3600, 120, 120:
        ((due_at,),) = league.sql("SELECT due_at FROM outbox WHERE kind = 'card'")
        tries = len(sends(league))
        assert due_at - league.bot.services.now() == wait
        await league.env.advance_time(wait)
        assert len(sends(league)) == tries + 1
    assert len(league.posts("Match #1")) == 1


async def test_news_that_is_held_up_is_not_overtaken_by_later_news(server):
    await server.create("elo-event", ends="2026-01-20")
    for _ in range(2):
        await server.enter(server.ann, server.bo)
    card = await server.report(server.ann, server.bo)
    server.env.inject_error(*SEND, status=403)
    await server.bo.react(card, TICK)
    await server.run(server.boss, "result void", match=3, reason="A mistake")
    await server.wait(minutes=2)
    unlocked, taken_back = map(words, server.posts("🎁"))
    assert "unlocked" in unlocked
    assert "took back" in taken_back


async def test_a_league_with_bad_data_costs_no_other_its_post(league, caplog):
    other = league.another_server()
    await other.create()
    for each in league, other:
        await each.run(each.boss, "league schedule", every="daily")
    league.sql("UPDATE leagues SET timezone = 'Nowhere/Left' WHERE id = 1")
    await league.wait(days=1)
    assert (len(league.posts()), len(other.posts())) == (0, 1)
    assert "scheduled post of league 1" in caplog.text
    caplog.clear()


async def test_a_locked_database_changes_nothing_and_the_bot_catches_up(league, caplog):
    card = await league.report(league.ann, league.bo)
    async with league.bot.services.store.write() as db:
        await sql.run(db, "PRAGMA busy_timeout = 0")
    await unheard(league, league.bo.react(card, TICK))
    with closing(sqlite3.connect(league.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        said = await league.refused(league.cy, "report", opponent=league.di, result="win")
        assert "Nothing was saved, because another program has locked" in said
        await league.bot.on_ready()
    await league.wait(minutes=1)
    assert "confirmed" in words(league.card(1))
    caplog.clear()


async def test_a_disk_that_fills_in_mid_change_leaves_none_of_it(league, caplog):
    await league.play(league.ann, league.bo)
    league.sql(
        """CREATE TRIGGER big AFTER INSERT ON audit
           BEGIN INSERT INTO meta VALUES ('big', hex(zeroblob(99999))); END"""
    )
    async with league.bot.services.store.write() as db:
        await sql.run(db, "PRAGMA max_page_count = 1")  # as many as it has now
    said = await league.refused(league.boss, "result void", match=1, reason="A mistake")
    assert "Nothing was saved, because the bot's disk is full." in said
    assert await league.ratings() == {"Ann": 1216, "Bo": 1184}
    caplog.clear()
