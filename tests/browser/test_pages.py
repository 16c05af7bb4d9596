import re
from urllib.parse import urldefrag, urlsplit

import pytest

from bot.demo.leagues import CLUB
from bot.demo.show import demo_server
from bot.web.routes import ROUTES

pytestmark = pytest.mark.usefixtures("without_threads")

LONG_NAME = "Wolfeschlegelsteinhausenbergerdo"


def is_html(path):
    return "." not in path


def kind_of(address):
    """Pages of one kind differ only in their numbers. Each competition has a shape of its own."""
    path = urlsplit(address).path
    return path if "competitions/" in path else re.sub(r"\d+", "N", path)


async def pages_of(phone, site):
    """Opens one page of each kind, by the site's own links, and gives its address under `site`."""
    waiting = [each.path for each in ROUTES if is_html(each.path) and "{" not in each.path]
    seen = set(waiting)
    while waiting:
        address = waiting.pop(0)
        await phone.visit(site + address)
        for link in await phone.links():
            found = urldefrag(link).url.removeprefix(site)
            kind = kind_of(found)
            if link.startswith(site) and is_html(kind) and kind not in seen:
                seen.add(kind)
                waiting.append(found)
        yield address


async def test_every_kind_of_page_of_the_demo_is_sound_on_a_phone(phone):
    routes, styles = set(), set()
    async with demo_server() as server:
        game = {"player": LONG_NAME, "opponent": server.organizer.mention, "score": "3-0"}
        await server.organize("player add", league=CLUB, name=LONG_NAME)
        await server.organize("result add", league=CLUB, result="win", **game)
        for site in (await server.sites()).values():
            async for address in pages_of(phone, site):
                path = urlsplit(address).path
                route = next((each.path for each in ROUTES if each.pattern.fullmatch(path)), None)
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
