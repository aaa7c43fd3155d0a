"""Where each item gained and lost its points, and the best in each part where luck would not explain it.

Each part gets the classical two-way analysis: an effect for each taster and one for each item, by least
squares. It holds where not everyone tasted everything, and the parts' effects add up to the total's.
"""

from statistics import NormalDist

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from blindpour.inference.dataset import Dataset
from blindpour.inference.result import CLEAR_LEAD, Gain, PartResult

Array = NDArray[np.float64]

LEAST_TASTERS = 3  # of the best in a part
MOST_CELLS = 1_000_000  # of the tables here, which only a huge sheet would pass
FALSE_AWARDS = 0.1  # the most that a flight of equal drinks should have any best in a part


def _cells(dataset: Dataset, items: list[int]) -> tuple[Array, Array]:
    """Who tasted what, by taster and item, and their mean for each part."""
    _, taster = np.unique([rating.taster for rating in dataset.ratings], return_inverse=True)
    item = np.searchsorted(items, [rating.item for rating in dataset.ratings])
    counts = np.zeros((taster.max() + 1, len(items)))
    sums = np.zeros((*counts.shape, len(dataset.parts)))
    np.add.at(counts, (taster, item), 1)
    np.add.at(sums, (taster, item), [rating.parts for rating in dataset.ratings])
    return np.minimum(counts, 1), sums / np.maximum(counts, 1)[..., None]


def _normal_score(t: Array, freedom: float) -> Array:
    """The Normal deviate with the tail of Student's t, by Wallace's (1959) approximation."""
    size = (8 * freedom + 1) / (8 * freedom + 3) * np.sqrt(freedom * np.log1p(t**2 / freedom))
    return np.asarray(np.sign(t) * size)


def summarise(dataset: Dataset) -> list[PartResult]:
    # An imported sheet may hold some totals without all their parts.
    sheets = [rating for rating in dataset.ratings if len(rating.parts) == len(dataset.parts)]
    if not dataset.parts or not sheets:
        return []
    dataset = structs.replace(dataset, ratings=sheets)
    items = sorted({rating.item for rating in sheets})
    tasters = len({rating.taster for rating in sheets})
    if len(items) * max(len(items), tasters * len(dataset.parts)) > MOST_CELLS:
        return []
    tasted, cells = _cells(dataset, items)
    shares = tasted / tasted.sum(axis=1, keepdims=True)
    centred = (cells - np.einsum("ti,tip->tp", shares, cells)[:, None]) * tasted[..., None]
    information = np.diag(tasted.sum(axis=0)) - tasted.T @ shares
    freedom = tasted.sum() - len(tasted) - len(items) + 1
    means = cells.sum(axis=0) / tasted.sum(axis=0)[:, None]
    gains = means - means.mean(axis=0)
    clear = np.zeros(gains.shape, bool)
    bests: list[int | None] = [None] * len(dataset.parts)
    # Without tasters who link all the items, or scores to spare, plain means are all there is.
    if len(items) > 1 and freedom >= 2 and np.linalg.matrix_rank(information, 1e-9) == len(items) - 1:
        covariance = np.linalg.pinv(information, 1e-9, hermitian=True)
        gains = covariance @ centred.sum(axis=0)
        left_over = (centred**2).sum(axis=(0, 1)) - (gains * centred.sum(axis=0)).sum(axis=0)
        rounding = [part.scale.step**2 / 12 for part in dataset.parts]
        noise = np.sqrt(np.maximum(left_over / freedom, rounding))
        deviates = _normal_score(gains / noise / np.sqrt(np.diag(covariance))[:, None], freedom)
        needed = NormalDist().inv_cdf(1 - FALSE_AWARDS / gains.size)
        clear = np.abs(deviates) > needed
        for number, leader in enumerate(gains.argmax(axis=0)):
            stands_out = deviates[leader, number] > needed and tasted[:, leader].sum() >= LEAST_TASTERS
            if stands_out and _leads_all(leader, gains[:, number] / noise[number], covariance, freedom):
                bests[number] = items[leader]
    found = []
    for number, part in enumerate(dataset.parts):
        each = zip(items, gains[:, number].round(6).tolist(), clear[:, number].tolist(), strict=True)
        found.append(PartResult(part.name, [Gain(*gain) for gain in each], bests[number]))
    return found


def _leads_all(leader: int, gains: Array, covariance: Array, freedom: float) -> bool:
    """Whether it is as surely ahead of each other item as a clear winner is. Gains are in units of noise."""
    variances = covariance[leader, leader] + np.diag(covariance) - 2 * covariance[leader]
    leads = np.delete(gains[leader] - gains, leader) / np.sqrt(np.delete(variances, leader))
    return bool(_normal_score(leads, freedom).min() >= NormalDist().inv_cdf(CLEAR_LEAD))
