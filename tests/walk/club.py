"""The server that is walked through: its members, its channels, and what each of them shows."""

import discord

from blindpour.bot.demo.simulator import Seen


class Club:
    """Four members share a public and a private channel. A fifth has only the public one."""

    def __init__(self, sim):
        self.sim = sim
        server = sim.server
        self.role = server.create_role("Regulars")
        self.manager = sim.join("Mia", manager=True, roles=[self.role]).actor
        regulars = [
            self.manager,
            *(sim.join(name, roles=[self.role]).actor for name in ("Ann", "Ben", "Cleo")),
        ]
        self.host = regulars[1]
        self.outsider = sim.join("Otto").actor
        self.members = [*regulars, self.outsider]
        allowed = discord.PermissionOverwrite(view_channel=True)
        overwrites = {
            server.default_role: discord.PermissionOverwrite(view_channel=False),
            self.role: allowed,
            sim.bot.user: allowed,
        }
        self.public = sim.channel
        self.private = server.create_text_channel("cellar", overwrites=overwrites)
        self.channels = {channel.id: channel for channel in (self.public, self.private)}
        self.readers = {self.public.id: self.members, self.private.id: regulars}
        self.messages = {}  # by id, oldest first
        self._stored = {}
        self._drawn = {}

    def add_channel(self, name):
        channel = self.sim.server.create_text_channel(name)
        self.channels[channel.id], self.readers[channel.id] = channel, self.members
        return channel

    def look(self):
        """Returns the messages that are new or changed since the last look."""
        backend, changed = self.sim.env.backend, []
        self._stored = {}
        for channel_id in self.channels:
            self._stored |= backend.messages.get(channel_id, {})
        for gone in self.messages.keys() - self._stored.keys():
            del self.messages[gone]
        for message in self._stored.values():
            if self._drawn.get(message.id) != (message.content, message.components):
                self.messages[message.id] = seen = Seen(self.sim.env, message)
                self._drawn[message.id] = message.content, seen.handle.components
                changed.append(seen)
        return changed

    def stored(self, seen):
        return self._stored.get(seen.id)

    def viewers(self, seen):
        message = self.stored(seen)
        return [member for member in self.readers[message.channel_id] if message.visible_to(member.id)]

    def posts(self, channel):
        return [
            seen
            for seen in self.messages.values()
            if not seen.private and seen.handle.channel_id == channel.id
        ]
