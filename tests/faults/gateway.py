"""The stand-in's gateway: one session, which can be dropped and resumed."""

import asyncio
import json

from aiohttp import web
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, backend):
        self.backend = backend
        self.url = None
        self.sessions = self.resumes = 0
        self.logins_left, self.seconds_to_reset = 1000, 24 * 3600
        self.absent_from = set()  # the ids of servers that have removed the bot
        self.is_open = asyncio.Event()  # while it is clear, a connection gets no answer
        self.is_open.set()
        self._events = None  # of the session, if there is one
        self._socket = self._outgoing = None
        backend.subscribers.append(self.emit)

    @property
    def is_connected(self):
        return self._socket is not None and not self._socket.closed

    @property
    def details(self):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": self.seconds_to_reset * 1000,
            "max_concurrency": 1,
        }
        return {"url": self.url, "shards": 1, "session_start_limit": limit}

    def emit(self, name, payload):
        if self._events is None or int(payload.get("guild_id") or 0) in self.absent_from:
            return
        event = json.dumps({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": payload})
        self._events.append(event)
        if self._outgoing:
            self._outgoing.put_nowait(event)

    async def drop(self, *, can_resume, code=4000):
        """The bot stays away until `is_open` is set."""
        self.is_open.clear()
        self._outgoing = None
        if not can_resume:
            self._events = None
        await self._socket.close(code=code)

    async def connect(self, request):
        await self.is_open.wait()
        socket, outgoing = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        sender = asyncio.create_task(_send_all(socket, outgoing))
        outgoing.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    self._hear(frame.json(), socket, outgoing)
        finally:
            sender.cancel()
        return socket

    def _hear(self, message, socket, outgoing):
        if message["op"] == HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif message["op"] == IDENTIFY:
            self._socket, self._outgoing, self._events = socket, outgoing, []
            self._begin_session()
        elif message["op"] == RESUME and self._events is None:
            outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
        elif message["op"] == RESUME:
            self._socket, self._outgoing = socket, outgoing
            for event in self._events[message["d"]["seq"] :]:
                outgoing.put_nowait(event)
            self.resumes += 1
            self.emit("RESUMED", {})

    def _begin_session(self):
        self.sessions += 1
        self.logins_left -= 1
        guilds = [each for each in self.backend.guilds.values() if each.id not in self.absent_from]
        ready = {
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": str(self.sessions),
            "resume_gateway_url": self.url,
            "shard": [0, 1],
        }
        self.emit("READY", ready)
        for guild in guilds:
            payload = serializers.guild_create_payload(self.backend, guild)
            self.emit("GUILD_CREATE", {**payload, "unavailable": False})


async def _send_all(socket, outgoing):
    try:
        while True:
            await socket.send_str(await outgoing.get())
    except ConnectionError:
        pass  # the bot was killed
