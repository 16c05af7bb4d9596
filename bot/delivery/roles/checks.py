"""Which roles may be handed out, and by whom. All from the cache: Discord is not asked."""

import discord

from bot.league.base.choosing import leagues_of
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.views.text import listed

MODERATION = discord.Permissions.elevated() | discord.Permissions(
    deafen_members=True,
    manage_events=True,
    manage_nicknames=True,
    mention_everyone=True,
    move_members=True,
    mute_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)


async def require_givable(services: Services, role: discord.Role, by: discord.Member) -> None:
    """The bot must not be a way round Discord's own rules on who gives which role."""
    if reason := await why_unfit(services, role):
        raise Refusal(f"{reason} Pick a plain role.")
    if not by.guild_permissions.manage_roles:
        raise Refusal("You need Manage Roles to have me give out a role. Ask someone who has it.")
    if by.id != role.guild.owner_id and role >= by.top_role:
        raise Refusal(
            f"\"{role.name}\" is not below your highest role, so you can't give it, and I won't "
            "for you. Pick a lower role."
        )


async def why_unfit(services: Services, role: discord.Role) -> str | None:
    """Why no result should earn this role."""
    if role.is_default():
        return "Everyone has that role already."
    if role.managed:
        return f'"{role.name}" is managed by Discord or by an app, so nobody can give it.'
    if powers := _powers(role):
        return f'I don\'t give "{role.name}": it has moderation permissions ({listed(powers[:3])}).'
    if any(each.organizer_role_id == role.id for each in await leagues_of(services, role.guild.id)):
        return f'I don\'t give "{role.name}": it makes its members organizers of a league.'
    return None


def why_out_of_reach(role: discord.Role) -> str | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return "I can't give or take roles. Give me Manage Roles in Server Settings, Roles."
    if role >= me.top_role:
        return f'I can\'t give or take "{role.name}". Move my role above it in Server Settings.'
    return None


def _powers(role: discord.Role) -> list[str]:
    """The moderation permissions that it adds to everyone's, in the server or in any channel."""
    allowed = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        allowed |= channel.overwrites_for(role).pair()[0]
    return [name.replace("_", " ").title() for name, is_on in allowed & MODERATION if is_on]
