"""The little that the bot keeps of each server's roles and channels, kept current by the gateway."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from blindpour.bot.access.permissions import RELEVANT, Overwrite, Overwrites, Server

Payload = dict[str, Any]

_ROLE = 0  # an overwrite's type
_VOICE = (discord.ChannelType.voice.value, discord.ChannelType.stage_voice.value)
_OBFUSCATED = 1 << 17  # a channel that the bot cannot view, whose overwrites Discord makes up


class Directory:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.servers: dict[int, Server] = {}
        listeners = {
            "GUILD_CREATE": self._add_server,
            "GUILD_UPDATE": self._update_server,
            "GUILD_DELETE": self._remove_server,
            "GUILD_ROLE_CREATE": self._update_role,
            "GUILD_ROLE_UPDATE": self._update_role,
            "GUILD_ROLE_DELETE": self._remove_role,
            "CHANNEL_CREATE": self._update_channel,
            "CHANNEL_UPDATE": self._update_channel,
            "CHANNEL_DELETE": self._remove_channel,
        }
        parsers = client._connection.parsers
        for event, listener in listeners.items():
            parsers[event] = partial(_call_both, listener, parsers[event])

    def _add_server(self, data: Payload) -> None:
        if data.get("unavailable"):
            return self._remove_server(data)
        server = Server(int(data["id"]), 0, {}, {})
        for channel in data.get("channels", []):
            self._keep_channel(server, channel)
        self.servers[server.id] = server
        self._update_server(data)

    def _update_server(self, data: Payload) -> None:
        if server := self.servers.get(int(data["id"])):
            server.owner_id = int(data.get("owner_id", 0))
            for role in data.get("roles", []):
                _keep_role(server, role)

    def _remove_server(self, data: Payload) -> None:
        self.servers.pop(int(data["id"]), None)

    def _server_of(self, data: Payload) -> Server | None:
        return self.servers.get(int(data.get("guild_id") or 0))

    def _update_role(self, data: Payload) -> None:
        if server := self._server_of(data):
            _keep_role(server, data["role"])

    def _remove_role(self, data: Payload) -> None:
        if server := self._server_of(data):
            server.roles.pop(int(data["role_id"]), None)

    def _update_channel(self, data: Payload) -> None:
        if server := self._server_of(data):
            self._keep_channel(server, data)

    def _remove_channel(self, data: Payload) -> None:
        if server := self._server_of(data):
            server.channels.pop(int(data["id"]), None)
            server.voice_channels.discard(int(data["id"]))

    def _keep_channel(self, server: Server, channel: Payload) -> None:
        server.channels[int(channel["id"])] = self._overwrites(channel)
        if channel.get("type") in _VOICE:
            server.voice_channels.add(int(channel["id"]))

    def _overwrites(self, channel: Payload) -> Overwrites | None:
        """The channel's overwrites that bear on who can view it, other than the bot's own."""
        if (channel.get("flags") or 0) & _OBFUSCATED:
            return None
        kept = []
        for one in channel.get("permission_overwrites", []):
            allow, deny = int(one["allow"]) & RELEVANT, int(one["deny"]) & RELEVANT
            if (allow or deny) and int(one["id"]) != self._client._connection.self_id:
                kept.append(Overwrite(int(one["id"]), one["type"] == _ROLE, allow, deny))
        return tuple(kept)


def _keep_role(server: Server, role: Payload) -> None:
    if "bot_id" not in (role.get("tags") or {}):  # no person can have a bot's own role
        server.roles[int(role["id"])] = int(role.get("permissions", 0)) & RELEVANT


def _call_both(listener: Callable[[Payload], None], parse: Callable[[Payload], None], data: Payload) -> None:
    listener(data)
    parse(data)
