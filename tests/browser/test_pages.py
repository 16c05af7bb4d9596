import re
from urllib.parse import parse_qs, urldefrag, urlsplit

import pytest

from bot.demo.leagues import CLUB
from bot.demo.show import demo_server
from bot.web.routes import ROUTES

pytestmark = pytest.mark.usefixtures("without_threads")

# The pages that no other links to.
STARTS = "", "tv", "tv?overlay"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdo"


def is_html(path):
    return "." not in path


def kind_of(site, address):
    """Each league and each competition has a shape of its own. A query is tried in one league."""
    path, query = urlsplit(address)[2:4]
    shape = re.sub(r"\d+", "N", path)
    if query:
        return shape, frozenset(parse_qs(query, keep_blank_values=True))
    return site, path if path.startswith("competitions/") else shape


async def pages_of(phone, site, seen):
    """Opens a page of each kind not `seen`, by the site's own links, and gives its route."""
    waiting = [site + each for each in STARTS]
    while waiting:
        link = urldefrag(waiting.pop(0)).url
        address = link.removeprefix(site)
        path, kind = urlsplit(address).path, kind_of(site, address)
        if link.startswith(site) and is_html(path) and kind not in seen:
            seen.add(kind)
            await phone.visit(link)
            waiting += await phone.links()
            yield next((each.path for each in ROUTES if each.pattern.fullmatch(path)), None)


async def add_to_the_club(server):
    """What the demo lacks: a long name, and a challenge ladder."""
    game = {"player": LONG_NAME, "opponent": server.organizer.mention, "score": "3-0"}
    await server.organize("player add", league=CLUB, name=LONG_NAME)
    # The leader's page is the one that gets opened.
    await server.organize("player rating", league=CLUB, player=LONG_NAME, rating=1500.0)
    await server.organize("result add", league=CLUB, result="win", **game)
    seeds = ", ".join([LONG_NAME, *(each.mention for each in server.members)])
    await server.organize("competition open", league=CLUB, name="Rungs", format="challenge ladder")
    await server.organize("competition start", league=CLUB, seeds=seeds)
    challenger, opponent = server.members[2], server.members[1]
    await challenger.slash(server.back, "challenge", league=CLUB, opponent=opponent)


async def test_every_kind_of_page_of_the_demo_is_sound_on_a_phone(phone):
    seen, routes, styles = set(), set(), set()
    async with demo_server() as server:
        await add_to_the_club(server)
        for site in (await server.sites()).values():
            async for route in pages_of(phone, site, seen):
                await phone.check_width()
                # axe is slow, so it skips a page that has nothing it has not seen.
                used = await phone.styles()
                if route not in routes or not used <= styles:
                    await phone.check_accessibility()
                routes.add(route)
                styles |= used
        await phone.page.goto("about:blank")
    assert not phone.faults, "\n".join(phone.faults)
    assert routes == {each.path for each in ROUTES if is_html(each.path)}
