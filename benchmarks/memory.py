"""The real worker's peak memory over a fit and its charts, for the largest data that a server may hold.

Run `python -m benchmarks.memory [CASE...]`, on Linux. Each case has a fresh worker and an empty cache, so its
peak includes the compiler's.
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

from benchmarks.figures import print_figures
from benchmarks.simulate import REAL_CLUB, STARS, club, on_scale, panel_of
from blindpour.bot.worker import Worker
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.jobs import Draw, Fit, FitClub, Labels

TARGET_MEGABYTES = 800
rng = np.random.default_rng(0)


def complete(tasters, items):
    scores = rng.normal(3 + rng.normal(0, 0.5, items) + rng.normal(0, 0.4, (tasters, 1)), 0.6)
    return Fit(panel_of(on_scale(scores, STARS)))


def sparse(tasters, items, scores):
    """Who tasted what is random, which suits the tiles least."""
    taster, item = rng.integers(tasters, size=scores), rng.integers(items, size=scores)
    expected = 3 + rng.normal(0, 0.5, items)[item] + rng.normal(0, 0.4, tasters)[taster]
    given = on_scale(rng.normal(expected, 0.6), STARS)
    ratings = list(map(Rating, taster.tolist(), item.tolist(), given.tolist()))
    return Fit(Dataset(STARS, list(range(items)), ratings))


def a_club(times):
    return FitClub(*club(rng, *REAL_CLUB * times, per_doubling=0.1)[:2])


CASES = {
    "club": ("Ten times a real club", lambda: [a_club(10)]),
    "crowd": ("10,000 tasters × 50 samples", lambda: [complete(10_000, 50)]),
    "sparse": ("200,000 scores, 10,000 × 10,000", lambda: [sparse(10_000, 10_000, 200_000)]),
    "together": (
        "Ten times a club, a club and 500 × 50 at once",
        lambda: [a_club(10), a_club(1), complete(500, 50)],
    ),
}


async def fit_and_draw(worker, job):
    result = await worker.fit(job)
    items, tasters = (
        {part.id: f"Name {part.id}" for part in parts} for parts in (result.items, result.tasters)
    )
    labels = Labels("Title", items, tasters)
    if isinstance(job, Fit):
        for chart in ("ranking", "scores", "tasters"):
            await worker.draw(Draw(chart, result, labels, job.dataset))
    else:
        for chart in ("leaderboard", "effects", "palate"):
            await worker.draw(Draw(chart, result, labels, taster=result.tasters[0].id))
    return result


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


async def measure(cases):
    for name, make_jobs in (CASES[case] for case in cases):
        with tempfile.TemporaryDirectory() as cache:
            worker = Worker(Path(cache))
            try:
                results = await asyncio.gather(*(fit_and_draw(worker, job) for job in make_jobs()))
                peak = peak_megabytes(worker.pid)
                cpu = sum(psutil.Process(worker.pid).cpu_times()[:2])
            finally:
                await worker.close()
        rhat = max(result.diagnostics.rhat for result in results)
        measured = f"{peak:.0f} MB, {cpu:.0f} s of CPU, R-hat {rhat:.3f}"
        yield name, measured, f"{TARGET_MEGABYTES} MB", peak <= TARGET_MEGABYTES


if __name__ == "__main__":
    asyncio.run(print_figures("The worker's peak", measure(sys.argv[1:] or CASES)))
