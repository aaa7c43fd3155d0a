"""Whether the table split into two camps along the taste axis, and over which items."""

import numpy as np

from blindpour.inference.posterior import Posterior, flat
from blindpour.inference.result import Note


def split_notes(posterior: Posterior) -> list[Note]:
    table = posterior.table
    T, U = flat(posterior.T), flat(posterior.u_mean)
    # The axis has no sign of its own, so turn every draw the way of the axis that they have in common.
    axis = T[-1]
    for _ in range(5):
        turn = np.sign(T @ axis)[:, None]
        axis = (turn * T).mean(axis=0)
    leaning = np.mean(turn * T > 0, axis=0)
    camps = leaning > 0.9, leaning < 0.1
    if not axis.any() or min(camp.sum() for camp in camps) < max(2, 0.15 * table.tasters):
        return []

    liking = (turn * U).mean(axis=0)
    gap = np.abs(liking * (axis[camps[0]].mean() - axis[camps[1]].mean()))
    noise = np.sqrt(posterior.variance[..., camps[0] | camps[1]].mean())
    both_scored = np.logical_and(*(np.bincount(table.item, camp[table.taster]) > 0 for camp in camps))
    divided = both_scored & (gap > max(1.5 * noise, gap.max() / 2, table.step))
    items = [table.item_ids[item] for item in np.argsort(-gap.round(2), kind="stable") if divided[item]]
    return [Note("split", items)] if items else []
