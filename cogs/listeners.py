"""What happens in a server without a command: reactions, deletions, new permissions."""

from contextlib import suppress

import discord
from discord.abc import GuildChannel
from discord.ext import commands

from bot.delivery.results.cards import as_member, read_missed_first
from bot.league.base.choosing import leagues_of
from bot.league.base.services import Locks
from bot.league.hosting.tick import catch_up
from bot.league.meetings.threads import forget_thread
from bot.league.posts.scheduling import replace_live_table
from bot.league.queue.lobby import replace_message
from bot.league.results import reactions
from bot.league.results.review import retry_held_up
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.turns import work_for_person
from bot.views.results.card import CROSS, TICK
from cogs.base.common import Host


class Listeners(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot
        self._card_locks = Locks()

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        emoji = str(event.emoji)
        if emoji not in (TICK, CROSS) or event.member is None or event.member.bot:
            return
        work_for_person(event.guild_id)
        try:
            # Other people's reactions, and late ones, change nothing.
            with suppress(Refusal):
                await self._react(event.message_id, event.member, emoji == TICK)
        except StoreFault as fault:
            # The outbox is in the database that has just failed, so this goes directly.
            with suppress(discord.HTTPException):
                await self.bot.get_partial_messageable(event.channel_id).send(
                    f"<@{event.user_id}>, your {emoji} didn't count. {fault}",
                    allowed_mentions=discord.AllowedMentions(users=[event.member]),
                )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._replace(event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self._replace(message_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        me = after.guild.me
        await self._try_again(after.guild, before.permissions_for(me) != after.permissions_for(me))

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        is_mine = after in after.guild.me.roles
        await self._try_again(after.guild, is_mine and before.permissions != after.permissions)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._try_again(after.guild, before.roles != after.roles)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """The bot was added to a private thread, or an archived one was opened again."""
        for league in await leagues_of(self.bot.services, thread.guild.id):
            if thread.id in (league.channel_id, league.posts_channel, league.organizers_channel):
                await self._try_again(thread.guild, has_new_permissions=True)
                return

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked and not after.locked:
            await self.on_thread_join(after)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _start_listening(self, guild: discord.Guild) -> None:
        self.bot.services.listening_since[guild.id] = self.bot.services.now()

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def _stop_listening(self, guild: discord.Guild) -> None:
        self.bot.services.listening_since.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        for guild in self.bot.guilds:
            if guild.shard_id == shard_id:
                await self._stop_listening(guild)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def _shard_is_back(self, shard_id: int) -> None:
        for guild in self.bot.guilds:
            if guild.shard_id == shard_id and not guild.unavailable:
                await self._start_listening(guild)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await forget_thread(self.bot.services, event.thread_id)

    async def _replace(self, message_id: int) -> None:
        await replace_live_table(self.bot.services, message_id)
        await replace_message(self.bot.services, message_id)

    async def _react(self, card_id: int, member: discord.Member, is_yes: bool) -> None:
        """Takes a card's reactions in the order that they were made."""
        bot = self.bot
        async with self._card_locks[card_id]:
            if is_yes:
                is_behind = bot.is_behind(member.guild.id)
                await read_missed_first(bot, bot.services, card_id, member.id, is_behind)
            await reactions.react(bot.services, card_id, as_member(member), is_yes)

    async def _try_again(self, guild: discord.Guild, has_new_permissions: bool) -> None:
        with suppress(StoreFault):  # the jobs are tried again in any case, only later
            if has_new_permissions:
                # Reactions in a channel that the bot could not see sent no event.
                await catch_up(self.bot.services, [guild.id])
            else:
                await retry_held_up(self.bot.services, guild.id)
