"""Memory at the limits of what the bot accepts: `python -m benchmarks.limits`.

One new installation, under the memory cap, first loads every usual model. Then it is given the sheets and
histories that take most memory, each while other servers keep the remaining lanes full.
"""

import asyncio
import io
import itertools
import tempfile

import xlsxwriter

from benchmarks.club_sheet import as_csv, table_sheet
from benchmarks.clubs import Manager, bring_in, live_reveal, preview, rng
from benchmarks.fairness import Printing
from benchmarks.figures import print_figures
from benchmarks.memory_cap import MemoryCap
from benchmarks.occasions import TEN_PARTS
from blindpour.storage.history.sizes import HISTORY, TASTING
from blindpour.storage.limits import GLASSES, ON_PAPER
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake

USUAL_TABLES = [(40, 56), (256, 16), (128, 56), (500, 56)]
UNUSUAL_TABLES = [(tasters, samples) for samples in (64, 96, 128, 192) for tasters in (32, 64, 128)]
NOT_QUITE_HUGE = 29_000, 940, 200  # scores, samples and tasters
HEADINGS = ["Tasting", "Taster", "Sample", "Score", "Style", "Note"]


def scattered(scores, samples, tasters, tastings=1, note=0):
    """Rows of a sheet. Who tasted what is random, which suits the models least, and styles are many."""
    quality = rng.normal(3, 0.5, samples)
    for cell in sorted(rng.choice(samples * tasters, scores, replace=False).tolist()):
        sample, taster = divmod(cell, tasters)
        score = min(5, max(1, round(rng.normal(quality[sample], 0.7))))
        night, words = sample * tastings // samples, f"{cell} {'hoppy and ' * (note // 10)}"[:note]
        yield [f"Festival {night}", f"P{taster}", f"B{sample}", score, f"S{sample // 4}", words]


def workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        tab = book.add_worksheet()
        for number, row in enumerate(rows):
            tab.write_row(number, 0, row)
    return file.getvalue()


def refused_sheets():
    wide = ([f"P{taster}", *rng.integers(1, 6, 50).tolist()] for taster in range(39_000))
    return {
        "10,000 tasters × 50 samples": table_sheet(rng, 10_000, 50),
        "200,000 scores, 10,000 × 10,000": as_csv([HEADINGS, *scattered(200_000, 10_000, 10_000)]),
        "a workbook of two million cells": workbook([["Taster", *(f"Keg {n}" for n in range(50))], *wide]),
        "10 MB of short rows": as_csv([HEADINGS[1:4], *(row[1:4] for row in scattered(640_000, 9000, 9000))]),
        "a workbook of long notes": workbook([HEADINGS, *scattered(120_000, 8000, 2000, 100, note=1000)]),
    }


async def new_server(discord, sheet):
    manager = Manager(discord, snowflake())
    await bring_in(manager, sheet, "Festival.csv")
    return manager


async def open_table(discord, sheet):
    manager = await new_server(discord, sheet)
    await manager.command("history", search="Festival")
    await manager.seconds_until("Ranked by", manager.send_tap("Open"))


async def rank_and_export(discord, sheet):
    manager = await new_server(discord, sheet)
    await manager.seconds_until("🏆", manager.send_command("leaderboard"))
    await manager.seconds_until("📄", manager.send_command("export", format="workbook"))


async def keep_lanes_full(discord):
    """For ever: the largest table and the largest club that are not huge, and tables with new models."""
    table, club = table_sheet(rng, 500, 56), as_csv([HEADINGS, *scattered(*NOT_QUITE_HUGE, tastings=30)])
    unusual = itertools.cycle(table_sheet(rng, *size) for size in UNUSUAL_TABLES)

    async def for_ever(work):
        while True:
            await work()

    await asyncio.gather(
        for_ever(lambda: open_table(discord, table)),
        for_ever(lambda: open_table(discord, next(unusual))),
        for_ever(lambda: rank_and_export(discord, club)),
    )


async def measure():
    refused = refused_sheets()
    table = as_csv([HEADINGS, *scattered(TASTING.scores, TASTING.samples, TASTING.tasters)])
    note = HISTORY.characters_in_names_and_notes // HISTORY.scores - 2
    history = workbook([HEADINGS, *scattered(HISTORY.scores, HISTORY.samples, HISTORY.tasters, 200, note)])
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            await live_reveal(discord)
            with MemoryCap(bot.pid) as cap:
                for size in USUAL_TABLES:
                    await open_table(discord, table_sheet(rng, *size))
                yield cap.figure("Loading every usual model: the bot + the worker + jobs")
                others = asyncio.create_task(keep_lanes_full(discord))
                await open_table(discord, table)
                yield cap.figure("The largest imported tasting")
                await rank_and_export(discord, history)
                yield cap.figure("The largest history: import, leaderboard and export")
                for name, sheet in refused.items():
                    await preview(Manager(discord, snowflake()), sheet, "limit")
                    yield cap.figure(f"Refusing {name}")
                await (await Printing(bot, ON_PAPER, GLASSES, TEN_PARTS).set_up()).seconds_to_print()
                yield cap.figure("The largest PDF")
                assert others.cancel(), others.exception()


if __name__ == "__main__":
    asyncio.run(print_figures("Memory at the limits", measure()))
