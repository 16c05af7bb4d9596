"""Discord on loopback: SimCord's backend behind real HTTP, with nonces and faults on demand."""

import io
import json
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from fnmatch import fnmatch

import discord
import simcord
from aiohttp import web
from simcord.backend import cdn
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.faults.gateway import Gateway

TOKEN = "made-up.token.for-the-stand-in"
NONCE_SECONDS = 180  # Discord says "a few minutes"
LOST = "lost"


class World(simcord.Env):
    """SimCord's servers and people, with no bot in this process to wait for."""

    def __init__(self):
        super().__init__(discord.Client(intents=discord.Intents(guilds=True)))
        self._message_states.add(self.bot._connection)

    async def _settle_internal(self, **_):
        pass


@dataclass
class Fault:
    request: str  # a pattern, such as "POST /channels/*/messages"
    answer: int | str  # a status, or LOST for a connection that closes
    times: int = 1
    after_effect: bool = False
    retry_after: float = 0.05
    then: object = None  # awaited before the answer


class StandIn:
    def __init__(self):
        self.world = World()
        self.backend = self.world.backend
        self.gateway = Gateway(self.backend)
        self.port = None
        self.faults = []
        self.nonces = {}
        self.repeats_stopped = 0
        self.refusals = 0  # answers of 401 and 403, for which Discord bans an address

    def fail(self, *args, **options):
        self.faults.append(fault := Fault(*args, **options))
        return fault

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_get("/gateway", self.gateway.connect)
        app.router.add_get("/attachments/{rest:.*}", self._download)
        app.router.add_route("*", "/api/v10{path:.*}", self._answer)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        elsewhere, cdn.CDN_BASE = cdn.CDN_BASE, f"http://127.0.0.1:{self.port}"
        try:
            yield self
        finally:
            cdn.CDN_BASE = elsewhere
            await runner.cleanup()

    async def _download(self, request):
        return web.Response(body=self.backend.cdn.get(cdn.CDN_BASE + request.path))

    async def _answer(self, request):
        path = request.match_info["path"]
        try:
            body, files = await _read(request)
        except ConnectionError:  # killed halfway through a request, which then has no effect
            return web.Response(status=400)
        line = f"{request.method} {path}"
        fault = next((f for f in self.faults if f.times and fnmatch(line, f.request)), None)
        if fault is None:
            return self._carry_out(request, path, body, files)
        fault.times -= 1
        if fault.after_effect:
            self._carry_out(request, path, body, files)
        if fault.then:
            await fault.then()
        if fault.answer == LOST:
            if request.transport:
                request.transport.close()
            return web.Response()
        return _json({"message": "A fault", "retry_after": fault.retry_after}, fault.answer)

    def _carry_out(self, request, path, body, files):
        is_interaction = path.startswith(("/interactions/", "/webhooks/"))
        if not is_interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
            self.refusals += 1
            return _json({"message": "401: Unauthorized"}, 401)
        if path == "/gateway/bot":
            return _json(self.gateway.details)
        nonce = body.get("nonce") if isinstance(body, dict) and body.get("enforce_nonce") else None
        if nonce and len(nonce) > 25:
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        sent_at, first = self.nonces.get(nonce, (None, None))
        if first and time.monotonic() - sent_at < NONCE_SECONDS:
            self.repeats_stopped += 1
            # As it first was, with no later edit or reaction: the least that Discord promises.
            return _json(first)
        try:
            answer = router.dispatch(
                self.backend, request.method, path, json=body, params={**request.query}, files=files
            )
        except BackendError as error:
            assert error.status != 501, error
            self.refusals += error.status == 403
            return _json(error.to_json(), error.status)
        if nonce:
            self.nonces[nonce] = time.monotonic(), json.loads(json.dumps(answer))
        return web.Response(status=204) if answer is None else _json(answer)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    form = await request.post()
    uploads = [each for each in form.values() if isinstance(each, web.FileField)]
    files = [discord.File(io.BytesIO(each.file.read()), each.filename) for each in uploads]
    return json.loads(form["payload_json"]), files


def _json(payload, status=200):
    # discord.py wants exactly this type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(payload).encode(), status=status, headers=headers)
