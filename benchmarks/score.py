"""What a score costs the bot, beside the first release: `python -m benchmarks.score`.

Both run as `blindpour run` on the loopback stand-in, in turns. The release is taken from git.
"""

import asyncio
import io
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.figures import print_figures
from tests.loopback.evening import NO_WORKER, Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

RELEASE = "9eaab9b"
TASTERS, GLASSES, ROUNDS = 300, 10, 3


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return str(Path(folder) / "src")


async def milliseconds_a_tap(discord, bot):
    evening = await Evening(discord, channel_id=snowflake()).start(GLASSES)
    phones = await asyncio.gather(*(evening.seat(f"Taster {n}") for n in range(TASTERS)))
    process = psutil.Process(bot.pid)
    before = sum(process.cpu_times()[:2])
    await asyncio.gather(*(phone.tap(*["3"] * GLASSES) for phone in phones))
    return (sum(process.cpu_times()[:2]) - before) * 1000 / (TASTERS * GLASSES)


async def seconds_for_a_flood(discord):
    """Harsher than people can be: nobody waits for an answer before sending their next score."""
    evening = await Evening(discord, channel_id=snowflake()).start(GLASSES)
    phones = [evening.join(f"Taster {n}") for n in range(TASTERS)]
    started, sent = time.perf_counter(), []
    for glass in range(1, GLASSES + 1):
        sent += [await phone.send_command("score", sample=str(glass), score="4") for phone in phones]
    for interaction in sent:
        await interaction.wait()
    return time.perf_counter() - started


async def one_round(**settings):
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, NO_WORKER, **settings) as bot:
            await bot.start()
            figures = await milliseconds_a_tap(discord, bot), await seconds_for_a_flood(discord)
            table = "scores" if settings else "servings"
            assert bot.query(f"SELECT count(score) FROM {table}") == [(2 * TASTERS * GLASSES,)]
            return figures


async def measure():
    released, today = [], []
    with tempfile.TemporaryDirectory() as folder:
        source = unpack_release(folder)
        for _ in range(ROUNDS):
            released.append(await one_round(PYTHONPATH=source))
            today.append(await one_round())
    old_cost, old_flood = map(median, zip(*released, strict=True))
    cost, flood = map(median, zip(*today, strict=True))
    yield "CPU a tap: the release, today", f"{old_cost:.2f} ms, {cost:.2f} ms", "", None
    yield "  Times cheaper", f"{old_cost / cost:.2f}", "1.5", old_cost / cost >= 1.5
    label = f"{TASTERS * GLASSES:,} in one instant, all answered: the release, today"
    yield label, f"{old_flood:.2f} s, {flood:.2f} s", "3 s", flood <= 3


if __name__ == "__main__":
    asyncio.run(print_figures("A score", measure()))
