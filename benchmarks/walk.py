"""Many long random walks through the real bot: `python -m benchmarks.walk [SEED...]`.

Every tenth seed has the real worker, and the others the bot's fallback. A fault is printed with the moves
that led to it, and its seed alone finds it again.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.figures import print_figures
from blindpour.bot.worker import Worker
from tests.conftest import CACHE
from tests.walk import anchors
from tests.walk.walk import BrokenWorker, walk
from tests.walk.watch import PROMISES

MOVES = 1000


async def measure(seeds):
    reached, broken, revisions = Counter(), Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            worker = BrokenWorker() if seed % 10 else Worker(CACHE)
            try:
                done = await walk(Path(folder), worker, seed, MOVES)
            finally:
                await worker.close()
            reached.update(done.reached)
            revisions += filter(None, done.watch.standing.revisions.values())
            for promise, fault in done.watch.faults.items():
                broken[promise] += 1
                print(f"Seed {seed}. {fault}", flush=True)
    routes = anchors.routes()
    yield "Routes reached", f"{len(routes & reached.keys())} of {len(routes)}", "", None
    yield "Not reached", " ".join(sorted(routes - reached.keys())), "", None
    yield "Reveals", str(len(revisions)), "", None
    yield "Revisions", str(sum(revisions) - len(revisions)), "", None
    for event in sorted(reached.keys() - routes):
        yield event, str(reached[event]), "", None
    for promise in PROMISES:
        yield f"Walks that broke “{promise}”", str(broken[promise]), "0", not broken[promise]


if __name__ == "__main__":
    seeds = [int(seed) for seed in sys.argv[1:]] or range(1, 31)
    asyncio.run(print_figures(f"{len(seeds)} walks of {MOVES} moves", measure(seeds)))
