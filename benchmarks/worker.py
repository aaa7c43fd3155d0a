"""The worker under load, from an empty cache: `python -m benchmarks.worker`. Reads /proc, so Linux only.

A reveal here is the worker's share of one: the fit, then the ranking chart, through the real client.
"""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.simulate import REAL_CLUB, club, tasting
from blindpour.bot.worker import Worker
from blindpour.inference.jobs import Draw, Fit, FitClub, Labels, Warm

MOMENT = 1.0  # seconds
ROUNDS = 500
rng = np.random.default_rng(0)


async def reveal(worker, tasters=8, items=10):
    """Seconds for new scores under new names, so that no cache of text helps."""
    panel, _ = tasting(rng, tasters, items)
    labels = Labels("Lagers", {item: f"Brauerei Helles {rng.integers(10**6)}" for item in panel.items}, {})
    started = time.perf_counter()
    await worker.draw(Draw("ranking", await worker.fit(Fit(panel)), labels))
    return time.perf_counter() - started


async def reveals_beside(worker, long_job):
    """The long job's seconds, and those of each small reveal that was asked for meanwhile."""
    started, running, waits = time.perf_counter(), asyncio.create_task(long_job), []
    while not running.done():
        waits.append(await reveal(worker))
        await asyncio.wait([running], timeout=0.5)
    await running
    return time.perf_counter() - started, waits


def footprint(pid):
    """Resident megabytes and open files."""
    resident = Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]
    return int(resident) / 1024, len(list(Path(f"/proc/{pid}/fd").iterdir()))


async def measure(worker):
    """Yields what was measured, the figure, the target and whether it was met."""
    for cache in ("empty", "filled"):
        await worker.close()
        worker.warm(Warm(8, 10, "robust"))
        ready = await reveal(worker)
        yield f"Start to first reveal, {cache} cache", f"{ready:.1f} s", "20 s", ready < 20

    alone = median([await reveal(worker) for _ in range(20)])
    yield "One reveal, 8 × 10 (median)", f"{alone * 1000:.0f} ms", "", None
    slowest = max(await asyncio.gather(*(reveal(worker) for _ in range(10))))
    yield "Ten at once, the last", f"{slowest:.2f} s, {slowest / alone:.1f} × one", "3 s", slowest < 3

    settled = footprint(worker.pid)
    for _ in range(ROUNDS):
        await reveal(worker)
    megabytes, files = footprint(worker.pid)
    flat = megabytes < 1.05 * settled[0]
    yield f"Memory over {ROUNDS} reveals", f"{settled[0]:.0f} → {megabytes:.0f} MB", "within 5%", flat
    yield f"Open files over {ROUNDS} reveals", f"{settled[1]} → {files}", "no more", files <= settled[1]

    panels, traits, _ = club(rng, *REAL_CLUB)
    long_jobs = {
        "500 × 50, compiling": lambda: reveal(worker, 500, 50),
        "500 × 50": lambda: reveal(worker, 500, 50),
        "a club's joint fit, compiling": lambda: worker.fit(FitClub(panels, traits)),
    }
    for name, start in long_jobs.items():
        seconds, waits = await reveals_beside(worker, start())
        figure = f"median {median(waits):.2f} s, worst {max(waits):.2f} s"
        yield f"Beside {name} ({seconds:.0f} s)", figure, f"{MOMENT:.0f} s", max(waits) < MOMENT


async def main():
    table = Table("The worker", "Measured", "Target", "")
    with tempfile.TemporaryDirectory() as cache:
        worker = Worker(Path(cache))
        try:
            async for *cells, met in measure(worker):
                table.add_row(*cells, {True: "met", False: "MISSED", None: ""}[met])
        finally:
            await worker.close()
            Console().print(table)


if __name__ == "__main__":
    asyncio.run(main())
