"""Checks a host's set-up. It changes nothing and opens no gateway, so the bot can run meanwhile."""

import asyncio
import errno
import os
import re
from collections.abc import AsyncIterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp
import discord

from bot.app import PERMISSIONS
from bot.connection import FREE_LOGINS, explain
from bot.delivery.setup import findings
from bot.league.base.services import Services
from bot.league.posts.follow_up import before_change
from bot.rules.errors import Refusal
from bot.settings import Settings
from bot.store import backups, leagues
from bot.store.database import Store
from bot.store.leagues import League

SITE_SECONDS = 10


class Check(NamedTuple):
    subject: str
    problems: list[str]  # each with its fix
    note: str = "fine"  # shown if there are none


async def examine(settings: Settings, token: str) -> AsyncIterator[Check]:
    database = settings.database
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory() as folder:
        # A copy, since opening a database upgrades it, and an older bot may be using it.
        copy = Path(folder) / database.name
        yield _check_database(database, copy)
        if settings.web_url:
            yield await check_site(settings.web_url, *settings.web_socket)
        async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
            try:
                yield await _check_token(client, token)
                if copy.exists():
                    async for check in _check_leagues(client, copy):
                        yield check
            except Exception as error:
                if not (sentence := explain(error)):
                    raise
                yield Check("Discord", [sentence])


def _check_database(database: Path, copy: Path) -> Check:
    subject = f"Database {database}"
    for path in database, next(each for each in database.absolute().parents if each.exists()):
        if path.exists() and not os.access(path, os.W_OK):
            return Check(subject, [f"Can't write to {path}: give it to the user who runs the bot."])
    if not database.exists():
        return Check(subject, [], "not there yet, and the first start will create it")
    try:
        backups.copy(database, copy)
    except Refusal as refusal:
        return Check(subject, [str(refusal)])
    return Check(subject, [])


async def check_site(url: str, host: str, port: int) -> Check:
    from bot.web.connections import why_cannot_listen

    subject = f"Web site {url}"
    try:
        (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)).close()
    except OSError as error:
        local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        local = f"[{local}]" if ":" in local else local
        if error.errno != errno.EADDRINUSE or not await _is_our_site(f"http://{local}:{port}"):
            return Check(subject, [why_cannot_listen(error, host, port)])
    else:
        return Check(subject, [], "its port is free; check again while the bot runs")
    problem = (
        f"The bot answers on {host}:{port}, but not at this address. Check the reverse proxy, "
        "its certificate, and LEAGUEBOT_WEB_URL."
    )
    return Check(subject, [] if await _is_our_site(url) else [problem])


async def _is_our_site(url: str) -> bool:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(SITE_SECONDS)) as session,
            session.get(f"{url}/static/live.js") as response,
        ):
            return response.ok and b"dataset.events" in await response.read()
    except (aiohttp.ClientError, TimeoutError):
        return False


async def _check_token(client: discord.AutoShardedClient, token: str) -> Check:
    await client.login(token)
    logins, problems = await client.fetch_session_start_limits(), []
    if logins.total - logins.remaining >= FREE_LOGINS:
        problems.append(
            f"Only {logins.remaining} of today's {logins.total} logins are left, so starts wait. "
            "Look in the bot's log for why it keeps restarting."
        )
    if client.application and client.application.bot_require_code_grant:
        problems.append(
            'Nobody can invite it: turn off "Require OAuth2 Code Grant" on its Bot page.'
        )
    return Check(f"Token of {client.user}", problems)


async def _check_leagues(client: discord.Client, database: Path) -> AsyncIterator[Check]:
    services = Services(Store(database), discord.utils.utcnow, before_change)
    try:
        await services.store.open()
        async with services.store.read() as db:
            every = await leagues.by_guild(db)
        for guild_id, group in groupby(every, lambda league: league.guild_id):
            guild = await _fetch_guild(client, guild_id)
            for league in group:
                yield (
                    await _check_league(services, guild, league)
                    if guild
                    else _absent(client, league)
                )
    finally:
        await services.store.close()


async def _check_league(services: Services, guild: discord.Guild, league: League) -> Check:
    def link(mention: re.Match[str]) -> str:
        url = f"https://discord.com/channels/{guild.id}/{mention[1]}"
        channel = guild.get_channel(int(mention[1]))
        is_visible = channel and channel.permissions_for(guild.me).view_channel
        return f"#{channel} ({url})" if is_visible else url

    found = await findings(services, guild, league)
    return Check(f"{league.name} in {guild.name}", [re.sub(r"<#(\d+)>", link, f) for f in found])


def _absent(client: discord.Client, league: League) -> Check:
    assert client.application_id is not None
    invite = discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
    problem = f"I am not in this server. If the league goes on, invite me again: {invite}"
    return Check(f"{league.name} in server {league.guild_id}", [problem])


async def _fetch_guild(client: discord.Client, guild_id: int) -> discord.Guild | None:
    """The server with its roles, its channels and the bot, as the gateway would give it."""
    assert client.user is not None
    try:
        guild = await client.fetch_guild(guild_id, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        return None
    # discord.py has no public way to fill a fetched guild. tests/faults/test_doctor.py pins these.
    guild._add_member(await guild.fetch_member(client.user.id))
    for channel in await guild.fetch_channels():
        guild._add_channel(channel)
    return guild
