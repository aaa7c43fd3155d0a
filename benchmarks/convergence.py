"""Whether real panels and odd tables converge, and whether the reported ESS matches the spread over seeds.

Run `python -m benchmarks.convergence [SEEDS]`.
"""

import sys
from unittest.mock import patch

import numpy as np

from benchmarks.fitting import Fit, FitClub, fit, fit_club, report
from benchmarks.panels import SCALES, real_panels
from benchmarks.simulate import (
    contrary_regular,
    contrary_taster,
    joker_among_the_indifferent,
    slip_of_the_thumb,
    tasting,
)
from blindpour.inference.result import Note

SEEDS = int(sys.argv[1]) if sys.argv[1:] else 300
SMALL_CLUB = (14, 12, 110, 850)  # tastings, tasters, drinks and scores
_SD_PER_INTERVAL = 1 / 2.563  # of a Normal's 80% interval


def real():
    for name in SCALES:
        for model, seeds in (("robust", range(3)), ("classic", range(1))):
            runs = [
                fit(Fit(panel, model, seed=seed)).diagnostics for panel in real_panels(name) for seed in seeds
            ]
            rhat, ess = max(run.rhat for run in runs), min(run.ess for run in runs)
            figures = (
                f"R-hat {rhat:.4f}, ESS {ess:,.0f}, {max(run.divergences for run in runs)} divergences, "
                f"{max(run.seconds for run in runs):.2f} s at worst"
            )
            report(f"{name}, {model}", figures, "R-hat under 1.01, ESS 2,000", rhat < 1.01 and ess >= 2000)


def odd_tasters():
    kinds = {
        "A slip of the thumb": lambda rng: fit(Fit(slip_of_the_thumb(rng))),
        "A joker among tasters who barely differ": lambda rng: fit(Fit(joker_among_the_indifferent(rng))),
        "A contrary taster": lambda rng: fit(Fit(contrary_taster(rng))),
        "A club's contrary regular": lambda rng: fit_club(FitClub(contrary_regular(rng, SMALL_CLUB))),
    }
    for kind, fit_one in kinds.items():
        rng = np.random.default_rng(0)
        noted = sum(Note("unconverged") in fit_one(rng).notes for _ in range(SEEDS))
        report(kind, f"{noted} of {SEEDS} did not converge", "1 in 100 at most", noted <= SEEDS / 100)


def ess_against_seeds():
    """An ESS of n says that the estimate varies over seeds by the posterior's standard deviation over √n."""
    for size in ((5, 7), (9, 11), (31, 18), (190, 13)):
        panel, _ = tasting(np.random.default_rng(size[0]), *size, taste=0.2)
        # The ESS is of the sampler's estimates. Those that tie are shown as their mean, which jumps.
        with patch("blindpour.inference.summary.standings.pool_ties", lambda estimates, *_: estimates):
            results = [fit(Fit(panel, seed=seed)) for seed in range(SEEDS)]
        items = [sorted(result.items, key=lambda item: item.id) for result in results]
        adjusted = np.array([[item.adjusted for item in run] for run in items])
        sd = _SD_PER_INTERVAL * np.mean([[np.ptp(item.interval) for item in run] for run in items], axis=0)
        seen = np.min(sd**2 / adjusted.var(axis=0, ddof=1))
        reported = np.median([result.diagnostics.ess for result in results])
        figures = f"reported {reported:,.0f}, from {SEEDS} seeds {seen:,.0f}"
        report(
            f"ESS, {size[0]} × {size[1]}", figures, "within a factor of 1.5", 1 / 1.5 < reported / seen < 1.5
        )


if __name__ == "__main__":
    real()
    odd_tasters()
    ess_against_seeds()
