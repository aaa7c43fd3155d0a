"""The largest table, and a club's joint fit at its real size and at ten times that.

Run `python -m benchmarks.large`. Each fit runs in a process of its own on an empty cache, so its peak memory
is its own and includes the compiler's.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks import stock
from benchmarks.fitting import Fit, FitClub, fit, fit_club, report
from benchmarks.simulate import REAL_CLUB, club, tasting
from blindpour.inference.club import on_one_scale
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.shapes import club_shape, grid_shape
from blindpour.inference.sampling.compiled import compiled_sampler

CAMPS = (0.0, 0.0, 0.0, 0.1, 0.3, 0.6)  # a club each: how far its tastes differ


class Run(NamedTuple):
    compiling: float
    seconds: float
    cpu: float
    megabytes: float
    rhat: float
    ess: float

    def __str__(self):
        return (
            f"{self.seconds:.1f} s ({self.cpu:.1f} s of CPU) after {self.compiling:.1f} s of compiling, "
            f"{self.megabytes:.0f} MB, R-hat {self.rhat:.3f}, ESS {self.ess:,.0f}"
        )


def measure(size, seed, camps):
    rng = np.random.default_rng(seed)
    if len(size) == 2:
        run, job = fit, Fit(tasting(rng, *size, taste=0.2)[0])
        shape = grid_shape("robust", *size)
    else:
        run, job = fit_club, FitClub(*club(rng, *size, per_doubling=0.1, camps=camps)[:2])
        shape = club_shape("robust", ScoreTable.from_dataset(on_one_scale(job.datasets)), levels=13)
    cold = time.perf_counter()
    compiled_sampler(shape)
    started, cpu = time.perf_counter(), time.process_time()
    found = run(job).diagnostics
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(started - cold, seconds, cpu, peak, found.rhat, found.ess)


def in_a_fresh_process(size, seed=0, camps=0.0):
    with (
        tempfile.TemporaryDirectory() as os.environ["BLINDPOUR_CACHE"],
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(measure, size, seed, camps).result()


def clubs(size):
    return [in_a_fresh_process(size, seed, camps) for seed, camps in enumerate(CAMPS, 10)]


def mean(runs):
    """With the worst R-hat and ESS."""
    *costs, rhat, ess = np.array(runs).T
    return Run(*np.mean(costs, axis=1), rhat.max(), ess.min())


def main():
    allowed, table = 2 * stock.seconds(), in_a_fresh_process((500, 50))
    met = table.seconds < allowed and table.megabytes < 700 and table.rhat < 1.01 and table.ess >= 2000
    report("500 × 50", table, f"converged within {allowed:.1f} s, twice the stock process, and 700 MB", met)

    real = clubs(REAL_CLUB)
    met = all(run.seconds < 10 and run.rhat < 1.02 and run.ess >= 400 for run in real)
    report("A club", mean(real), "each within 10 s, R-hat under 1.02, ESS 400", met)

    for name, growth in (("tastings", [10, 1, 10, 10]), ("tastings and tasters", 10)):
        large = clubs(REAL_CLUB * growth)
        _, longer, busier, higher, *_ = np.divide(mean(large), mean(real))
        each = ", ".join(f"{one.seconds / other.seconds:.1f}" for one, other in zip(large, real, strict=True))
        figures = (
            f"{mean(large)}; {longer:.1f} times the time (club by club {each}), "
            f"{busier:.1f} times the CPU, {higher:.1f} times the memory"
        )
        met = max(longer, busier, higher) <= 10 and mean(large).rhat < 1.02
        report(f"Ten times the {name}", figures, "10 times at most", met)


if __name__ == "__main__":
    main()
