"""The stand-in's gateway: one shard, which replays what a resumed session has missed."""

from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from tests.loopback.world import APPLICATION, BOT_USER, MEMBERS_MAY, SERVER

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


def server_payload(server_id):
    """A club's server of an ordinary size, since whatever the bot keeps of it costs memory."""
    roles = [{"id": str(server_id + n), "name": f"role {n}", "colors": {}} for n in range(10)]
    roles[0]["permissions"] = str(MEMBERS_MAY)  # @everyone, which has the server's id
    channels = [
        {"id": str(server_id + n), "type": 0, "name": f"channel-{n}", "position": n} for n in range(20)
    ]
    emojis = [{"id": str(server_id + 200 + n), "name": f"emoji{n}"} for n in range(20)]
    contents = {"roles": roles, "channels": channels, "emojis": emojis}
    return {
        "id": str(server_id),
        "name": "Club",
        "members": [{"user": BOT_USER, "roles": [], "flags": 0}],
    } | contents


class Gateway:
    def __init__(self):
        self.servers = [SERVER]  # those that the bot is in when it next logs in
        self.unavailable = set()  # those of them that have an outage
        self.logins = 0
        self._socket = None
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    @property
    def connected(self):
        return self._socket is not None and not self._socket.closed

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                packet = frame.json()
                if packet["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK, "d": None})
                elif packet["op"] == IDENTIFY:
                    await self._log_in(socket, f"ws://{request.host}/gateway")
                elif packet["op"] == RESUME:
                    await self._resume(socket, packet["d"]["seq"])
        return socket

    async def _log_in(self, socket, url):
        self._socket = socket
        self._recent.clear()
        ready = {
            "user": BOT_USER,
            "application": {"id": str(APPLICATION), "flags": 0},
            "guilds": [{"id": str(server), "unavailable": True} for server in self.servers],
            "session_id": "session",
            "resume_gateway_url": url,
            "shard": [0, 1],
        }
        await self.dispatch("READY", ready)
        for server in self.servers:
            if server not in self.unavailable:
                await self.dispatch("GUILD_CREATE", server_payload(server) | {"unavailable": False})
        self.logins += 1

    async def _resume(self, socket, seen):
        for sequence, line in list(self._recent):
            if sequence > seen:
                await socket.send_str(line)
        self._socket = socket
        await self.dispatch("RESUMED", {})

    async def dispatch(self, event, data):
        self._sequence += 1
        line = json.encode({"op": DISPATCH, "t": event, "s": self._sequence, "d": data}).decode()
        self._recent.append((self._sequence, line))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(line)

    async def invite(self, server_id):
        """Put the bot in this server, unless it is there. It shows no history in one that it is not in."""
        if server_id not in self.servers:
            self.servers.append(server_id)
            await self.dispatch("GUILD_CREATE", server_payload(server_id))

    async def drop(self, code=4000):
        socket, self._socket = self._socket, None
        if socket is not None:
            # Only the frame: hanging up before the bot has answered it would hide the code on Windows.
            await socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)
