"""Makes sure that a notice for organizers notifies somebody."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.permissions import Channel, can_ping
from bot.store.audit import ANONYMOUS
from bot.store.leagues import League
from bot.views.message import Message
from bot.views.results.notices import to_organizers


async def with_working_ping(channel: Channel, league: League, message: Message) -> Message:
    """Addresses a person instead, if the usual ping to organizers would reach nobody."""
    usual = to_organizers(league, "")
    role = channel.guild.get_role(league.organizer_role_id or 0)
    if not message.content.startswith(usual.content) or can_ping(channel, role):
        return message
    user_id = await _fallback_organizer(channel, league)
    instead = to_organizers(league._replace(organizer_role_id=None, created_by=user_id), "")
    words = message.content.removeprefix(usual.content)
    only_usual = [each for each in usual.ping_users if f"<@{each}>" not in words]
    others = [each for each in message.ping_users if each != user_id and each not in only_usual]
    return replace(
        message, content=instead.content + words, ping_users=[user_id, *others], ping_roles=()
    )


async def _fallback_organizer(channel: Channel, league: League) -> int:
    """The league's creator while they are an organizer who sees the channel, or else the owner."""
    if league.created_by != ANONYMOUS:
        with suppress(discord.NotFound):
            creator = await channel.guild.fetch_member(league.created_by)
            has_role = creator.get_role(league.organizer_role_id or 0)
            is_organizer = has_role or creator.guild_permissions.manage_guild
            if is_organizer and channel.permissions_for(creator).view_channel:
                return creator.id
    return channel.guild.owner_id or league.created_by
