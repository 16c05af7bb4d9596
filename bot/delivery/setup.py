"""What is wrong with a league's channels, permissions and roles, and the fix for each.

`/league settings` and `leaguebot doctor` both show these.
"""

import discord

from bot.delivery.context import Blocked, fetch_channel
from bot.delivery.permissions import (
    FOR_CARDS,
    FOR_NOTICES,
    FOR_TABLES,
    can_ping,
    why_limited,
    why_no_threads,
)
from bot.delivery.roles.grants import role_problems
from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.league.roles.earning import awards
from bot.store import posts, roles
from bot.store.leagues import League


async def findings(services: Services, guild: discord.Guild, league: League) -> list[str]:
    """Plain text, in which channels are written as <#id>."""
    async with services.store.read() as db:
        has_live_table = bool(await posts.live_tables(db, league.id))
        gives_roles = await roles.are_in_use(db, league.id)
    # A channel that has several uses gets the last, which needs the most.
    needs: dict[int, tuple[str, ...]] = {
        league.organizers_channel: FOR_NOTICES,
        league.posts_channel: FOR_TABLES,
        league.channel_id: FOR_CARDS,
    }
    if has_live_table:
        needs[league.posts_channel] += ("pin_messages",)
    found: list[str | None] = []
    for channel_id, needed in needs.items():
        try:
            channel = await fetch_channel(guild, channel_id)
        except Blocked as blocked:
            found.append(str(blocked))
            continue
        found.append(why_limited(channel, needed))
        if channel_id == league.channel_id and league.fixture_threads:
            found.append(why_no_threads(channel))
        if channel_id == league.organizers_channel and league.organizer_role_id:
            role = guild.get_role(league.organizer_role_id)
            found.append(None if can_ping(channel, role) else _why_no_ping(role))
    if gives_roles:
        earned = await awards(await LeagueContext.on(services, league.id))
        found += (await role_problems(services, guild, earned)).values()
    return list(dict.fromkeys(filter(None, found)))


def _why_no_ping(role: discord.Role | None) -> str:
    if role is None:
        return "The organizer role has been deleted. Choose another in /league settings."
    return (
        f"I can't ping \"{role.name}\", so I ping the league's creator or the server's owner. "
        'Turn on "Allow anyone to @mention this role" in Server Settings, Roles.'
    )
