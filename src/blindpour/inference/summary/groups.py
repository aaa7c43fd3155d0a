"""Whether groups of tasters differ, in harshness or in taste, by more than luck."""

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import Harshness
from blindpour.inference.sampling.posterior import Posterior, all_draws

# How often luck may pass for each kind of difference. Together they leave some room under 1 in 10.
_LUCKY_HARSHNESS, LUCKY_TASTE = 0.03, 0.04
_SHUFFLES = 1999


def harshness(posterior: Posterior, level: Array) -> list[Harshness]:
    """Each group's, against the average taster of them all. `level` numbers them from 1, with 0 for none."""
    sizes = np.bincount(level)[1:]
    draws = posterior.table.unit * all_draws(posterior.draws["group"])[:, 1 : 1 + len(sizes)]
    draws -= np.average(draws, axis=1, weights=sizes, keepdims=True)
    # Two groups mirror each other, and so give luck only one try.
    luck = _LUCKY_HARSHNESS / 2 / (len(sizes) if len(sizes) > 2 else 1)
    found = []
    for own in draws.T:
        least, low, high, most = np.quantile(own, [luck, 0.1, 0.9, 1 - luck]).tolist()
        points, interval = float(own.mean()), (low, high)
        if least > 0 or most < 0:
            found.append(Harshness(points, interval, "tougher" if points > 0 else "more_generous"))
        else:
            found.append(Harshness(points, interval, "unclear"))
    return found


def taste_p_value(table: ScoreTable, level: Array) -> float:
    """How often groups drawn at random disagree on the items as much as these, whatever their harshness."""
    cells, members = table.cells, np.flatnonzero(level)
    of_item, of_taster = table.effects
    is_compared = level[cells.taster] > 0
    item, taster = cells.item[is_compared], cells.taster[is_compared]
    liking = cells.score[is_compared] - of_item[item] - of_taster[taster]

    def disagreement(level: Array) -> float:
        cell = level[taster] * table.items + item
        return float(np.sum(np.bincount(cell, liking) ** 2 / np.maximum(np.bincount(cell), 1)))

    rng, shuffled, found = np.random.default_rng(0), level.copy(), disagreement(level)
    as_large = 0
    for _ in range(_SHUFFLES):
        shuffled[members] = rng.permutation(level[members])
        as_large += disagreement(shuffled) >= found - 1e-9
    return (1 + as_large) / (1 + _SHUFFLES)
