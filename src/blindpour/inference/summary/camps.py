"""Whether the table split into two camps, and over which items."""

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import Camp, Note
from blindpour.inference.sampling.posterior import Posterior, all_draws

_SMALLEST_CAMP = 0.15  # of the table, and at least two people
_SURE = 0.77  # of a taster's side
# How many times wider the gap must be than the spread within a camp. The second is for very short flights,
# where the model is never sure of sides.
_WIDE, _WIDE_IF_UNSURE = 3.7, 8


def split_note(posterior: Posterior) -> Note | None:
    """The camps and what divides them. The taste axis proposes them, and their scores must bear it out."""
    table = posterior.table
    leaning = _leaning(all_draws(posterior.T))
    sure, unsure = (leaning > _SURE, leaning < 1 - _SURE), _sides_by_scores(table, leaning - 0.5)
    for sides, wide in ((sure, _WIDE), (unsure, _WIDE_IF_UNSURE)):
        if min(side.sum() for side in sides) < max(2, _SMALLEST_CAMP * table.tasters):
            continue
        gaps = _gaps(table, sides)
        widths = np.abs(gaps)
        if widths.max() >= wide:
            divided = np.argsort(-widths, kind="stable")[: np.sum(widths >= max(2.5, widths.max() / 2))]
            ids = np.array(table.item_ids)[divided]
            camps = [
                Camp(int(sides[0].sum()), ids[gaps[divided] > 0].tolist()),
                Camp(int(sides[1].sum()), ids[gaps[divided] < 0].tolist()),
            ]
            camps.sort(key=lambda camp: (-camp.tasters, camp.liked))
            return Note("split", ids.tolist(), camps)
    return None


def _leaning(T: Array) -> Array:
    """Each taster's chance of being on one side of the axis, once all its draws are turned the same way."""
    axis = T[-1]
    for _ in range(5):
        turns = np.sign(T @ axis)
        axis = turns @ T
        axis /= np.abs(axis).max() + 1e-20
    turned = turns[:, None] * T
    return np.asarray(np.mean(turned > 0, axis=0) + np.mean(turned == 0, axis=0) / 2)


def _sides_by_scores(table: ScoreTable, leaning: Array) -> tuple[Array, Array]:
    """The side that each taster's own scores are nearer to. A faint leaning may be Monte Carlo error."""
    axis = np.bincount(table.item, leaning[table.taster] * table.residuals)
    along = np.bincount(table.taster, axis[table.item] * table.residuals)
    return along > 0, along < 0


def _gaps(table: ScoreTable, camps: tuple[Array, Array]) -> Array:
    """The first camp's liking less the second's, where one is above its own usual and the other below."""
    liking = table.score - table.taster_means(table.score)[table.taster]
    means, counts, squares = [], [], 0.0
    for camp in camps:
        member = camp[table.taster]
        counts.append(np.bincount(table.item, member))
        means.append(np.bincount(table.item, liking * member) / np.maximum(counts[-1], 1))
        squares += np.sum(member * (liking - means[-1][table.item]) ** 2)
    freedom = np.sum(counts) - np.count_nonzero(counts) - np.sum(camps) + 2
    within = np.sqrt(max(squares / max(freedom, 1), table.step**2 / 12))
    gap = (means[0] - means[1]) * (means[0] * means[1] < 0) * (np.min(counts, axis=0) >= 2)
    return np.asarray((gap / within).round(6))
