"""A club's memory on the real `blindpour run` and the loopback stand-in: `python -m benchmarks.history`.

A made-up club of a real one's size is imported through `/import`, and then one ten times as large. Times run
from the interaction's being sent to its answer's arrival.
"""

import asyncio
import tempfile
import time
from statistics import median

import numpy as np
import psutil
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from benchmarks.club_sheet import SYLLABLES, club_sheet
from benchmarks.figures import print_figures
from tests.loopback.evening import Evening
from tests.loopback.phone import COMMAND, Phone
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

INSTANT, MOMENT = 0.1, 1.0  # seconds
AUTOCOMPLETE, MANAGE_SERVER = 4, 32
rng = np.random.default_rng(0)


class Manager(Phone):
    async def deliver(self, interaction):
        interaction.event["member"]["permissions"] = str(MANAGE_SERVER)
        await super().deliver(interaction)

    async def upload(self, url, size):
        file = {"id": "1", "filename": "club.csv", "size": size, "url": url, "proxy_url": url}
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


async def live_reveal(discord):
    """Seconds from the host's tap to the ranking with its chart, and the longest wait for a score."""
    evening, waits = await Evening(discord, channel_id=snowflake()).start(10), []
    for taster in range(8):
        phone = await evening.seat(f"Taster {taster}")
        for score in rng.integers(1, 6, 10):
            await phone.tap(str(score))
            waits.append(phone.last.seconds)
    await evening.manage("Reveal")
    tapped = await evening.host.send_tap("Reveal anyway")
    result = await evening.result(charts=3)
    return next(at for at, files in result.history if files) - tapped.sent_at, max(waits)


async def beside_live_tastings(name, discord, long_job):
    running, live = asyncio.create_task(long_job), []
    while not running.done():
        live.append(await live_reveal(discord))
        await asyncio.wait([running], timeout=min(len(live) / 2, 10))
    reveal, score = map(max, zip(*live, strict=True))
    yield f"  {name}, beside live tastings", f"{await running:.1f} s", "", None
    yield "    Slowest reveal and score", f"{reveal:.2f} s, {score:.2f} s", "1 s", max(reveal, score) < MOMENT


async def one_club(times, discord, bot):
    data, server = club_sheet(rng, times), snowflake()
    manager = Manager(discord, "Manager", server, server)

    async def serve(_):
        return web.Response(body=data)

    async with RawTestServer(serve, host="127.0.0.1") as files:
        reading = await manager.seconds_until(
            "Nothing is written", manager.upload(str(files.make_url("/")), len(data))
        )
        yield manager.screen.text.splitlines()[1].partition(".")[0], f"{len(data) / 1e6:.1f} MB", "", None
        yield "  /import, to its preview", f"{reading:.2f} s", "", None
        writing = manager.seconds_until("Imported", manager.send_tap("Import"))
        async for figure in beside_live_tastings("Import", discord, writing):
            yield figure
    fitting = manager.seconds_until("🏆", manager.send_command("leaderboard"))
    async for figure in beside_live_tastings("First /leaderboard", discord, fitting):
        yield figure

    board = manager.screen
    quick = {
        "/history": lambda: manager.send_command("history"),
        "/history, searching": lambda: manager.send_command("history", search=str(rng.choice(SYLLABLES))),
        "Autocomplete": lambda: manager.send_typing(str(rng.choice(SYLLABLES))[0]),
        "One drink": lambda: manager.send_command(
            "history", search=f"drink#{first_drink + rng.integers(99)}"
        ),
        "Its next page": lambda: manager.send_tap("Lower", board),
    }
    ((first_drink,),) = bot.query("SELECT min(id) FROM items WHERE server_id = ?", server)
    for name, send in quick.items():
        seconds = median([(await (await send()).wait()).seconds for _ in range(15)])
        yield f"  {name}", f"{seconds * 1000:.0f} ms", "100 ms", seconds < INSTANT
    boards = [await manager.seconds_until("🏆", manager.send_command("leaderboard")) for _ in range(15)]
    yield "  Cached /leaderboard", f"{median(boards) * 1000:.0f} ms", "100 ms", median(boards) < INSTANT
    for format in ("csv", "workbook"):
        export = manager.seconds_until("📄", manager.send_command("export", format=format))
        async for figure in beside_live_tastings(f"/export, {format}", discord, export):
            yield figure
    yield "  The bot's memory now", f"{psutil.Process(bot.pid).memory_info().rss / 1e6:.0f} MB", "", None


async def measure():
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            _, *alone = [await live_reveal(discord) for _ in range(6)]
            reveal, score = map(max, zip(*alone, strict=True))
            yield "Slowest reveal and score, alone", f"{reveal:.2f} s, {score:.2f} s", "", None
            for times in (1, 10):
                async for figure in one_club(times, discord, bot):
                    yield figure


if __name__ == "__main__":
    asyncio.run(print_figures("History", measure()))
