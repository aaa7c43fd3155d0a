"""Long writes in short transactions, so that a live score never waits more than a moment behind one."""

import time
from collections.abc import Callable, Iterator
from sqlite3 import Connection

from blindpour.storage.db.database import Database

Steps = Iterator[int]  # writes a little, then yields the number of scores that this dealt with

BATCH = 2000  # rows in one step
_SLICE_SECONDS = 0.025


async def run(
    db: Database, start: Callable[[Connection], Steps], progress: Callable[[int], None] = lambda scores: None
) -> None:
    """Run the steps that `start` returns, committing every few milliseconds."""

    def advance(_: Connection) -> bool:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for scores in steps:
            progress(scores)
            if time.perf_counter() > deadline:
                return True
        return False

    steps = await db.write(start)
    while await db.write(advance):
        pass
