"""Leagues in threads, voice chat and hidden channels, for a bot with only the invite's rights."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType

from bot.app import PERMISSIONS
from tests.quirks import HIDDEN
from tests.server import TICK, words


@pytest.fixture
async def server(server):
    backend = server.env.backend
    (own,) = server.bot.get_guild(server.guild.id).me.roles[1:]
    backend.edit_role(server.guild.id, own.id, {"permissions": PERMISSIONS.value})
    await server.env.settle()
    return server


async def deny(server, channel, *permissions):
    backend, denied = server.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
    backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, denied.value))
    await server.env.settle()


async def new_thread(server, kind=ChannelType.PUBLIC_THREAD):
    backend = server.env.backend
    made = backend.create_thread(server.channel.id, "cup", server.boss.id, type=kind)
    for member in server.ann, server.bo:
        backend.add_thread_member(made.id, member.id)
    await server.env.settle()
    return server.channel.threads[-1]


async def change_thread(server, thread, **changes):
    server.env.backend.edit_channel(thread.id, {}, thread_metadata=changes)
    await server.env.settle()


async def report(server, where):
    return await server.says(server.ann, "report", where=where, opponent=server.bo, result="win")


async def test_a_private_thread_asks_for_a_mention_and_then_gets_its_cards(server):
    thread = await new_thread(server, ChannelType.PRIVATE_THREAD)
    advice = f"I can't see {thread.mention}. If it is a private thread, @mention me in it"
    assert advice in words(await server.create(where=thread))
    assert advice in await report(server, thread)
    assert advice in await server.says(server.boss, "league review")
    assert server.posts("Match #1", thread) == []

    server.env.backend.add_thread_member(thread.id, server.bot.user.id)
    await server.env.settle()
    await server.bo.react(server.card(1, thread), TICK)
    assert "confirmed" in words(server.card(1, thread))
    assert "⚠️" not in await server.says(server.boss, "league settings")


async def test_a_thread_needs_its_own_permission_and_can_be_archived_or_locked(server):
    thread, parent = await new_thread(server), server.channel.mention
    await deny(server, server.channel, "send_messages_in_threads")
    created = words(await server.create(where=thread))
    assert f"In {thread.mention} I still need: Send Messages in Threads in {parent}." in created
    assert f"given Send Messages in Threads in {parent}." in await report(server, thread)
    await deny(server, server.channel, "send_messages")
    assert "⚠️" not in await server.says(server.boss, "league settings")
    await server.bo.react(server.card(1, thread), TICK)

    await change_thread(server, thread, archived=True)
    await server.run(server.boss, "result edit", match=1, result="draw", reason="typo")
    assert "drew" in words(server.card(1, thread))

    await change_thread(server, thread, archived=True, locked=True)
    await server.run(server.boss, "result edit", match=1, result="win", reason="typo")
    advice = f"the thread is locked. Unlock it, or give me Manage Threads in {parent}."
    assert advice in await server.says(server.boss, "league review")
    assert advice in await server.says(server.boss, "league settings")
    await change_thread(server, thread, archived=False, locked=False)
    (card,) = server.posts("Match #1", thread)
    assert "drew" not in words(card)


async def test_voice_chat_needs_connect(server):
    voice = server.guild.create_voice_channel("table 1")
    await deny(server, voice, "connect")
    assert f"In {voice.mention} I still need: Connect." in words(await server.create(where=voice))
    assert "until I am given Connect there" in await report(server, voice)
    await deny(server, voice)
    assert "Match #1" in words(server.card(1, voice))


async def test_a_hidden_channel_is_linked_rather_than_named(server):
    hidden = server.channel_without("view_channel")
    await server.create()
    settings = await server.says(server.boss, "league settings", posts_channel=hidden)
    assert f"In {hidden.mention} I still need: View Channel." in settings
    assert server.bot.get_channel(hidden.id).name == HIDDEN
    await server.run(server.boss, "league post")
    review = await server.says(server.boss, "league review")
    assert f"I can't post in {hidden.mention} until I am given View Channel there." in review


async def test_a_notice_for_organizers_always_notifies_someone(server):
    async def notified():
        await server.wait(hours=1)
        await server.run(server.ann, "report", opponent=server.member("New"), result="win")
        await server.wait(days=4)
        return server.pinged(server.posts("has expired with no answer")[-1])

    backend, role = server.env.backend, server.guild.create_role("Judges")
    await server.create()
    reply = await server.says(server.boss, "league settings", organizer_role=role)
    assert 'I can\'t ping "Judges"' in reply and "Allow anyone to @mention this role" in reply
    assert await notified() == {server.ann.id, server.boss.id}

    backend.edit_role(server.guild.id, role.id, {"mentionable": True})
    assert await notified() == {server.ann.id, role.id}
    assert "⚠️" not in await server.says(server.boss, "league settings")

    backend.delete_role(server.guild.id, role.id)
    await server.env.settle()
    assert "role has been deleted" in await server.says(server.boss, "league settings")
    backend.remove_member(server.guild.id, server.boss.id)
    assert await notified() == {server.ann.id, backend.guilds[server.guild.id].owner_id}


async def test_the_live_table_is_edited_twice_a_minute_at_most_and_misses_nothing(server):
    def edits():
        return [r for r in server.env.http_requests if r.path.endswith(f"/messages/{live.id}")]

    await server.create()
    await server.run(server.boss, "league schedule", live=True)
    (live,) = server.posts("Live table")
    await server.wait(hours=2)
    before, server.env.backend.old_edits_left = len(edits()), 2
    await server.play(server.ann, server.bo)
    assert len(edits()) == before + 1
    assert server.env.http_requests[-1] == edits()[-1]  # after the card

    await server.play(server.cy, server.di)
    await server.restart()
    await server.play(server.cy, server.ann)
    ((due_at,),) = server.sql("SELECT due_at FROM outbox WHERE kind = 'live-table'")
    assert due_at - server.bot.services.now() == 31
    assert len(edits()) == before + 1
    await server.wait(minutes=0.6)
    assert "1. Cy" in server.fresh(live).attachments[0].description
    await server.wait(minutes=5)
    assert len(edits()) == before + 2

    await server.play(server.bo, server.cy)  # the ration is used up
    assert "slow down" in await server.says(server.boss, "league review")
    server.env.backend.old_edits_left = 1
    await server.wait(minutes=5)
    assert server.env.backend.old_edits_left == 0
