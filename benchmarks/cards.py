"""What My card costs, beside the second release: `python -m benchmarks.cards`.

Each runs as `blindpour run` on the loopback stand-in, and holds a competition of 100 × 20 in ten parts.
"""

import asyncio
import io
import random
import string
import subprocess
import tarfile
import tempfile
from pathlib import Path

import psutil

from benchmarks.figures import print_figures
from benchmarks.occasions import CACHE, TEN_PARTS
from tests.loopback.evening import Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake, until

RELEASE = "5c3d4f8"
JUDGES, ENTRIES = 100, 20
COMMENT = "Malty, and a little thin towards the end."
# Or the leaderboard would be fitted during the taps.
NO_FITS_AHEAD = "from blindpour.bot.running.app import FitsAhead; FitsAhead.schedule = lambda *_: None"


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=Path(__file__).parents[1])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return str(Path(folder) / "src")


async def competition(bot, comment=COMMENT):
    """Hold it with this comment on every part, and return the judges' phones and the result."""
    rng, server_id = random.Random(0), snowflake()
    evening = Evening(bot.discord, server_id, server_id)
    await evening.host.command("tasting start", title="Cup", samples=ENTRIES, scale=TEN_PARTS)
    judges = [evening.join(f"Judge {number}") for number in range(JUDGES)]
    for phone in judges:
        for glass in range(1, ENTRIES + 1):
            marks = " ".join(str(rng.randint(1, 5)) for _ in range(10))
            await phone.command("score", sample=str(glass), score=marks)
    query = """UPDATE marks SET comment = ? WHERE seat_id IN (
                   SELECT seats.id FROM seats JOIN tasters ON tasters.id = taster_id WHERE server_id = ?)"""
    bot.query(query, comment, server_id)
    await evening.name_samples(f"Beer {letter}" for letter in string.ascii_uppercase[:ENTRIES])
    await evening.host.command("reveal")
    return judges, await evening.result(charts=4)


async def all_tap(phones, label, result):
    """Everyone taps at once. Returns when they all have their screens."""
    sent = [await phone.send_tap(label, on=result) for phone in phones]
    for interaction in sent:
        await until(lambda one=interaction: one.answer and "### " in one.answer.text)


async def milliseconds_a_card(comment, **settings):
    """The CPU time of the bot, and that of the worker."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, NO_FITS_AHEAD, **settings) as bot:
            await bot.start()
            judges, result = await competition(bot, comment)
            processes = [psutil.Process(bot.pid), *psutil.Process(bot.pid).children()]
            await until(lambda: not processes[1].cpu_percent(0.5))  # the worker has drawn and compiled all
            before = [sum(process.cpu_times()[:2]) for process in processes]
            await all_tap(judges, "My card", result)
            after = [sum(process.cpu_times()[:2]) for process in processes]
            return [(late - early) * 1000 / JUDGES for early, late in zip(before, after, strict=True)]


async def measure():
    with tempfile.TemporaryDirectory() as folder:
        release = {"PYTHONPATH": unpack_release(folder), "BLINDPOUR_CACHE": folder}
        for name, comment in {"A comment on every part": COMMENT, "No comments": None}.items():
            released = await milliseconds_a_card(comment, **release)
            today = await milliseconds_a_card(comment, BLINDPOUR_CACHE=str(CACHE))
            costs = ", ".join(f"{bot:.1f} + {worker:.1f} ms" for bot, worker in (released, today))
            yield f"{name}: CPU a tap in the bot + the worker; the release, today", costs, "", None
            for where, ratio in {
                "the bot": released[0] / today[0],
                "both": sum(released) / sum(today),
            }.items():
                yield f"  Times cheaper in {where}", f"{ratio:.1f}", "5", ratio >= 5


if __name__ == "__main__":
    asyncio.run(print_figures("My card", measure()))
