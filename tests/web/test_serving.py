"""The cache, live updates, the limits, and starting."""

import asyncio
import socket
from contextvars import copy_context
from ipaddress import ip_network
from threading import current_thread
from unittest.mock import AsyncMock

import pytest
from pydantic import ValidationError

from bot import turns
from bot.doctor import check_site
from bot.league.base import services
from bot.rules.errors import Refusal
from bot.settings import Settings
from bot.store.database import StoreFault
from bot.web import cache, connections, streams
from bot.web.limits import Clients, RateLimit
from bot.web.routes import find_route
from bot.web.website import Website
from tests.server import TICK
from tests.web.site import free_port, in_time


@pytest.fixture
def renders(monkeypatch):
    """One item for each page that is rendered."""
    made, show = [], cache.PageCache._show
    monkeypatch.setattr(cache.PageCache, "_show", lambda *args: made.append(1) or show(*args))
    return made


async def test_a_page_is_rendered_once_until_the_league_or_the_clock_changes_it(
    site, server, renders
):
    await server.create()
    await server.enter(server.ann, server.bo)
    await site.publish()
    page, *others = await asyncio.gather(*(site.get(f"?utm={n}") for n in range(20)))
    assert len(renders) == 1 and {each.body for each in others} == {page.body}
    assert page.headers["Content-Encoding"] == "gzip"
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    plain = await site.get(Accept_Encoding="gzip;q=0")
    assert "Content-Encoding" not in plain.headers and plain.body == page.body
    # As a proxy that takes the public address's path off would ask.
    assert (await site.get(site.address.replace("/leagues", ""))).body == page.body
    await site.get(status=405, method="POST")
    await server.wait(minutes=5)
    await site.get(status=304, If_None_Match=page.headers["ETag"])
    assert len(renders) == 1

    async with site.events() as event:
        assert await event() == "changed"
        await server.enter(server.cy, server.di)
        assert await event() == "changed"
        assert len((await site.get(If_None_Match=page.headers["ETag"])).rows) == 4

    question = await server.run(server.boss, "league rules", hide_after_days=1)
    await server.press(server.boss, question, question.components[0].children[0].label)
    assert len((await site.get()).rows) == 4
    await server.wait(days=2)
    assert (await site.get()).rows == []


async def test_a_report_has_no_page_rendered_again_until_it_is_confirmed(site, server, renders):
    await server.create()
    await server.enter(server.ann, server.bo, "draw")
    await site.publish()
    before = await site.get()
    card = await server.report(server.ann, server.bo)
    assert (await site.get()).body == before.body and len(renders) == 1
    await server.bo.react(card, TICK)
    assert (await site.get()).rows != before.rows and len(renders) == 2


async def test_an_open_page_rests_between_events_and_misses_none(site, server, monkeypatch):
    await server.create()
    await site.publish()
    monkeypatch.setattr(streams, "REST_SECONDS", 3600)
    delays, call_later = [], asyncio.get_running_loop().call_later

    def at_once(delay, callback, *args, **options):
        if callback == site.website.streams._wake:
            delays.append(delay)
            delay = 0
        return call_later(delay, callback, *args, **options)

    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", at_once)
    async with site.events() as event:
        assert await event() == "changed"
        for opponent in server.bo, server.cy:
            await server.enter(server.ann, opponent)
            assert await event() == "changed"
    assert delays[0] == 0 and delays[1] > 3000


async def test_a_render_pauses_for_someone_who_acts_while_its_league_is_read(
    site, server, monkeypatch
):
    await server.create()
    await site.publish()
    services, waited_in = server.bot.services, set()
    read = services.snapshot_for_visitor

    async def read_during_a_press(*args):
        copy_context().run(turns.work_for_person, None)
        return await read(*args)

    monkeypatch.setattr(services, "snapshot_for_visitor", read_during_a_press)
    monkeypatch.setattr(turns, "_busy_moments", lambda _: waited_in.add(current_thread()) or ())
    await site.get()
    assert waited_in - {current_thread()}


async def test_requests_that_wait_through_several_results_share_one_render(site, server, renders):
    await server.create()
    await site.publish()
    website, waiting = site.website, []
    for pair in (server.ann, server.bo), (server.cy, server.di):
        await server.enter(*pair)
        found = await website.directory.find(site.address.split("/")[-2])
        waiting.append(cache.Request(found, *find_route("", {})))
    first, second = await in_time(asyncio.gather(*map(website.cache.render, waiting)))
    assert first is second and len(renders) == 1
    assert len((await site.get()).rows) == 4 and len(renders) == 1


async def test_only_the_end_of_a_site_is_told_without_the_delay(site, server, monkeypatch):
    await server.create()
    await site.publish()
    monkeypatch.setattr(streams, "DELAY_SECONDS", (3600, 3600))
    async with site.events() as event:
        assert await event() == "changed"
        await server.enter(server.ann, server.bo)
        await server.run(server.boss, "league web", access="off")
        assert await event() == "gone"


async def test_a_match_shows_what_it_regrouped(site, server):
    await server.create("circuit")
    for opponent in server.bo, server.cy, server.di:
        await server.enter(server.ann, opponent, score="3-1")
        await server.wait(hours=20)
    await site.publish()
    assert "from regrouping earlier games" in (await site.get("matches/3")).text


async def test_visitors_get_only_their_share(site, server, monkeypatch):
    monkeypatch.setattr(services, "MOST_CACHED", 1)
    monkeypatch.setattr(services, "MOST_CACHED_FOR_VISITORS", 1)
    monkeypatch.setattr(cache, "MOST_BYTES", 8000)
    addresses = []
    for name in "ABC":
        await server.create(name=name)
        addresses.append(await site.publish())
    held, website = server.bot.services, site.website
    for address in addresses[::-1]:
        await site.get(address)
    assert [each for each in (1, 2, 3) if held.cached(each)] == [3]
    assert list(held._visited) == [1] and 0 < website.cache.size <= 8000

    website.renders = RateLimit(per_second=0, burst=1)
    await site.get("?q=a")
    assert (await site.get("?q=b", 429)).headers["Retry-After"]
    await site.get("?q=a")
    website.requests = RateLimit(per_second=0, burst=1)
    await site.get("?q=a", X_Forwarded_For="203.0.113.1")
    await site.get("?q=a", 429, X_Forwarded_For="203.0.113.9, 203.0.113.1")
    await site.get("?q=a", X_Forwarded_For="203.0.113.2")

    website.requests, website.streams.most = RateLimit(100, 100), 3
    async with site.events() as event:
        assert await event() == "changed"
        await site.get("events", 429)
        await site.get("events", 503, X_Forwarded_For="203.0.113.2")


async def test_a_fault_of_the_database_does_not_end_open_pages(site, server, monkeypatch):
    await server.create()
    await site.publish()
    directory = site.website.directory
    with monkeypatch.context() as broken:
        broken.setattr("bot.web.directory._site_of", AsyncMock(side_effect=StoreFault))
        directory.changed(1)
        await site.get(status=503)
    directory.changed(1)
    await site.get()


async def test_slow_and_surplus_connections_are_dropped(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.3)
    listener, port = connections.Listener(None, Clients([ip_network("127.0.0.1")])), free_port()
    listener.room = 1
    await listener.start("127.0.0.1", port)
    try:
        slow, slow_writer = await asyncio.open_connection("127.0.0.1", port)
        slow_writer.write(b"GET / HT")
        surplus, surplus_writer = await asyncio.open_connection("127.0.0.1", port)
        assert await in_time(surplus.read()) == b""
        assert await in_time(slow.read()) == b""
        # With time on its side, only the limit can drop the second.
        monkeypatch.setattr(connections, "PATIENCE_SECONDS", 600)
        kept, kept_writer = await asyncio.open_connection("127.0.0.1", port)
        extra, extra_writer = await asyncio.open_connection("127.0.0.1", port)
        assert await in_time(extra.read()) == b"" and not kept.at_eof()
        for each in slow_writer, surplus_writer, kept_writer, extra_writer:
            each.close()
    finally:
        await listener.stop()


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.1", ["203.0.113.2"], "203.0.113.1"),
        ("::ffff:127.0.0.1", ["made up", "203.0.113.2:51000, 10.0.0.7"], "203.0.113.2"),
        ("127.0.0.1", ["[2001:db8::1]:443"], "20010db800000000"),
        ("2001:db8::2", [], "20010db800000000"),
        ("127.0.0.1", [], "127.0.0.1"),
    ],
)
def test_only_the_hosts_proxies_can_say_who_a_client_is(peer, forwarded, client):
    proxies = Settings(web_proxies="127.0.0.1, 10.0.0.0/8").web_proxy_networks
    assert Clients(proxies).behind(peer, forwarded) == client


def test_the_settings():
    settings = Settings(web_url=" https://example.org/a/b/ ", web_listen="[::1]:81")
    assert (settings.web_url, settings.web_socket) == ("https://example.org/a/b", ("::1", 81))
    assert Settings().web_url is None and Settings().web_socket == ("127.0.0.1", 8080)
    for url in "example.org", "https://example.org/?a", "https://example.org:99999":
        with pytest.raises(ValidationError):
            Settings(web_url=url)
    for wrong in {"web_listen": "localhost"}, {"web_listen": "1:70000"}, {"web_proxies": "nginx"}:
        with pytest.raises(ValidationError):
            Settings(**wrong)


async def test_a_port_in_use_stops_the_start_and_the_doctor_knows_whose_it_is(site, server):
    host, port = Settings(**server.settings).web_socket
    second = Website(server.bot.services, site.url, [], bool)
    with pytest.raises(Refusal, match=f"{port}: another program is using that port"):
        await second.start(host, port)

    async def problems(url, port):
        return " ".join((await in_time(check_site(url, host, port))).problems)

    assert await problems(site.url, port) == await problems(site.url, free_port()) == ""
    assert "Check the reverse proxy" in await problems(f"{site.url}/wrong", port)
    with socket.socket() as taken:
        taken.bind((host, 0))
        assert "another program" in await problems(site.url, taken.getsockname()[1])
