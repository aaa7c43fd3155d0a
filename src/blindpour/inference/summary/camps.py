"""Whether the table split into two camps, and over which items."""

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.sampling.posterior import Posterior, all_draws

_SMALLEST_CAMP = 0.15  # of the table, and at least two people
# How sure each taster's side must be, and then how many times wider the gap than the spread within a camp.
# The second pair is for very short flights, where the model is never sure of sides.
_PROOFS = ((0.77, 3.7), (0.5, 8))


def divided_items(posterior: Posterior) -> list[int]:
    """Widest gap first. The taste axis proposes the camps, and their own scores must bear it out."""
    table = posterior.table
    leaning = _leaning(all_draws(posterior.T))
    for sureness, wide in _PROOFS:
        camps = leaning > sureness, leaning < 1 - sureness
        if min(camp.sum() for camp in camps) < max(2, _SMALLEST_CAMP * table.tasters):
            continue
        gaps = _gaps(table, camps)
        if gaps.max() >= wide:
            divided = [
                item for item in np.argsort(-gaps, kind="stable") if gaps[item] >= max(2.5, gaps.max() / 2)
            ]
            return [table.item_ids[item] for item in divided]
    return []


def _leaning(T: Array) -> Array:
    """Each taster's chance of being on one side of the axis, once all its draws are turned the same way."""
    axis = T[-1]
    for _ in range(5):
        turned = np.sign(T @ axis)[:, None] * T
        axis = turned.mean(axis=0)
    return np.asarray(np.mean(turned > 0, axis=0) + np.mean(turned == 0, axis=0) / 2)


def _gaps(table: ScoreTable, camps: tuple[Array, Array]) -> Array:
    """Between the camps, for the items that one liked more than its own usual and the other less."""
    liking = table.score - table.taster_means(table.score)[table.taster]
    means, counts, squares = [], [], 0.0
    for camp in camps:
        member = camp[table.taster]
        counts.append(np.bincount(table.item, member))
        means.append(np.bincount(table.item, liking * member) / np.maximum(counts[-1], 1))
        squares += np.sum(member * (liking - means[-1][table.item]) ** 2)
    freedom = np.sum(counts) - np.count_nonzero(counts) - np.sum(camps) + 2
    within = np.sqrt(max(squares / max(freedom, 1), table.step**2 / 12))
    gap = np.abs(means[0] - means[1]) * (means[0] * means[1] < 0) * (np.min(counts, axis=0) >= 2)
    return np.asarray((gap / within).round(6))
