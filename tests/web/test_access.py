"""Who sees a league's site, and how it ends."""

import re

import pytest

from tests.cogs.test_exports import export
from tests.server import running
from tests.web.site import Page

pytestmark = pytest.mark.usefixtures("without_threads")


def without_date(page):
    return Page(page.status, {k: v for k, v in page.headers.items() if k != "Date"}, page.body)


async def test_a_site_from_hidden_to_unlisted_to_public_to_off(site, server):
    await server.create(name="Friday Café")
    nothing = without_date(await site.get(f"{site.url}/no-such-league-9/", 404))

    async def is_gone(address):
        pages = [await site.get(address + page, 404) for page in ("", "events", "x?page=y")]
        pages.append(await site.get(address.rstrip("/"), 404))
        return all(without_date(each) == nothing for each in pages)

    assert await is_gone(f"{site.url}/friday-cafe-1/")
    assert "Only organizers" in await server.refused(server.ann, "league web", access="public")
    assert "no address to replace" in await server.refused(server.boss, "league web", replace=True)

    first = await site.publish("link")
    assert re.fullmatch(rf"{site.url}/[0-9a-f]{{32}}/", first)
    assert await site.publish("link") == first and len(server.posts(first)) == 1
    assert first in await server.says(server.ann, "web")
    page = await site.get()
    assert "noindex" in page.headers["X-Robots-Tag"] and "Nobody is on this table" in page.text
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert await is_gone(f"{site.url}/friday-cafe-1/")

    card = await server.play(server.ann, server.bo)
    assert card.embeds[0].url == f"{first}matches/1"
    assert (await server.run(server.ann, "table")).embeds[0].url == first
    assert (await server.run(server.ann, "rating")).embeds[0].url == f"{first}players/1"

    second = await site.publish("link", replace=True)
    assert await is_gone(first) and "Ann" in (await site.get()).text
    (exported,) = (await export(server)).values()
    log = await server.says(server.boss, "league log")
    assert "site: old link to new link" in log
    kept = exported.decode() + log + repr(server.sql("SELECT * FROM audit"))
    assert first[-33:-1] not in kept and second[-33:-1] not in kept

    assert await site.publish("public") == f"{site.url}/friday-cafe-1/" and await is_gone(second)
    await server.run(server.boss, "league settings", name="Saturday")
    page = await site.get()
    assert "Saturday" in page.text and "noindex" not in page.html + str(page.headers)
    moved = await site.get(site.address.rstrip("/") + "?q=a", 302)
    assert moved.headers["Location"] == "/leagues/friday-cafe-1/?q=a"

    async with site.events() as event:
        assert await event() == "changed"
        await server.run(server.boss, "league web", access="off")
        assert [await event(), await event()] == ["gone", None]
    assert await is_gone(site.address) and server.posts("switched off")
    assert (await server.run(server.ann, "table")).embeds[0].url is None


async def test_a_site_outlasts_a_restart_but_not_its_league_or_its_server(site, server):
    elsewhere = server.another_server()
    await server.create()
    await elsewhere.create()
    theirs, ours = await site.publish(server=elsewhere), await site.publish()
    await server.restart()
    async with site.events() as event:
        assert await event() == "changed"
        question = await server.run(server.boss, "league delete")
        await server.press(server.boss, question, "Delete the league")
        assert await event() == "gone"
    await server.create()
    assert await site.publish() not in (ours, theirs)
    await site.get(ours, 404)

    site.address = theirs
    async with site.events() as event:
        assert await event() == "changed"
        server.env.backend.emit("GUILD_DELETE", {"id": str(elsewhere.guild.id)})
        assert await event() == "gone"
    await site.get(theirs, 404)


async def test_an_organizer_is_told_when_the_host_serves_no_sites(tmp_path):
    async with running(tmp_path / "league.db") as server:
        await server.create()
        assert server.bot.website is None
        refusal = await server.refused(server.boss, "league web", access="link")
        assert "serves no web sites" in refusal
