"""The bot: the cogs, the store, the outbox worker and the scheduler, put together."""

import hashlib
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import aiohttp
import discord
from discord import app_commands

from bot.delivery.outbox_worker import OutboxWorker
from bot.delivery.permissions import FOR_CARDS
from bot.delivery.scheduler import Scheduler
from bot.league.base.caps import Caps
from bot.league.base.services import Services
from bot.league.hosting.clock_recovery import resume_clock
from bot.league.hosting.removed_servers import RemovedServers
from bot.league.hosting.tick import catch_up, tick
from bot.league.posts.follow_up import before_change
from bot.settings import Settings, load_settings
from bot.store import meta
from bot.store.database import Store, StoreFault
from cogs.base.common import Host
from cogs.base.errors import Tree
from cogs.register import register

if TYPE_CHECKING:
    from bot.web.website import Website

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    **dict.fromkeys(FOR_CARDS, True),
    send_messages_in_threads=True,
    create_public_threads=True,  # for fixtures
    pin_messages=True,  # the live table
    manage_roles=True,  # tiers and titles
)
TICK_SECONDS = 60
UNKNOWN_GUILD, MISSING_ACCESS = 10004, 50001


class LeagueBot(Host):
    def __init__(
        self,
        settings: Settings,
        shard_count: int | None = 1,
        uptime: Callable[[], float] | None = None,
    ) -> None:
        """With no shard count, Discord is asked for one. `uptime` shows when the clock jumps."""
        super().__init__(
            command_prefix=[],
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            # A longer wait is left to the outbox, where it holds up only its own job.
            max_ratelimit_timeout=30,
            shard_count=shard_count,
        )
        caps = Caps(settings.max_leagues, settings.max_results, settings.max_previews)
        self.services = Services(
            Store(settings.database), discord.utils.utcnow, before_change, uptime, caps
        )
        self._removed = RemovedServers(self.services, settings.erase_after_days, self._is_gone)
        self.outbox_worker = OutboxWorker(self, self.services)
        self.services.wake = self.outbox_worker.wake
        self.scheduler = Scheduler(timezone="UTC")
        self._to_catch_up: set[int] = set()  # servers whose events may have been missed
        self._catching_up: set[int] = set()
        self._settings = settings
        self.services.web_url = settings.web_url
        self.website: Website | None = None

    async def setup_hook(self) -> None:
        await self.services.store.open()
        await resume_clock(self.services)
        await self._start_website()
        await register(self)
        await self._sync_commands()
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)

    async def on_ready(self) -> None:
        self.outbox_worker.is_running = True
        if self.website:
            self.website.is_ready = True
        self._to_catch_up |= {guild.id for guild in self.guilds}
        if not self.scheduler.running:
            # Due times are in the database, so a tick that is late or lost costs nothing.
            self.scheduler.add_job(
                self.tick, "interval", seconds=TICK_SECONDS, misfire_grace_time=None, coalesce=True
            )
            self.scheduler.start()
        await self.tick()
        log.info("Ready. Servers: %d. Database: %s", len(self.guilds), self.services.store.path)

    async def on_shard_ready(self, shard_id: int) -> None:
        # One shard can start a new session while the bot as a whole stays ready.
        if self.outbox_worker.is_running and len(self.shards) > 1:
            await self._catch_up()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # A new session brings one of these for every server, so they are caught up on together.
        self._to_catch_up.add(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._to_catch_up.add(guild.id)
        await self._catch_up()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self.website:
            self.website.directory.left_server(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    def is_behind(self, guild_id: int) -> bool:
        is_starting = not self.outbox_worker.is_running
        return is_starting or guild_id in self._to_catch_up or guild_id in self._catching_up

    async def tick(self) -> None:
        await self._catch_up()
        with suppress(StoreFault):  # it is in the log, and the next tick does the same work
            await tick(self.services, self.services.now())
            await self._removed.tick({guild.id for guild in self.guilds})

    async def close(self) -> None:
        if self.scheduler.running:
            self.scheduler.shutdown(wait=False)
        website, self.website = self.website, None
        if website:
            await website.stop()
        await self.outbox_worker.stop()
        try:
            await super().close()
        finally:
            await self.services.store.close()

    async def _start_website(self) -> None:
        settings = self._settings
        if settings.web_url is None:
            return
        # Imported late, so that a bot without a site loads neither aiohttp.web nor Jinja2.
        from bot.web.website import Website

        website = Website(
            self.services,
            settings.web_url,
            settings.web_proxy_networks,
            lambda guild_id: self.get_guild(guild_id) is not None,
        )
        self.services.changed = website.directory.changed
        await website.start(*settings.web_socket)
        self.website = website

    async def _is_gone(self, guild_id: int) -> bool:
        """Only Discord's own word counts. Any other failure may be an outage."""
        try:
            await self.fetch_guild(guild_id, with_counts=False)
        except discord.HTTPException as error:
            return error.code in (UNKNOWN_GUILD, MISSING_ACCESS)
        except (discord.RateLimited, aiohttp.ClientError, OSError):
            pass
        return False

    async def _catch_up(self) -> None:
        guild_ids, self._to_catch_up = self._to_catch_up, set()
        self._catching_up |= guild_ids
        try:
            await catch_up(self.services, guild_ids)
        except StoreFault:
            self._to_catch_up |= guild_ids
        finally:
            self._catching_up -= guild_ids

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are written, so only changed ones are."""
        wanted = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, wanted]).encode()).hexdigest()
        async with self.services.store.read() as db:
            is_known = await meta.get(db, "commands") == digest
        if not is_known or len(await self.tree.fetch_commands()) != len(wanted):
            await self.tree.sync()
            with suppress(StoreFault):  # lookups still work on a full disk
                async with self.services.store.write() as db:
                    await meta.put(db, "commands", digest)


def create_bot(settings: Settings | None = None) -> LeagueBot:
    """The bot, not logged in. It needs no token."""
    return LeagueBot(settings or load_settings())
