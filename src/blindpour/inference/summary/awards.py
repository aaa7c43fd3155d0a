"""The evening's awards. Somebody always comes top, so each asks for more than luck would give."""

from statistics import NormalDist

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import Awards
from blindpour.inference.sampling.posterior import Posterior, all_draws
from blindpour.inference.summary.agreement import agreement, beyond_luck


def awards(posterior: Posterior, split_over: list[int]) -> Awards:
    table, harshness = posterior.table, all_draws(posterior.harshness)
    toughest, generous, closest = _extreme(table, harshness), _extreme(table, -harshness), _closest(table)
    return Awards(
        divisive_item=most_divisive(table, split_over),
        toughest_taster=toughest,
        generous_taster=generous,
        # Furthest from the table and most like it can both be true, but read as a contradiction.
        closest_taster=None if closest in (toughest, generous) else closest,
    )


def _extreme(table: ScoreTable, draws: Array) -> int | None:
    """The taster who is probably the highest, and almost surely above the table."""
    taster = int(draws.mean(axis=0).argmax())
    highest, above = np.mean(draws.argmax(axis=1) == taster), np.mean(draws[:, taster] > 0)
    return table.taster_ids[taster] if highest > 0.6 and above > 0.975 else None


def _closest(table: ScoreTable) -> int | None:
    """The taster whose scores follow the others' best, if they really do and nobody is level with them."""
    r, n = agreement(table)
    if table.tasters < 3:
        return None
    supported = np.where(beyond_luck(r, n, tries=np.array(2 * table.tasters)), r, 0)
    second, best = np.sort(supported)[-2:]
    return table.taster_ids[int(supported.argmax())] if best >= 0.5 and best - second >= 0.01 else None


def most_divisive(table: ScoreTable, split_over: list[int]) -> int | None:
    """The item whose scores vary most, harshness aside, if it split the table or passes an F test."""
    freedom = table.item_counts - 1.0
    squares = table.item_means(table.residuals**2) * table.item_counts
    variance = np.where(np.bincount(table.cells.item) >= 3, squares / np.maximum(freedom, 1), 0)
    item = int(variance.argmax())
    rest = table.freedom - freedom[item]
    if (
        rest < 2
        or np.sum(variance > 0.99 * variance[item]) != 1
        or np.ptp(table.score[table.item == item]) == 0
    ):
        return None
    ratio = variance[item] / max(
        (squares.sum() - squares[item]) / (freedom.sum() - freedom[item]), table.step**2 / 12
    )
    # Paulson's approximation: the cube root of an F ratio is nearly Normal.
    root, a, b = np.cbrt(ratio), 2 / (9 * freedom[item]), 2 / (9 * rest)
    z = ((1 - b) * root - (1 - a)) / np.sqrt(b * root**2 + a)
    supported = table.item_ids[item] in split_over or z > NormalDist().inv_cdf(1 - 0.05 / table.items)
    return table.item_ids[item] if supported else None
