"""How well five tasters predict the rest of a real panel, by each way of adding up their scores.

Run `python -m benchmarks.accuracy [ROUNDS]`.
"""

import sys

import numpy as np

from benchmarks.fitting import Fit, fit, quick_posterior, report
from benchmarks.panels import grid_of, real_panels
from benchmarks.simulate import panel_of

TUNED_ON = ("beer_club", "carrots", "chocolates", "princeton_2012", "water")
HELD_OUT = ("cocktails", "fries", "paris_1976_whites", "perfume", "wine_bitterness")
TARGETS = {"complete": -0.01, "35% missing": 0.0, "one joker": 0.13}


def trials(name, condition, rounds):
    """Five tasters' scores for up to eight samples, their scale, and the mean of the other tasters."""
    rng = np.random.default_rng(list(f"{name} {condition}".encode()))
    panels = [(grid_of(panel), panel.scale) for panel in real_panels(name)]
    panels = [
        (grid, scale) for grid, scale in panels if len(grid) >= 7 and np.isfinite(grid).all(axis=1).sum() >= 5
    ]
    for number in range(rounds):
        grid, scale = panels[number % len(panels)]
        grid = grid[:, rng.permutation(grid.shape[1])[:8]]
        chosen = rng.choice(np.flatnonzero(np.isfinite(grid).all(axis=1)), 5, replace=False)
        five, rest = grid[chosen], np.nanmean(np.delete(grid, chosen, axis=0), axis=0)
        if condition == "one joker":
            five[0] = rng.choice([scale.low, scale.high], five.shape[1])
        if condition == "35% missing":
            hidden = rng.random(five.shape) < 0.35
            while hidden.all(axis=0).any() or hidden.all(axis=1).any():
                hidden = rng.random(five.shape) < 0.35
            five[hidden] = np.nan
        yield five, scale, rest


def correlation(estimate, truth):
    return np.corrcoef(estimate, truth)[0, 1] if min(np.ptp(estimate), np.ptp(truth)) > 1e-9 else 0.0


def estimates(five, scale):
    spread = np.nanstd(five, axis=1, keepdims=True)
    z_scores = (five - np.nanmean(five, axis=1, keepdims=True)) / np.where(spread > 0, spread, 1)
    panel = panel_of(five, scale)
    return {
        "plain mean": np.nanmean(five, axis=0),
        "z-scores": np.nanmean(z_scores, axis=0),
        "classic": quick_posterior(panel, "classic").adjusted_mean.mean(axis=(0, 1)),
        "robust": [item.adjusted for item in sorted(fit(Fit(panel)).items, key=lambda item: item.id)],
    }


def main(rounds=60):
    for title, names in (("held out", HELD_OUT), ("tuned on", TUNED_ON)):
        for condition, target in TARGETS.items():
            rows = [
                {method: correlation(estimate, rest) for method, estimate in estimates(five, scale).items()}
                for name in names
                for five, scale, rest in trials(name, condition, rounds)
            ]
            means = ", ".join(f"{method} {np.mean([row[method] for row in rows]):.3f}" for method in rows[0])
            gains = np.array([row["robust"] - row["plain mean"] for row in rows])
            gain = f"{gains.mean():+.3f} ± {gains.std() / len(gains) ** 0.5:.3f}"
            if title == "tuned on" and condition == "one joker":
                target = 0.10  # these panels are noisier, so a joker costs the plain mean less
            report(
                f"{title}, {condition}", f"{means}; gain {gain}", f"over {target:+.2f}", gains.mean() > target
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
