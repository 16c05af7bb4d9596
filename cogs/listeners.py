"""What happens in a server without a command: reactions, deletions, new permissions."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.league import answers
from bot.league.member import Member
from bot.league.posts import replace_live_table
from bot.league.review import retry_held_up
from bot.rules.errors import Refusal
from bot.store.database import StoreFault
from bot.views.card import CROSS, TICK
from cogs.common import Host


class Listeners(commands.Cog):
    def __init__(self, bot: Host) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        emoji = str(event.emoji)
        if emoji not in (TICK, CROSS) or event.member is None or event.member.bot:
            return
        try:
            # Other people's reactions, and late ones, change nothing.
            with suppress(Refusal):
                member = Member(event.user_id, event.member.display_name)
                await answers.react(self.bot.core, event.message_id, member, emoji == TICK)
        except StoreFault as fault:
            # The outbox is in the database that has just failed, so this goes directly.
            await self.bot.get_partial_messageable(event.channel_id).send(
                f"<@{event.user_id}>, your {emoji} didn't count. {fault}",
                allowed_mentions=discord.AllowedMentions(users=[event.member]),
            )

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await replace_live_table(self.bot.core, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await replace_live_table(self.bot.core, message_id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_permissions_change(
        self, _: object, after: discord.abc.GuildChannel | discord.Role
    ) -> None:
        await retry_held_up(self.bot.core, after.guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retry_held_up(self.bot.core, guild.id)
