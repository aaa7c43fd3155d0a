"""How often groups of tasters are said to differ by luck alone, and how often a real gap is found.

Run `python -m benchmarks.groups [TASTINGS]`.
"""

import sys

import numpy as np

from benchmarks.fitting import group_differences, report
from benchmarks.panels import grid_of, real_panels
from benchmarks.simulate import panel_of, tasting

REAL = [
    "carrots",
    "chocolates",
    "cocktails",
    "fries",
    "paris_1976_whites",
    "perfume",
    "princeton_2012",
    "water",
]
AT_RANDOM = {
    "3 and 3 tasters, 6 samples": ((3, 3), 6, {}),
    "10 and 10, 8 samples": ((10, 10), 8, {}),
    "4 and 12, 8 samples, with tastes of their own and 20% gaps": (
        (4, 12),
        8,
        {"taste": 0.4, "missing": 0.2},
    ),
    "four groups of 4, 10 samples": ((4, 4, 4, 4), 10, {}),
}


def compared(panel, names):
    group_of = {rating.taster: names[rating.taster] for rating in panel.ratings}
    return group_differences([panel], group_of, "robust")


def share(outcomes):
    mean = np.mean(outcomes)
    return f"{mean:.1%} ± {np.sqrt(mean * (1 - mean) / len(outcomes)):.1%}"


def at_random(rng, panels, sizes):
    """For each panel, whether a difference in harshness is claimed, and whether one in taste is."""
    claims = []
    for panel in panels:
        found = compared(panel, rng.permutation(np.repeat(list("ABCD")[: len(sizes)], sizes)).tolist())
        findings = {group.harshness.finding for group in found.groups}
        claims.append((bool(findings & {"tougher", "more_generous"}), bool(found.tastes_differ)))
    return claims


def report_claims(what, claims):
    either, (harshness, taste) = np.any(claims, axis=1), np.mean(claims, axis=0)
    figures = f"{share(either)} (harshness {harshness:.1%}, taste {taste:.1%})"
    report(f"either claim at random, {what}", figures, "10% at most", either.mean() <= 0.1)


def main(tastings):
    rng, every = np.random.default_rng(1), []
    for what, (sizes, items, options) in AT_RANDOM.items():
        panels = [tasting(rng, sum(sizes), items, **options)[0] for _ in range(tastings)]
        report_claims(what, claims := at_random(rng, panels, sizes))
        every += claims
    report_claims("over all those", every)

    real = [(grid_of(panel), panel.scale) for name in REAL for panel in real_panels(name)[:1]]
    drawn = (real[number % len(real)] for number in range(tastings))
    panels = [panel_of(rng.permutation(grid)[:8], scale) for grid, scale in drawn]
    report_claims("4 and 4 real tasters", at_random(rng, panels, (4, 4)))

    for items in (4, 8):
        hits = []
        for _ in range(tastings):
            found = compared(tasting(rng, 20, items, gap=0.75)[0], ["A"] * 10 + ["B"] * 10)
            hits.append(any(one.name == "A" and one.harshness.finding == "tougher" for one in found.groups))
        report(f"a gap of 0.75 found, 10 and 10, {items} samples", share(hits), "80%", np.mean(hits) >= 0.8)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
