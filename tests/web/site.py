"""The bot with its web site on loopback, and a visitor to it."""

import asyncio
import html
import json
import re
import socket
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

from tests.server import running
from tests.web import openapi

PATIENCE_SECONDS = 20


class Page(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def html(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        """What a reader sees."""
        return _words(self.html.partition("<body>")[2])

    @property
    def rows(self):
        """The words of each row of its tables, without the headings."""
        bodies = "".join(re.findall(r"(?s)<tbody.*?</tbody>", self.html))
        return [_words(row) for row in re.findall(r"(?s)<tr.*?</tr>", bodies)]


class Site:
    """`server` is the Discord side. `address` is that of the league that was last published."""

    def __init__(self, server, session):
        self.server, self.session = server, session
        self.url, self.address = server.settings["web_url"], None

    @property
    def website(self):
        return self.server.bot.website

    async def publish(self, access="public", server=None, **options):
        server = server or self.server
        answer = await server.run(server.boss, "league web", access=access, **options)
        self.address = re.search(r"http\S+", answer.content)[0]
        return self.address

    async def get(self, path="", status=200, method="GET", **headers):
        """`path` is under the league's address, or a whole one. A `status` of None takes any."""

        async def fetch():
            url = path if path.startswith("http") else self.address + path
            sent = {name.replace("_", "-"): value for name, value in headers.items()}
            async with self.session.request(
                method, url, headers=sent, allow_redirects=False
            ) as reply:
                return Page(reply.status, reply.headers, await reply.read())

        page = await in_time(fetch())
        assert status in (None, page.status), (page.status, page.text or page.body)
        if method == "GET" and page.headers.get("Content-Type") == "application/json":
            openapi.check(path, page.status, page.json)
        return page

    @asynccontextmanager
    async def events(self):
        """Gives a function that waits for the next event, or for the stream's end: None."""

        async def next_event():
            async for line in reply.content:
                if line.startswith(b"data: "):
                    return line[6:].decode().strip()
            return None

        reply = await in_time(self.session.get(f"{self.address}events"))
        try:
            assert reply.status == 200
            yield lambda: in_time(next_event())
        finally:
            reply.close()


def in_time(awaitable):
    """Fails a test that would otherwise hang."""
    return asyncio.wait_for(awaitable, PATIENCE_SECONDS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@asynccontextmanager
async def serving(database):
    """The public address has a path, so that every test shows that links keep it."""
    listen = f"127.0.0.1:{free_port()}"
    async with (
        running(database, web_url=f"http://{listen}/leagues", web_listen=listen) as server,
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as session,
    ):
        yield Site(server, session)


def _words(markup):
    inline = re.sub(r"</?(a|bdi)\b[^>]*>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", inline)).split())
