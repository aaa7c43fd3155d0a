"""From the host's tap until the ranking and its chart have been sent: `python -m benchmarks.reveal`.

The real `blindpour run` talks to the loopback stand-in, so the figures leave out Discord's own delay.
"""

import asyncio
import tempfile
from statistics import median

import numpy as np
import psutil

from benchmarks import stock
from benchmarks.figures import print_figures
from tests.loopback.evening import Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

TARGET, REPEATS, FIRST_EVENING_SECONDS = 75, 11, 30
rng = np.random.default_rng(0)


class Table(Evening):
    """New scores under new names each time, so that no cache of text or figures helps."""

    def __init__(self, discord):
        super().__init__(discord, snowflake(), snowflake())
        self.quality = rng.normal(3.2, 0.6, stock.SAMPLES)

    async def fill(self, tasters=stock.TASTERS, seconds=0):
        await self.start(stock.SAMPLES)
        await self.name_samples([f"Brauerei Helles {rng.integers(10**6)}" for _ in self.quality])
        await asyncio.gather(*(self.taste(seconds) for _ in range(tasters)))
        return self

    async def taste(self, seconds=0):
        """One more taster scores every glass. Returns the longest that a tap waited."""
        phone, waits = await self.seat(f"Taster {rng.integers(10**6)}"), []
        for score in np.clip(np.round(2 * rng.normal(self.quality + rng.normal(0, 0.4), 0.6)) / 2, 1, 5):
            await asyncio.sleep(seconds / stock.SAMPLES)
            await phone.tap(f"{score:g}")
            waits.append(phone.last.seconds)
        return max(waits)

    async def reveal(self):
        await self.manage("Reveal")
        result = await self.result(charts=3)
        assert "Ranked by adjusted score" in result.text, "The model did not run."
        return min(sent for sent, files in result.history if "ranking.png" in files) - self.host.last.sent_at


async def usual(discord):
    return await (await Table(discord).fill()).reveal()


async def after_a_latecomer(discord, tasters, pause):
    table = await Table(discord).fill(tasters - 1)
    await asyncio.sleep(pause)
    await table.taste()
    return await table.reveal()


async def beside_the_worker(discord, bot):
    tables, other = [await Table(discord).fill() for _ in range(10)], await Table(discord).fill()
    *seconds, wait = await asyncio.gather(*(table.reveal() for table in tables), other.taste(0.5))
    yield "Ten servers at once, the last", f"{max(seconds):.2f} s", "all get theirs", len(seconds) == 10
    yield "  Slowest score meanwhile", f"{wait * 1000:.0f} ms", "1 s", wait < 1

    table, (worker,) = await Table(discord).fill(), psutil.Process(bot.pid).children()
    worker.suspend()
    seconds, wait = await asyncio.gather(table.reveal(), other.taste(0.5))
    yield "With a frozen worker to replace", f"{seconds:.1f} s", "", None
    yield "  Slowest score meanwhile", f"{wait * 1000:.0f} ms", "1 s", wait < 1


async def measure():
    runs = [stock.seconds() for _ in range(3)]
    peer = median(runs)
    yield "The stock process", f"{peer:.2f} s ({min(runs):.2f} to {max(runs):.2f})", "", None

    def figure(name, *seconds):
        middle, slowest = median(seconds), f" (slowest {max(seconds) * 1000:.0f})" if seconds[1:] else ""
        measured = f"{peer / middle:.0f} ×, {middle * 1000:.0f} ms{slowest}"
        return name, measured, f"{TARGET} ×", peer / middle >= TARGET

    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            first = await Table(discord).fill(seconds=FIRST_EVENING_SECONDS)
            yield figure("A new installation's first", await first.reveal())
            yield figure("The usual reveal", *[await usual(discord) for _ in range(REPEATS)])
            late = [await after_a_latecomer(discord, stock.TASTERS, pause=0.5) for _ in range(REPEATS)]
            yield figure("Just after a late 8th taster", *late)
            outgrown = await after_a_latecomer(discord, 17, pause=15)
            yield "After a 17th, who needs a larger model", f"{outgrown * 1000:.0f} ms", "", None
            async for row in beside_the_worker(discord, bot):
                yield row


if __name__ == "__main__":
    asyncio.run(print_figures(f"Tap to chart, {stock.TASTERS} × {stock.SAMPLES}", measure()))
