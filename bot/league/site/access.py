"""Switches a league's site on and off, and gives it an address."""

import re
import secrets

from anyascii import anyascii

from bot.league.base.context import LeagueContext
from bot.league.base.services import Services
from bot.rules.errors import Refusal
from bot.store import leagues
from bot.store.leagues import Access, League

SECRET_BYTES = 16
LONGEST_WORDS = 40
NO_SITE = (
    "This bot serves no web sites. Whoever hosts it can switch them on with LEAGUEBOT_WEB_URL."
)


def site_link(services: Services, league: League, page: str = "") -> str | None:
    """The address of a page, such as "players/7". None if the league has no site."""
    if services.web_url is None or league.site_address is None:
        return None
    return f"{services.web_url}/{league.site_address}/{page}"


async def set_access(context: LeagueContext, access: Access | None, replace: bool) -> bool:
    """Says whether anything changed. With no `access`, the league keeps the one that it has."""
    context.require_organizer()
    if context.services.web_url is None and access != "off":
        raise Refusal(NO_SITE)
    league = (await context.snapshot()).league
    if not replace and access in (None, league.site_access):
        return False
    async with context.ruling("league web") as change:
        league = change.snapshot.league
        access = access or league.site_access
        address = _new_address(league, access)
        if replace and access == "off":
            raise Refusal("A site that is off has no address to replace. Choose link or public.")
        if replace and address == league.site_address:
            raise Refusal(
                "A public address is made from the league's name. Rename the league with /league "
                "settings first, or choose access:link for an address that can't be guessed."
            )
        await leagues.update(change.db, league.id, site_access=access, site_address=address)
        # Never the address: the log goes into exports.
        is_replaced = access == league.site_access
        old = f"old {access}" if is_replaced else league.site_access
        change.log(settings={"site": (old, f"new {access}" if is_replaced else access)})
        await change.send("site")
    return True


def _new_address(league: League, access: Access) -> str | None:
    if access != "public":
        return secrets.token_hex(SECRET_BYTES) if access == "link" else None
    words = "-".join(re.findall("[a-z0-9]+", anyascii(league.name).lower()))
    # A league's id is never reused, so no other can ever get this address.
    return f"{words[:LONGEST_WORDS].strip('-') or 'league'}-{league.id}"
