"""Made-up tastings whose truth is known, for benchmarks and tests."""

import numpy as np

from blindpour.inference.dataset import Dataset, Rating, Traits
from blindpour.inference.scale import Scale

STARS = Scale(1, 5, 0.5)
REAL_CLUB = np.array([117, 82, 708, 12_000])  # tastings, tasters, drinks and scores


def panel_of(grid, scale=STARS):
    """A panel from a row of scores a taster, with None or NaN for a gap."""
    grid = np.array(grid, dtype=float)
    ratings = [Rating(j, i, float(score)) for (j, i), score in np.ndenumerate(grid) if not np.isnan(score)]
    return Dataset(scale, list(range(grid.shape[1])), ratings)


def on_scale(scores, scale):
    steps = np.round((scores - scale.low) / scale.step)
    return np.clip(scale.low + steps * scale.step, scale.low, scale.high)


def tasting(rng, tasters, items, *, signal=0.6, noise=0.6, taste=0.0, missing=0.0, rounded=True, gap=0.0):
    """A panel on 1-5/0.5, and what its tasters would give each item on average, over endless pours.

    The first half of the tasters are tougher than the rest by `gap` points.
    """
    harshness = rng.normal(0, 0.4, (tasters, 1)) + gap * ((np.arange(tasters)[:, None] < tasters / 2) - 0.5)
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
        panels.append(Dataset(STARS, flight.tolist(), ratings))
    traits = {i: Traits(f"style {style[i]}", f"origin {origin[i]}", float(price[i])) for i in range(drinks)}
    return panels, traits, 3 + quality


def differing_tasters(rng, tasters, items, spread, *, noise_too):
    """A panel on 1-5/0.5, and each taster's true harshness and discrimination.

    `spread` is that of the log of how much of the scale a taster uses. With `noise_too` it stretches all
    that they do, and without it only how far they follow quality.
    """
    stretch = rng.lognormal(0, spread, (tasters, 1))
    sigma = 0.5 * rng.lognormal(0, 0.2, (tasters, 1)) * (stretch if noise_too else 1)
    quality = rng.normal(0, 0.6, items)
    expected = 3 + stretch * quality - rng.normal(0, 0.35, (tasters, 1))
    pours = on_scale(expected + sigma * rng.normal(size=(1001, tasters, items)), STARS)
    # The truth is taken after rounding and clipping, since the scale's ends rein in a bold taster.
    average = pours[1:].mean(axis=0)
    slopes = np.polyfit(quality, average.T, 1)[0]
    return panel_of(pours[0]), average.mean() - average.mean(axis=1), slopes / slopes.mean()


def slip_of_the_thumb(rng):
    """Scores of 85 to 92 out of 100, and one 9."""
    tasters, items = rng.integers(3, 13, 2)
    quality = rng.normal(0, rng.uniform(0, 2), items)
    grid = np.clip(np.round(rng.normal(88.5 + quality, 1.7, (tasters, items))), 85, 92)
    grid[rng.integers(tasters), rng.integers(items)] = 9
    return panel_of(grid, Scale(0, 100, 1))


def joker_among_the_indifferent(rng):
    """Tasters who barely tell the samples apart, and one who picks the scale's ends at random."""
    tasters, items = rng.integers(4, 10), rng.integers(5, 13)
    quality = rng.normal(0, rng.uniform(0.05, 0.5), items)
    grid = rng.normal(3.2 + quality + rng.normal(0, 0.2, (tasters, 1)), rng.uniform(0.15, 0.4))
    grid[0] = rng.choice([1, 5], items)
    return panel_of(on_scale(grid, STARS))


def contrary_taster(rng):
    """A table at which one taster likes exactly what the others do not."""
    tasters, items = rng.integers(4, 13), rng.integers(5, 21)
    liking = np.tile(rng.normal(0, 0.8, items), (tasters, 1))
    liking[0] *= -1
    grid = rng.normal(3 + liking + rng.normal(0, 0.3, (tasters, 1)), rng.uniform(0.25, 0.6))
    return panel_of(on_scale(grid, STARS))


def contrary_regular(rng, size):
    """The panels of a club whose most faithful member scores upside down."""
    panels = club(rng, *size)[0]
    regular = np.bincount([rating.taster for panel in panels for rating in panel.ratings]).argmax()
    for panel in panels:
        panel.ratings[:] = [
            Rating(r.taster, r.item, 6 - r.score) if r.taster == regular else r for r in panel.ratings
        ]
    return panels


def two_boosters(rng, tasters=8, items=6):
    """A table at which two tasters give a middling sample the top mark and all others the bottom one."""
    quality = rng.normal(0, 0.5, items)
    grid = on_scale(rng.normal(3.2 + quality + rng.normal(0, 0.3, (tasters, 1)), 0.45), STARS)
    favourite = int(np.argsort(quality)[items // 2])
    grid[:2] = STARS.low
    grid[:2, favourite] = STARS.high
    return panel_of(grid), favourite


def in_parts(rng, scoresheet, tasters, items, missing=0, lead=0):
    """Equal drinks, numbered from 1, but that the first leads in the first part by `lead` times the noise."""
    low, high, step = np.transpose([(p.scale.low, p.scale.high, p.scale.step) for p in scoresheet.parts])
    deviations = rng.normal(size=(tasters, 1, len(low))) + rng.normal(size=(tasters, items, len(low)))
    deviations[:, 0, 0] += lead
    sheets = np.clip(low + np.round((high - low) * (0.55 + 0.12 * deviations) / step) * step, low, high)
    ratings = []
    for taster, item in np.argwhere(rng.random((tasters, items)) >= missing).tolist():
        sheet = sheets[taster, item].tolist()
        ratings.append(Rating(taster, item + 1, sum(sheet), tuple(sheet)))
    return Dataset(scoresheet.scale, list(range(1, items + 1)), ratings, scoresheet.parts)
