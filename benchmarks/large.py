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
from benchmarks.simulate import club, tasting
from blindpour.inference.club import on_one_scale
from blindpour.inference.compiled import compiled_sampler
from blindpour.inference.shapes import list_shape, table_shape
from blindpour.inference.table import Table

CLUB = np.array([117, 82, 708, 12_000])  # tastings, tasters, drinks and scores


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


def measure(size):
    rng = np.random.default_rng(0)
    if len(size) == 2:
        run, job = fit, Fit(tasting(rng, *size, taste=0.2)[0])
        shape = table_shape("robust", *size, len(job.panel.ratings))
    else:
        run, job = fit_club, FitClub(*club(rng, *size, per_doubling=0.1)[:2])
        table = Table.of(on_one_scale(job.panels))
        shape = list_shape("robust", table.tasters, table.items, len(table.score), levels=13)
    cold = time.perf_counter()
    compiled_sampler(shape)
    started, cpu = time.perf_counter(), time.process_time()
    found = run(job).diagnostics
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(started - cold, seconds, cpu, peak, found.rhat, found.ess)


def in_a_fresh_process(size):
    with (
        tempfile.TemporaryDirectory() as os.environ["BLINDPOUR_CACHE"],
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(measure, size).result()


def main():
    allowed, table = 2 * stock.seconds(), in_a_fresh_process((500, 50))
    met = table.seconds < allowed and table.megabytes < 700 and table.rhat < 1.01 and table.ess >= 2000
    report("500 × 50", table, f"converged within {allowed:.1f} s, twice the stock process, and 700 MB", met)

    real = in_a_fresh_process(CLUB)
    met = real.seconds < 10 and real.rhat < 1.02 and real.ess >= 400
    report("A club", real, "10 s, R-hat under 1.02, ESS 400", met)

    for name, growth in (("tastings", [10, 1, 10, 10]), ("tastings and tasters", 10)):
        large = in_a_fresh_process(CLUB * growth)
        longer, higher = large.cpu / real.cpu, large.megabytes / real.megabytes
        figures = f"{large}; {longer:.1f} times the CPU, {higher:.1f} times the memory"
        report(
            f"Ten times the {name}",
            figures,
            "10 times at most",
            max(longer, higher) <= 10 and large.rhat < 1.02,
        )


if __name__ == "__main__":
    main()
