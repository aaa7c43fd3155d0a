"""What a phone's photo costs, and how long 300 MB of photos hold up a write when their owner is erased.

Run `python -m benchmarks.photos`.
"""

import asyncio
import io
import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pillow_heif
from PIL import Image

from blindpour.bot.jobs.runner import Jobs
from blindpour.fairness import FairQueue
from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage.db import backups, photo_file, rows, wiping
from blindpour.storage.db.database import Database
from blindpour.storage.photos.shrinking import MOST_BYTES, shrink
from blindpour.storage.privacy import erasure
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tasters import Member

PHOTOS = 3000
OWNER = Member(1, 1, "Ann")


async def time_shrinking():
    pillow_heif.register_heif_opener()
    picture, jobs = Image.radial_gradient("L").resize((5712, 4284)).convert("RGB"), Jobs(FairQueue(most=1))
    for kind, options in (("JPEG", {}), ("HEIF", {"enc_params": {"preset": "ultrafast"}})):
        picture.save(file := io.BytesIO(), kind, **options)
        started = time.perf_counter()
        await jobs.run(shrink, file.getvalue())
        print(f"A {kind} of 24 megapixels: {time.perf_counter() - started:.2f} s, with its process")


def fill(db):
    flight = tastings.start(db, OWNER, 1, "Photos", 1, Scoresheet.parse("1-5/1"), now=0)
    for number in range(PHOTOS):
        rows.insert(db, "bottles", tasting_id=flight.id, photo=str(number), photo_by=flight.host_id)
        photo_file.add(db, str(number), os.urandom(MOST_BYTES))


async def longest_wait(db, work):
    """The longest that a write waits while this work goes on."""
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        started = time.perf_counter()
        await db.write(rows.put_meta, "score", str(started))
        longest = max(longest, time.perf_counter() - started)
        await asyncio.sleep(0.02)
    await task
    return longest


async def erase_and_wipe(db):
    await db.write(erasure.erase, OWNER.user_id)
    while await db.write(photo_file.drop_unused):
        pass
    await db.between_writes(wiping.wipe)


def back_up(path):
    with closing(sqlite3.connect(path)) as db:
        backups.copy(db, path.with_name("backup.db"))


async def main(path):
    await time_shrinking()
    async with Database(path) as db:
        await db.write(fill)
        for what, work in (
            ("A backup", asyncio.to_thread(back_up, path)),
            ("An erasure", erase_and_wipe(db)),
        ):
            wait = await longest_wait(db, work)
            print(f"{what} of {PHOTOS:,} photos holds a write for {wait:.2f} s (target: 1 s)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "club.db"))
        left = (Path(folder) / f"club.db{photo_file.SUFFIX}").stat().st_size
        print(f"Left in the file of photos: {left:,} bytes")
