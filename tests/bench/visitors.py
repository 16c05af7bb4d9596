"""The site's load, and the bare server that it is compared with. Each is a process of its own.

python -m tests.bench.visitors crowd ADDRESS
python -m tests.bench.visitors bare PORT FILE
"""

import asyncio
import itertools
import random
import re
import resource
import sys
import time
from collections import Counter, deque
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

OPEN_PAGES, REQUESTS_PER_SECOND = 500, 200
# Half are on the front page. Each result has all of these rendered again.
PAGES = *[""] * 5, "?page=2", "results", "tv", "players/1", "table.json"

_addresses = (f"10.0.{n // 250}.{n % 250 + 1}" for n in itertools.cycle(range(2000)))


class Client:
    """A connection from the host's proxy. aiohttp's client is slower than the server it times."""

    def __init__(self, address):
        self.url, self.reader, self.writer = urlsplit(address), None, None

    async def send(self, path, visitor, headers=""):
        if self.reader is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.url.port)
        self.writer.write(
            f"GET {self.url.path}{path} HTTP/1.1\r\nHost: {self.url.netloc}\r\n"
            f"Accept-Encoding: gzip\r\nX-Forwarded-For: {visitor}\r\n{headers}\r\n".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        assert head[9:12] in ("200", "304"), (path, head)
        return head

    async def get(self, path="", visitor=None, etag=None):
        """The body as it was sent, and its ETag."""
        condition = f"If-None-Match: {etag}\r\n" if etag else ""
        head = await self.send(path, visitor or next(_addresses), condition)
        length, tag = re.search(r"Content-Length: (\d+)", head), re.search(r"ETag: (\S+)", head)
        return await self.reader.readexactly(int(length[1]) if length else 0), tag and tag[1]

    def close(self):
        self.writer.close()


async def rate(address, seconds):
    """Answers a second, over 16 connections that ask as fast as they can."""

    async def ask():
        client, count = Client(address), 0
        while time.perf_counter() < ends:
            await client.get()
            count += 1
        client.close()
        return count

    ends = time.perf_counter() + seconds
    return sum(await asyncio.gather(*(ask() for _ in range(16)))) / seconds


class Crowd:
    def __init__(self, address):
        self.address, self.answers, self.idle = address, Counter(), deque()

    async def run(self):
        """Says when the pages are open. At the end of its input, prints the rates of answers."""
        async with asyncio.TaskGroup() as tasks:
            lasting = []
            for path in itertools.islice(itertools.cycle(PAGES), OPEN_PAGES):
                stream, visitor, is_stale = Client(self.address), next(_addresses), asyncio.Event()
                await stream.send("events", visitor)
                lasting.append(tasks.create_task(self._listen(stream, is_stale)))
                lasting.append(tasks.create_task(self._refresh(path, visitor, is_stale)))
            lasting.append(tasks.create_task(self._arrive(tasks)))
            await asyncio.sleep(1)
            print("Ready", flush=True)
            self.answers.clear()
            began = time.perf_counter()
            await asyncio.to_thread(sys.stdin.read)
            took = time.perf_counter() - began
            print(self.answers["visits"] / took, self.answers["refreshes"] / took)
            for task in lasting:
                task.cancel()

    async def _listen(self, stream, is_stale):
        async for line in stream.reader:
            if line.startswith(b"data: changed"):
                is_stale.set()
        raise ConnectionError("An open page lost its stream.")

    async def _refresh(self, path, visitor, is_stale):
        """As live.js: one request at a time, and another if an event came meanwhile."""
        client, etag = Client(self.address), None
        while await is_stale.wait():
            is_stale.clear()
            _, etag = await client.get(path, visitor, etag)
            self.answers["refreshes"] += 1

    async def _arrive(self, tasks):
        """On time, however slowly the earlier ones are answered."""
        dice, began = random.Random(1), time.perf_counter()
        for number in itertools.count():
            await asyncio.sleep(began + number / REQUESTS_PER_SECOND - time.perf_counter())
            tasks.create_task(self._visit(dice.choice(PAGES)))

    async def _visit(self, path):
        client = self.idle.popleft() if self.idle else Client(self.address)
        await client.get(path)
        self.answers["visits"] += 1
        self.idle.append(client)


async def serve_bare(port, body):
    async def answer(_):
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Encoding": "gzip"}
        return web.Response(body=body, headers=headers)

    server = web.Server(answer, access_log=None)
    async with await asyncio.get_running_loop().create_server(server, "127.0.0.1", port):
        print("Ready", flush=True)
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8000), most_files))
    match sys.argv[1:]:
        case "crowd", address:
            asyncio.run(Crowd(address).run())
        case "bare", port, file:
            asyncio.run(serve_bare(int(port), Path(file).read_bytes()))
