"""Whose scores move together: each taster with the rest of the table, and in pairs."""

from statistics import NormalDist

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.sampling.posterior import blocks

_MOST_TWINS = 5  # more than one, as only those who agreed to it can be named
_MOST_COMPARED = 1000  # pairs grow with the square of this


def agreement(table: ScoreTable) -> tuple[Array, Array]:
    """Each taster's correlation with the others' mean, or NaN, and the number of items behind it."""
    cells = table.cells
    levelled = cells.score - table.effects[1][cells.taster]
    others = np.bincount(cells.item)[cells.item] - 1
    theirs = (np.bincount(cells.item, levelled)[cells.item] - levelled) / np.maximum(others, 1)
    own = cells.score
    n, *sums = (
        np.bincount(cells.taster, values * (others > 0))
        for values in (1, own, theirs, own**2, theirs**2, own * theirs)
    )
    return _correlation(n, *sums), n


def twins(table: ScoreTable) -> dict[int, list[int]]:
    """For each taster's id, those who agree with them beyond what luck would give, closest first."""
    compared = np.sort(np.argsort(-table.taster_counts, kind="stable")[:_MOST_COMPARED])
    n, sums, squares, products = _sums_by_pair(table, compared)
    r = _correlation(n, sums, sums.T, squares, squares.T, products)
    np.fill_diagonal(r, np.nan)
    closeness = np.where(
        (r >= 0.5) & beyond_luck(r, n, tries=np.isfinite(r).sum(axis=1, keepdims=True)), r, 0
    )
    closest = np.argsort(-closeness, axis=1, kind="stable")[:, :_MOST_TWINS]
    ids = np.array(table.taster_ids)[compared]
    return {int(ids[j]): ids[row[closeness[j, row] > 0]].tolist() for j, row in enumerate(closest)}


def _sums_by_pair(table: ScoreTable, tasters: Array) -> Array:
    """Over the items that two tasters share: the count, the first's sum and squares, and the products."""
    kept = np.isin(table.cells.taster, tasters)
    item, score = table.cells.item[kept], table.cells.score[kept]
    row = np.searchsorted(tasters, table.cells.taster[kept])
    totals = np.zeros((4, len(tasters), len(tasters)), np.float32)
    for items in blocks(table.items):
        cells = slice(*np.searchsorted(item, [items.start, items.stop]))
        place = row[cells], item[cells] - items.start
        scored, scores = np.zeros((2, len(tasters), min(items.stop, table.items) - items.start), np.float32)
        scored[place], scores[place] = 1, score[cells]
        totals += [scored @ scored.T, scores @ scored.T, scores**2 @ scored.T, scores @ scores.T]
    return totals


def beyond_luck(r: Array, n: Array, tries: Array) -> Array:
    """Whether the best of so many correlations of n pairs would reach r less than one time in ten."""
    needed = np.vectorize(NormalDist().inv_cdf)(1 - 0.1 / np.maximum(tries, 1))
    return np.asarray(np.arctanh(np.clip(r, 0, 0.999)) * np.sqrt(np.maximum(n - 3, 0)) > needed)


def _correlation(n: Array, x: Array, y: Array, xx: Array, yy: Array, xy: Array) -> Array:
    """From sums. NaN with under three pairs, or where one side never varies."""
    spread_x, spread_y = n * xx - x**2, n * yy - y**2
    meaningful = (n >= 3) & (np.minimum(spread_x, spread_y) > 1e-4 * n**2)
    return np.asarray(
        np.clip((n * xy - x * y) / np.sqrt(np.where(meaningful, spread_x * spread_y, np.nan)), -1, 1)
    )
