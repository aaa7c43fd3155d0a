"""Whether intervals, chances and verdicts mean what they say.

Run `python -m benchmarks.calibration [ROUNDS]`.
"""

import sys

import numpy as np
from msgspec.structs import replace

from benchmarks.fitting import Fit, fit, quick_posterior, report
from benchmarks.panels import SCALES, real_panels
from benchmarks.simulate import STARS, on_scale, panel_of, tasting

KINDS = {
    "unrounded": {"rounded": False},
    "rounded and clipped": {},
    "30% missing": {"missing": 0.3},
    "tastes differ": {"taste": 0.4},
    "faint differences": {"signal": 0.25},
    "wide differences": {"signal": 1.0, "noise": 0.4},
}


def simulated(rng, rounds):
    chances = []
    for kind, options in KINDS.items():
        covered = []
        for _ in range(rounds):
            panel, truth = tasting(rng, rng.integers(4, 15), rng.integers(4, 13), **options)
            items = [item for item in fit(Fit(panel)).items if item.n]
            covered += [item.interval[0] <= truth[item.id] <= item.interval[1] for item in items]
            chances.append((items[0].p_best, items[0].id == truth.argmax()))
        share = np.mean(covered)
        report(f"80% intervals, {kind}", f"cover {share:.1%}", "75–85%", 0.75 <= share <= 0.85)
    given, won = np.array([pair for pair in chances if 0.6 <= pair[0] <= 0.8]).mean(axis=0)
    report(
        "Winners given 60–80%", f"given {given:.0%}, won {won:.0%}", "about equal", abs(given - won) < 0.07
    )


def pure_noise(rng, rounds):
    for size in ((3, 2), (8, 2), (15, 3), (5, 5), (8, 10), (30, 6)):
        grids = (
            on_scale(rng.normal(3, 0.9, size) + rng.normal(0, 0.3, (size[0], 1)), STARS)
            for _ in range(rounds)
        )
        share = np.mean([fit(Fit(panel_of(grid))).verdict == "clear" for grid in grids])
        report(
            f"Pure noise, {size[0]} × {size[1]}", f"clear winner in {share:.1%}", "10% at most", share <= 0.1
        )


def hidden_scores(rng, panel):
    """Hides a tenth of the scores, and says for each whether it fell in its 80% predictive interval."""
    hide = rng.random(len(panel.ratings)) < 0.1
    shown = [rating for rating, hidden in zip(panel.ratings, hide, strict=True) if not hidden]
    posterior = quick_posterior(replace(panel, ratings=shown), "robust")
    table = posterior.table
    Q, U = posterior.item_draws()
    for rating in np.array(panel.ratings, object)[hide]:
        if rating.taster in table.taster_ids and rating.item in table.item_ids:
            j, i = table.taster_ids.index(rating.taster), table.item_ids.index(rating.item)
            D, B, T, variance = (
                part[..., j] for part in (posterior.D, posterior.B, posterior.T, posterior.variance)
            )
            predicted = table.centre + table.unit * rng.normal(
                D * Q[..., i] - B + T * U[..., i], variance**0.5
            )
            low, high = np.quantile(predicted, [0.1, 0.9])
            yield low <= rating.score + panel.scale.step * rng.uniform(-0.5, 0.5) <= high


def real(rng):
    by_file = {
        name: [hit for panel in real_panels(name) for _ in range(5) for hit in hidden_scores(rng, panel)]
        for name in SCALES
    }
    share, shares = (
        np.concatenate(list(by_file.values())).mean(),
        [np.mean(hits) for hits in by_file.values()],
    )
    figures = f"cover {share:.1%}, and {min(shares):.0%} to {max(shares):.0%} by file"
    report("80% predictive intervals, real panels", figures, "75–85%", 0.75 <= share <= 0.85)


def main(rounds=150):
    rng = np.random.default_rng(0)
    simulated(rng, rounds)
    pure_noise(rng, rounds)
    real(rng)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
