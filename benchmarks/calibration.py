"""Whether intervals, chances and verdicts mean what they say.

Run `python -m benchmarks.calibration [ROUNDS]`.
"""

import sys
from itertools import product

import numpy as np
from msgspec.structs import replace

from benchmarks.fitting import Fit, fit, quick_posterior, report
from benchmarks.panels import SCALES, grid_of, real_panels
from benchmarks.simulate import STARS, differing_tasters, on_scale, panel_of, tasting, two_boosters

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
            covered += [holds(item.interval, truth[item.id]) for item in items]
            chances.append((items[0].p_best, items[0].id == truth.argmax()))
        share = np.mean(covered)
        report(f"80% intervals, {kind}", f"cover {share:.1%}", "75–85%", 0.75 <= share <= 0.85)
    given, won = np.array([pair for pair in chances if 0.6 <= pair[0] <= 0.8]).mean(axis=0)
    report(
        "Winners given 60–80%", f"given {given:.0%}, won {won:.0%}", "about equal", abs(given - won) < 0.07
    )


def portraits_that_hold(panel, *truths):
    """How many of the tasters' intervals hold their true harshness, and how many their discrimination."""
    held = np.zeros(2)
    for taster, harsh, keen in zip(fit(Fit(panel)).tasters, *truths, strict=True):
        held += holds(taster.harshness_interval, harsh), holds(taster.discrimination_interval, keen)
    return held


def portraits(rng, rounds):
    for noise_too, spread, samples in product((True, False), (0.2, 0.3, 0.4), (6, 12)):
        sizes = rng.integers(5, 11, 5 * rounds)  # some cells lie within a point or two of the target's ends
        tables = (differing_tasters(rng, size, samples, spread, noise_too=noise_too) for size in sizes)
        held = np.array([portraits_that_hold(*table) for table in tables])
        shares = held.sum(axis=0) / sizes.sum()
        errors = np.linalg.norm(held - np.outer(sizes, shares), axis=0) / sizes.sum()  # over tables
        report(
            f"Portraits, spread {spread} in {'range' if noise_too else 'slope alone'}, {samples} samples",
            f"harshness {shares[0]:.1%} ± {errors[0]:.1%}, discrimination {shares[1]:.1%} ± {errors[1]:.1%}",
            "75–90%",
            shares.min() >= 0.75 and shares.max() <= 0.9,
        )


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def boosted(rng, rounds):
    won = clear = outvoted = 0
    for _ in range(rounds):
        panel, favourite = two_boosters(rng, 8, rng.integers(4, 11))
        result, grid = fit(Fit(panel)), grid_of(panel)
        won += result.items[0].id == favourite
        if result.items[0].id == favourite and result.verdict == "clear":
            clear += 1
            outvoted += np.sum(grid > grid[:, [favourite]], axis=0).max() > len(grid) / 2
    figures = (
        f"it leads in {won} of {rounds}, clearly in {clear}, and in {outvoted} of those against a majority"
    )
    report("Two of eight boost a middling sample", figures, "never against a majority", not outvoted)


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
    for rating in np.array(panel.ratings, object)[hide]:
        if rating.taster in table.taster_ids and rating.item in table.item_ids:
            j, i = table.taster_ids.index(rating.taster), table.item_ids.index(rating.item)
            predicted = table.centre + table.unit * predicted_scores(rng, posterior, j, i)
            low, high = np.quantile(predicted, [0.1, 0.9])
            yield low <= rating.score + panel.scale.step * rng.uniform(-0.5, 0.5) <= high


def predicted_scores(rng, posterior, taster, item):
    """A score for each draw of the tasters: a Bayesian regression of the item's scores finds its Q and U."""
    scored = posterior.table.item == item
    who, scores = posterior.table.taster[scored], posterior.table.score[scored]
    loadings = np.stack([posterior.D, posterior.T], axis=-1)
    weighted = (loadings[:, :, who] / posterior.variance[..., who, None]).swapaxes(2, 3)
    covariance = np.linalg.inv(np.eye(2) + weighted @ loadings[:, :, who])
    mean = covariance @ weighted @ (scores + posterior.B[..., who])[..., None]
    own = loadings[:, :, taster, None]
    expected = (own @ mean)[..., 0, 0] - posterior.B[..., taster]
    variance = (own @ covariance @ own.swapaxes(2, 3))[..., 0, 0] + posterior.variance[..., taster]
    return rng.normal(expected, np.sqrt(variance))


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
    portraits(rng, rounds)
    boosted(rng, rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
