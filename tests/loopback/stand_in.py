"""A stand-in for Discord on 127.0.0.1, for what the simulator cannot do: crashes, races, retries and load."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from aiohttp import web
from msgspec import json

from tests.loopback.gateway import Gateway
from tests.loopback.rest import ROUTES, Failure
from tests.loopback.world import CHANNEL, EPHEMERAL, TOKEN

# discord.py wants exactly this content type, and believes a 429 only if it came through a proxy.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 stand-in"}


@dataclass
class Call:
    route: str  # the name of its function in `rest`
    ids: dict[str, str]  # from its path and its query
    payload: dict | list | None
    files: dict[str, bytes]


async def _nothing(call):
    pass


class Discord:
    def __init__(self, check_request=None):
        """`check_request(method, path, payload)` raises AssertionError for what Discord would refuse."""
        self.gateway = Gateway()
        self.logins_left = 1000
        self.messages = {}
        self.interactions = {}  # by token
        self.calls = Counter()  # by route
        self.deleted_channels, self.forbidden_channels, self.archived_threads = set(), set(), set()
        self.before = self.after = _nothing  # awaited around each call's effect; may raise a Failure
        self._failures = {}
        self._check_request = check_request
        self._invalid = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for route, (method, path) in ROUTES.items():
            app.router.add_route(method, f"/api{path}", partial(self._serve, route))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self._invalid, self._invalid[0]

    def add(self, message):
        self.messages[message.id] = message
        return message

    def public(self, containing="", channel_id=CHANNEL):
        """What everyone in a channel sees, oldest first."""
        here = [message for message in self.messages.values() if message.channel_id == channel_id]
        return [message for message in here if not message.flags & EPHEMERAL and containing in message.text]

    def fail(self, route, status, code=0, times=1):
        """Refuse the next calls of a route, such as "send"."""
        self._failures[route] = [Failure(status, code)] * times

    async def _serve(self, route, request):
        try:
            call = Call(route.__name__, {**request.query, **request.match_info}, *await _read(request))
        except ConnectionError:
            return web.Response(status=400)  # the bot was killed while it sent this
        self.calls[call.route] += 1
        try:
            self._check(request, call)
            await self.before(call)
            if self._failures.get(call.route):
                raise self._failures[call.route].pop()
            outcome = route(self, call)
            await self.after(call)
        except Failure as failure:
            body = {"code": failure.code, "message": "The stand-in refused.", "retry_after": 0.05}
            return web.Response(status=failure.status, body=json.encode(body), headers=HEADERS)
        if call.route == "answer" and "with_response" not in request.query:
            return web.Response(status=204)
        return web.Response(body=json.encode(outcome), headers=HEADERS)

    def _check(self, request, call):
        if "token" not in call.ids and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Failure(401)
        if self._check_request and call.payload is not None:
            try:
                self._check_request(request.method, request.path.removeprefix("/api"), call.payload)
            except Exception as error:
                self._invalid.append(error)


async def _read(request):
    if request.content_type == "multipart/form-data":
        parts = dict(await request.post())
        payload = json.decode(parts.pop("payload_json"))
        files = {}
        for part in parts.values():
            with part.file:
                files[part.filename] = part.file.read()
        return payload, files
    body = await request.read()
    return json.decode(body) if body else None, {}
