"""The largest table, and a club's joint fit at its real size and at ten times that.

Run `python -m benchmarks.large`. Each fit runs in a process of its own, so that its peak memory is its own.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from benchmarks import stock
from benchmarks.simulate import club, tasting

CLUB = np.array([117, 82, 708, 12_000])  # tastings, tasters, drinks and scores


def measure(size):
    """The seconds, the peak MB and the diagnostics of a fit with its summary."""
    from benchmarks.fitting import Fit, FitClub, fit, fit_club

    rng = np.random.default_rng(0)
    if len(size) == 2:
        run, job = fit, Fit(tasting(rng, *size, taste=0.2)[0])
    else:
        run, job = fit_club, FitClub(*club(rng, *size, per_doubling=0.1)[:2])
    started = time.perf_counter()
    diagnostics = run(job).diagnostics
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, peak, diagnostics


def cold_and_warm(size):
    """Seconds and MB on an empty cache and then on a full one, and the figures in words."""
    with (
        tempfile.TemporaryDirectory() as os.environ["BLINDPOUR_CACHE"],
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as processes,
    ):
        (cold, cold_peak, _), (warm, peak, diagnostics) = processes.map(measure, [size, size])
    words = (
        f"{warm:.1f} s and {peak:.0f} MB ({cold:.1f} s and {cold_peak:.0f} MB with compiling), "
        f"R-hat {diagnostics.rhat:.3f}, ESS {diagnostics.ess:,.0f}"
    )
    return warm, peak, cold_peak, diagnostics, words


def main():
    from benchmarks.fitting import report

    allowed = 2 * stock.seconds()
    seconds, _, cold_peak, found, words = cold_and_warm((500, 50))
    met = seconds < allowed and cold_peak < 700 and found.rhat < 1.01 and found.ess >= 2000
    report("500 × 50", words, f"converged within {allowed:.1f} s, twice the stock process, and 700 MB", met)

    seconds, peak, _, found, words = cold_and_warm(CLUB)
    report(
        "A club",
        words,
        "10 s, R-hat under 1.02, ESS 400",
        seconds < 10 and found.rhat < 1.02 and found.ess >= 400,
    )

    for name, growth in (("tastings", [10, 1, 10, 10]), ("tastings and tasters", 10)):
        longer, higher, _, found, words = cold_and_warm(CLUB * growth)
        words += f"; {longer / seconds:.1f} times the time, {higher / peak:.1f} times the memory"
        met = longer <= 10 * seconds and higher <= 10 * peak and found.rhat < 1.02
        report(f"Ten times the {name}", words, "10 times at most", met)


if __name__ == "__main__":
    main()
