"""The listening socket, with a limit on connections and a deadline for each."""

import asyncio
import errno
import logging
import os
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from bot.web.limits import Clients

MOST_CONNECTIONS = 4000
# For a client to send a request, or to read an answer and send the next.
PATIENCE_SECONDS = 30.0

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]

# aiohttp logs a traceback for each malformed request, with which anyone could fill the disk.
_unlogged = logging.Logger("unlogged", logging.CRITICAL)


class Connection(web.RequestHandler):
    """aiohttp's connection, which by itself would wait for a slow client for ever."""

    def __init__(self, listener: "Listener") -> None:
        super().__init__(
            listener.server,
            loop=asyncio.get_running_loop(),
            logger=_unlogged,
            access_log=_unlogged,
            lingering_time=0,
            auto_decompress=False,
        )
        self._listener = listener
        self._socket: asyncio.Transport | None = None
        self.peer = ""
        self.deadline = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = self.transport  # aiohttp forgets it while unsent bytes still hold it open
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        self.allow()
        self._listener.admit(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        self._listener.release(self)
        super().connection_lost(exc)

    def allow(self, extra_seconds: float = 0) -> None:
        self.deadline = time.monotonic() + PATIENCE_SECONDS + extra_seconds

    def abort(self) -> None:
        if self._socket:
            self._socket.abort()


class Listener:
    def __init__(self, handler: Handler, clients: Clients) -> None:
        self.server = web.Server(handler, handler_cancellation=True)
        self.room = _room_for_connections()
        self._clients = clients
        self._open: dict[Connection, str | None] = {}  # with its client, unless that is a proxy
        self._by_client: Counter[str | None] = Counter()

    async def start(self, host: str, port: int) -> None:
        loop = asyncio.get_running_loop()
        self._socket = await loop.create_server(lambda: Connection(self), host, port)
        self._sweeper = asyncio.create_task(self._drop_slow_clients())

    async def stop(self) -> None:
        self._socket.close()
        self._sweeper.cancel()
        for connection in list(self._open):
            connection.abort()
        await asyncio.gather(self._sweeper, return_exceptions=True)

    def admit(self, connection: Connection) -> None:
        client = self._open[connection] = self._clients.direct(connection.peer)
        self._by_client[client] += 1
        if len(self._open) > self.room or (client and self._by_client[client] > self.room // 4):
            connection.abort()

    def release(self, connection: Connection) -> None:
        if connection in self._open:
            client = self._open.pop(connection)
            self._by_client[client] -= 1
            if not self._by_client[client]:
                del self._by_client[client]

    async def _drop_slow_clients(self) -> None:
        while True:
            await asyncio.sleep(PATIENCE_SECONDS / 6)
            now = time.monotonic()
            for connection in [each for each in self._open if each.deadline < now]:
                connection.abort()


def why_cannot_listen(error: OSError, host: str, port: int) -> str:
    number = error.errno or 0  # negative for a name that can't be looked up
    cause = os.strerror(number) if number > 0 else error.strerror or str(error)
    if number == errno.EADDRINUSE:
        cause = "another program is using that port"
    return (
        f"The web site can't listen on {host}:{port}: {cause.lower()}. "
        "Set LEAGUEBOT_WEB_LISTEN to another address or port."
    )


def _room_for_connections() -> int:
    """Half of the process's file descriptors stay free for the database and Discord."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:  # no limit is negative
        with suppress(ValueError, OSError):
            raised = wanted if hard < 0 else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
    return MOST_CONNECTIONS if soft < 0 else min(MOST_CONNECTIONS, soft // 2)
