"""Made-up tastings whose truth is known, for benchmarks and tests."""

import numpy as np

from blindpour.inference.panel import Panel, Rating, Traits
from blindpour.inference.scale import Scale

STARS = Scale(1, 5, 0.5)
REAL_CLUB = np.array([117, 82, 708, 12_000])  # tastings, tasters, drinks and scores


def panel_of(grid, scale=STARS):
    """A panel from a row of scores a taster, with None or NaN for a gap."""
    grid = np.array(grid, dtype=float)
    ratings = [Rating(j, i, float(score)) for (j, i), score in np.ndenumerate(grid) if not np.isnan(score)]
    return Panel(scale, list(range(grid.shape[1])), ratings)


def on_scale(scores, scale):
    steps = np.round((scores - scale.low) / scale.step)
    return np.clip(scale.low + steps * scale.step, scale.low, scale.high)


def tasting(rng, tasters, items, *, signal=0.6, noise=0.6, taste=0.0, missing=0.0, rounded=True):
    """A panel on 1-5/0.5, and what its tasters would give each item on average, over endless pours."""
    harshness = rng.normal(0, 0.4, (tasters, 1))
    discrimination = rng.lognormal(0, 0.25, (tasters, 1))
    sigma = noise * rng.lognormal(0, 0.25, (tasters, 1))
    liking = np.outer(rng.normal(0, taste, tasters), rng.normal(size=items))
    expected = 3.2 + discrimination * rng.normal(0, signal, items) - harshness + liking
    pours = expected + sigma * rng.normal(size=(101, tasters, items))
    if rounded:
        pours = on_scale(pours, STARS)
    grid = np.where(rng.random((tasters, items)) < missing, np.nan, pours[0])
    truth = pours[1:].mean(axis=(0, 1)) if rounded else expected.mean(axis=0)
    return panel_of(grid, STARS if rounded else Scale(-5, 11, 0.1)), truth


def club(rng, tastings, tasters, drinks, scores, *, style_effects=(0.0,) * 12, per_doubling=0.0, camps=0.0):
    """A club's panels, its drinks' traits and their true scores. Regulars come often, and guests seldom.

    With `camps`, half the tasters like a flavour by that many points, and the other half dislike it.
    """
    style, origin = rng.integers(len(style_effects), size=drinks), rng.integers(8, size=drinks)
    price = rng.lognormal(1.5, 0.6, drinks)
    quality = (
        rng.normal(0, 0.5, drinks) + np.array(style_effects)[style] + per_doubling * np.log2(price / 4.5)
    )
    harshness, discrimination = rng.normal(0, 0.4, tasters), rng.lognormal(0, 0.2, tasters)
    sigma, keenness = 0.55 * rng.lognormal(0, 0.25, tasters), rng.lognormal(0, 1, tasters)
    leaning = camps * (-1) ** np.arange(tasters)
    flavour = rng.spawn(1)[0].normal(size=drinks)
    panels = []
    for new in np.array_split(np.arange(drinks), tastings):
        flight = np.union1d(new, rng.integers(drinks, size=rng.integers(2)))  # sometimes a drink returns
        size = min(tasters, rng.poisson(scores / tastings / len(flight) / 0.95 - 2) + 2)
        present = rng.choice(tasters, size, replace=False, p=keenness / keenness.sum())
        ratings = []
        for j in present:
            expected = 3 + discrimination[j] * quality[flight] - harshness[j] + leaning[j] * flavour[flight]
            given = zip(
                flight.tolist(), on_scale(rng.normal(expected, sigma[j]), STARS).tolist(), strict=True
            )
            ratings += [Rating(int(j), i, score) for i, score in given if rng.random() < 0.95]
        panels.append(Panel(STARS, flight.tolist(), ratings))
    traits = {i: Traits(f"style {style[i]}", f"origin {origin[i]}", float(price[i])) for i in range(drinks)}
    return panels, traits, 3 + quality
