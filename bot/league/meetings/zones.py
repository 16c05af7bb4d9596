"""The time zone in which a member types times."""

import re
from contextlib import suppress
from zoneinfo import ZoneInfo

from bot.league.base.context import LeagueContext
from bot.league.base.times import parse_zone, zone_key
from bot.rules.errors import Refusal
from bot.store import member_zones

# People write EST or CET all year, so each stands for a place, with its summer time.
# CST and IST have several meanings, and are left out.
_SHORT_NAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest mez mesz",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Brisbane": "aest",
    "Australia/Sydney": "aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
# Large places that no zone is named after.
_PLACES = {
    "America/New_York": "nyc boston washington_dc philadelphia atlanta miami ottawa",
    "America/Chicago": "dallas houston austin minneapolis",
    "America/Los_Angeles": "la california san_francisco san_diego seattle las_vegas",
    "America/Sao_Paulo": "rio rio_de_janeiro brasilia",
    "Europe/London": "england scotland wales manchester",
    "Europe/Berlin": "germany munich hamburg cologne frankfurt",
    "Europe/Paris": "france",
    "Europe/Madrid": "spain barcelona",
    "Europe/Rome": "italy milan",
    "Europe/Amsterdam": "netherlands",
    "Asia/Kolkata": "india delhi new_delhi mumbai bangalore utc+5:30 gmt+5:30",
    "Asia/Shanghai": "china beijing",
    "Asia/Manila": "philippines",
    "Asia/Seoul": "korea",
    "Asia/Tokyo": "osaka",
}
_ZONE_OF = {
    name: zone
    for table in (_SHORT_NAMES, _PLACES)
    for zone, names in table.items()
    for name in names.split()
}
_ANY_SHORT_NAME = "|".join(" ".join(_SHORT_NAMES.values()).split())
# A zone after a time, as in "8pm est" or "20:00 (utc+2)".
ZONE_WORD = re.compile(
    rf"\(?(?<![a-z])((utc|gmt)( ?[+-] ?[\d:]+)?|{_ANY_SHORT_NAME})\b( time\b)?\)?"
)


def zone_named(typed: str) -> ZoneInfo:
    """Takes a city, a short name such as EST, or whole hours from UTC."""
    key = zone_key(re.sub(r"\s*([+-])\s*", r"\1", typed.partition(",")[0].strip("() ")))
    key = re.sub(r"(_standard)?_time$", "", key)
    if offset := re.fullmatch(r"(?:utc|gmt)?([+-]\d\d?)(?::?00)?", key):
        key = f"etc/gmt{-int(offset[1]):+}"  # these zones' signs are reversed
    if key not in ("north", "south", "east", "west"):  # old names for parts of Australia and Brazil
        with suppress(Refusal):
            return ZoneInfo(_ZONE_OF.get(key) or parse_zone(key))
    raise Refusal(
        f'I don\'t know the time zone "{typed}". Name a capital or a very large city that has '
        "your time, such as Chicago, Berlin or Delhi."
    )


def zone_label(zone: ZoneInfo) -> str:
    """Like "New York time" or "UTC+2"."""
    if fixed := re.fullmatch(r"(?:Etc/)?(?:UTC|GMT)([+-]\d+)?", zone.key):
        return f"UTC{-int(fixed[1] or 0):+}".removesuffix("+0")
    return f"{zone.key.rpartition('/')[2].replace('_', ' ')} time"


async def own_zone(context: LeagueContext) -> ZoneInfo | None:
    async with context.store.read() as db:
        name = await member_zones.get(db, context.league, context.actor.user_id)
    return ZoneInfo(name) if name else None


async def set_zone(context: LeagueContext, typed: str) -> ZoneInfo:
    zone = zone_named(typed)
    async with context.store.write() as db:
        await member_zones.put(db, context.league, context.actor.user_id, zone.key)
    return zone
