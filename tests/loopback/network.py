"""The network between a laptop and the stand-in, which can go away."""

import asyncio
from contextlib import suppress


class Network:
    """Takes the stand-in's place for a bot that starts after it."""

    def __init__(self, discord):
        self._discord, self._target = discord, discord.port
        self._links, self._dead = set(), set()

    async def __aenter__(self):
        self._discord.port = 0
        await self.join()
        return self

    async def __aexit__(self, *_):
        self.leave()

    async def join(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", self._discord.port)
        self._discord.port = self._server.sockets[0].getsockname()[1]

    def leave(self):
        """Break every connection, and refuse new ones."""
        self._server.close()
        for link in self._links:
            link.transport.abort()

    def forget(self):
        """Swallow all that is sent over the present connections, as a router does that has forgotten them."""
        self._dead |= self._links

    async def _relay(self, from_bot, to_bot):
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", self._target)
        self._links |= {to_bot, to_discord}
        await asyncio.gather(self._carry(from_bot, to_discord), self._carry(from_discord, to_bot))

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._dead:
                    writer.write(data)
        if writer not in self._dead:
            writer.close()
