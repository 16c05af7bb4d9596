"""`leaguebot doctor`, beside a running bot."""

import asyncio
import re
import shutil
import ssl
import subprocess

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.cli.main import main
from tests.faults.stand_in import TOKEN


@pytest.fixture
def doctor(host, monkeypatch, capsys):
    async def run(token=TOKEN, address=f"http://127.0.0.1:{host.discord.port}"):
        monkeypatch.setattr(discord.http.Route, "BASE", f"{address}/api/v10")
        monkeypatch.setenv("DISCORD_TOKEN", token)
        status = await asyncio.to_thread(main, ["doctor"])
        said = "".join(capsys.readouterr())
        assert token not in said
        return status, said

    monkeypatch.chdir(host.folder)
    monkeypatch.delenv("LEAGUEBOT_DATABASE", raising=False)
    return run


async def test_it_finds_what_league_settings_finds_and_spends_no_login(hosted, doctor):
    backend, guild = hosted.discord.backend, hosted.guild
    status, said = await doctor()
    assert (status, said.count(": fine.")) == (0, 3) and "Ladder in Server: fine." in said

    owner = guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    gold = guild.create_role("Gold")
    await hosted.run(hosted.member("Admin", owner), "league tiers", role=gold, rank=1)
    backend.edit_role(guild.id, gold.id, {"position": 99})
    hidden, mute = map(guild.create_text_channel, ("staff", "news"))
    for channel, denied in (hidden, "view_channel"), (mute, "send_messages"):
        flag = discord.Permissions(**{denied: True}).value
        backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, flag))
    settings = await hosted.run(
        hosted.boss, "league settings", posts_channel=hidden, organizers_channel=mute
    )
    status, said = await doctor()
    shown = [field.value for field in settings.embeds[0].fields]
    printed = re.sub(r"(#\w+ \()?https://\S+/(\d+)\)?", r"<#\2>", said)
    assert re.findall(r"  - (.*)", printed) == shown
    assert status == 2 and said.endswith("3 things to fix.\n")
    assert 'I can\'t give or take "Gold". Move my role above it' in said
    assert "In #news (" in said and "___hidden___" not in said
    assert hosted.discord.gateway.sessions == 1 and hosted.process.is_running

    hosted.discord.fail(f"GET /guilds/{guild.id}", 404)
    hosted.discord.gateway.logins_left = 500
    _, said = await doctor()
    assert "I am not in this server" in said and "Only 500 of today's 1000 logins" in said


async def test_it_names_a_wrong_token_and_a_broken_database_together(host, doctor):
    status, said = await doctor()
    assert status == 0 and "not there yet" in said and not host.database.parent.exists()
    host.database.parent.mkdir()
    host.database.write_text("Not a database. " * 100)
    status, said = await doctor("an.old.one")
    assert status == 2
    assert "is not a leaguebot database" in said and "Discord refused DISCORD_TOKEN" in said


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_an_untrusted_certificate_is_not_blamed_on_the_network(doctor):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -keyout key -out certificate"
    await asyncio.to_thread(subprocess.run, make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("certificate", "key")
    async with await asyncio.start_server(print, "127.0.0.1", ssl=context) as proxy:
        _, said = await doctor(address=f"https://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
    assert "doesn't trust Discord's certificate" in said and "network" not in said
