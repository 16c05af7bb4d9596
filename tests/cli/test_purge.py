"""The host erases a server or a user, and the bot erases a server that has removed it."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from simcord.backend import serializers

from bot.cli.main import main
from bot.store.file import sole_use
from tests.cogs.test_exports import export, offer
from tests.server import labels


@pytest.fixture
def purge(server, monkeypatch, capsys):
    async def run(*arguments):
        status = await asyncio.to_thread(main, ["purge", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    monkeypatch.setenv("LEAGUEBOT_DATABASE", str(server.database))
    return run


def on_disk(server):
    return b"".join(each.read_bytes() for each in server.database.parent.glob("league.db*"))


def holds(server, number):
    names = server.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name for (name,) in names if str(number) in str(server.sql(f"SELECT * FROM {name}"))}


async def two_servers(server):
    other = server.another_server()
    await server.env.settle()
    await server.create(name="Zanzibar")
    await server.play(server.member("Quentin"), server.bo)
    await other.create(name="Kept")
    await other.play(other.ann, other.bo)
    return other


async def test_a_server_is_purged_with_its_previews_and_no_other(server, purge):
    other = await two_servers(server)
    await offer(server, *(await export(server)).values())
    await server.go_down()
    with sole_use(server.database):
        assert "stop that one first" in (await purge("--server", server.guild.id, "--yes"))[1]
    _, said = await purge("--server", server.guild.id)
    assert "'Zanzibar'" in said and "Nothing was erased" in said and b"Quentin" in on_disk(server)

    with closing(sqlite3.connect(server.database)) as left_open:
        left_open.execute("SELECT * FROM leagues").fetchall()
        status, said = await purge("--server", server.guild.id, "--yes")
        assert status == 0 and "Backups in" in said
        assert b"Quentin" not in on_disk(server) and b"Zanzibar" not in on_disk(server)
    assert not holds(server, server.guild.id)
    await server.come_back()
    assert await other.ratings() == {"Ann": 1216, "Bo": 1184}


async def test_a_user_is_purged_as_player_organizer_and_earlier_self(server, purge):
    quentin = server.member("Quentin")
    await server.create(name="Organized")
    await server.create()
    await server.play(quentin, server.bo)
    await server.enter(server.cy, server.bo)
    await server.run(server.boss, "result void", match=2, reason=f"{server.boss.mention}, Quentin")
    await server.run(server.boss, "player add", name="Walk-in")
    question = await server.run(server.boss, "player link", player="Walk-in", into="Quentin")
    await server.press(server.boss, question, labels(question)[0])
    rating = (await server.ratings("Ladder"))["Bo"]
    await server.go_down()
    for member in quentin, server.boss:
        assert holds(server, member.id)
        assert (await purge("--user", member.id, "--yes"))[0] == 0
        assert not holds(server, member.id)
    assert b"Quentin" not in on_disk(server) and b"Walk-in" not in on_disk(server)
    await server.come_back()
    assert (await server.ratings("Ladder"))["Bo"] == rating
    await server.bo.react(await server.report(server.cy, server.bo), "❌")
    assert "<@0>" not in str([each.content for each in server.posts()])


async def test_a_server_is_erased_after_removal_but_not_after_an_outage(server, monkeypatch):
    def names():
        return [name for (name,) in server.sql("SELECT name FROM leagues")]

    async def days_pass(days):
        await server.env.settle()
        await server.wait(minutes=1)
        await server.wait(days=days)

    backend, guild_id = server.env.backend, server.guild.id
    await two_servers(server)
    whole = serializers.guild_create_payload(backend, backend.get_guild(guild_id))
    monkeypatch.setenv("LEAGUEBOT_ERASE_AFTER_DAYS", "7")
    await server.restart()
    backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    await days_pass(8)
    # The gateway says that the bot was removed, but Discord, when asked, has it there.
    backend.emit("GUILD_DELETE", {"id": str(guild_id)})
    await days_pass(8)
    backend.emit("GUILD_CREATE", {k: v for k, v in whole.items() if k != "unavailable"})
    await days_pass(0)
    assert names() == ["Zanzibar", "Kept"]

    await server.go_down()
    backend.remove_guild(guild_id)
    await server.come_back()
    await days_pass(6)
    await server.restart()
    assert names() == ["Zanzibar", "Kept"]
    await days_pass(1)
    assert names() == ["Kept"]


async def test_by_default_a_server_is_kept(server):
    await server.create()
    server.env.backend.remove_guild(server.guild.id)
    for _ in range(2):
        await server.wait(days=400)
    assert server.sql("SELECT name FROM leagues") == [("Ladder",)]
