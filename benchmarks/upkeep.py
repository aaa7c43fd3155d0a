"""What a backup and an erasure cost the people who are scoring meanwhile: `python -m benchmarks.upkeep`."""

import asyncio
import sqlite3
import tempfile
import time
from pathlib import Path

from benchmarks.figures import print_figures
from benchmarks.load import SERVERS, STORED, store_history
from blindpour.storage.db import backups, rows, schema, wiping
from blindpour.storage.db.database import Database
from blindpour.storage.privacy import erasure


async def back_up(db):
    def copy():
        with schema.opened(db.path) as source:
            backups.copy(source, backups.new_path(db.path))

    await asyncio.to_thread(copy)


async def wipe(db):
    await db.between_writes(wiping.wipe)


async def amid_writes(db, job):
    started, waits, refused = time.perf_counter(), [], 0
    running = asyncio.create_task(job(db))
    while not running.done():
        sent = time.perf_counter()
        try:
            await db.write(rows.put_meta, "written", str(sent))
        except sqlite3.OperationalError:
            refused += 1
        waits.append(time.perf_counter() - sent)
        await asyncio.sleep(0.01)
    await running
    return time.perf_counter() - started, max(waits), refused


async def measure():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "club.db"
        store_history(path, range(1, SERVERS + 1))
        async with Database(path) as db:
            yield f"The file, with {STORED:,} scores", f"{path.stat().st_size / 1e6:.0f} MB", "", None
            await db.write(erasure.erase, 2, 1)
            for name, job in (("A backup", back_up), ("The rewrite after an erasure", wipe)):
                seconds, slowest, refused = await amid_writes(db, job)
                yield name, f"{seconds:.1f} s", "", None
                yield "  the slowest write meanwhile", f"{slowest:.2f} s", "1 s", slowest <= 1 and not refused


if __name__ == "__main__":
    asyncio.run(print_figures("Upkeep", measure()))
