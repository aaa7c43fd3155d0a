"""What the benchmarks of a club's history do on the loopback stand-in: manage a server, and hold tastings."""

import asyncio
import time
from contextlib import asynccontextmanager

import numpy as np
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.loopback.evening import RESULT, Evening
from tests.loopback.phone import COMMAND, Phone
from tests.loopback.world import snowflake, until

AUTOCOMPLETE, MANAGE_SERVER = 4, 32
rng = np.random.default_rng(0)


class Manager(Phone):
    """Of a server with one channel."""

    def __init__(self, discord, server_id):
        super().__init__(discord, "Manager", server_id, server_id)

    async def deliver(self, interaction):
        interaction.event["member"]["permissions"] = str(MANAGE_SERVER)
        await self.discord.gateway.invite(self.server_id)
        await super().deliver(interaction)

    async def upload(self, file):
        option = {"name": "file", "type": 11, "value": "1"}
        data = {"id": "1", "type": 1, "name": "import", "options": [option]}
        return await self._send(COMMAND, data | {"resolved": {"attachments": {"1": file}}})

    async def send_typing(self, typed):
        option = {"name": "search", "type": 3, "value": typed, "focused": True}
        return await self._send(AUTOCOMPLETE, {"id": "1", "type": 1, "name": "history", "options": [option]})

    async def seconds_until(self, words, sending):
        interaction = await sending
        await self.see(interaction)
        async with asyncio.timeout(900):
            while words not in self.screen.text:  # noqa: ASYNC110 (the stand-in has no event for an edit)
                await asyncio.sleep(0.005)
        return time.perf_counter() - interaction.sent_at


@asynccontextmanager
async def attachment(data, filename="club.csv"):
    """Serve a file as Discord would, for `Manager.upload`."""

    async def serve(_):
        return web.Response(body=data)

    async with RawTestServer(serve, host="127.0.0.1") as files:
        url = str(files.make_url("/"))
        yield {"id": "1", "filename": filename, "size": len(data), "url": url, "proxy_url": url}


async def preview(manager, data, words="Nothing is written"):
    async with attachment(data) as file:
        return await manager.seconds_until(words, manager.upload(file))


async def bring_in(manager, data, filename):
    async with attachment(data, filename) as file:
        await manager.seconds_until("Nothing is written", manager.upload(file))
        await manager.seconds_until("Imported", manager.send_tap("Import"))


async def live_reveal(discord, server_id=None):
    """Seconds from the host's command to the ranking with its chart, and the longest wait for a score."""
    server_id = server_id or snowflake()
    evening, waits = await Evening(discord, server_id, server_id).start(10), []
    await evening.name_samples(f"Beer {letter}" for letter in "ABCDEFGHIJ")
    for taster in range(8):
        phone = await evening.seat(f"Taster {taster}")
        for score in rng.integers(1, 6, 10):
            await phone.tap(str(score))
            waits.append(phone.last.seconds)
    earlier = len(evening.public(RESULT))
    tapped = await evening.host.send_command("reveal")
    await until(lambda: len(evening.public(RESULT)) > earlier)
    result = await evening.result(charts=1)
    return next(at for at, files in result.history if files) - tapped.sent_at, max(waits)
