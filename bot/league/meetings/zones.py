"""The time zone in which a member types times."""

from zoneinfo import ZoneInfo

from bot.league.base.context import LeagueContext
from bot.league.base.times import parse_zone
from bot.store import member_zones


async def own_zone(context: LeagueContext) -> ZoneInfo | None:
    async with context.store.read() as db:
        name = await member_zones.get(db, context.league, context.actor.user_id)
    return ZoneInfo(name) if name else None


async def set_zone(context: LeagueContext, typed: str) -> ZoneInfo:
    name = parse_zone(typed)
    async with context.store.write() as db:
        await member_zones.put(db, context.league, context.actor.user_id, name)
    return ZoneInfo(name)
