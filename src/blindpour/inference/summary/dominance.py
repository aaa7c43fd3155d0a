"""Keeps a promise that the model alone does not: what everyone liked at least as much never ranks lower."""

from collections import defaultdict

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable


def dominance_groups(table: ScoreTable, adjusted: Array) -> Array:
    """A label for each item. Items with one label must share their figures.

    Those are items with the same scores from the same tasters, and items that the model put in the wrong
    order although each of their tasters scored one at least as high as the other.
    """
    cells = table.cells
    starts = np.searchsorted(cells.item, np.arange(1, table.items))
    scores = np.split(cells.score.round(9) + 0.0, starts)
    labels = np.arange(table.items)
    comparable: dict[bytes, dict[bytes, int]] = defaultdict(dict)
    for item, tasters in enumerate(np.split(cells.taster, starts)):
        labels[item] = comparable[tasters.tobytes()].setdefault(scores[item].tobytes(), item)

    pairs = [np.empty((2, 0), int)]
    for distinct in comparable.values():
        items = np.array(list(distinct.values()))
        rows = np.array([scores[item] for item in items])
        for item, row in zip(items, rows, strict=True):
            below = items[(row >= rows).all(axis=1)]
            pairs.append(np.stack([np.full_like(below, item), below]))
    better, worse = np.hstack(pairs)

    while True:
        figures = group_means(adjusted, labels)
        worst = np.argmax(figures[worse] - figures[better])
        if figures[worse[worst]] <= figures[better[worst]]:
            return labels
        labels[labels == labels[worse[worst]]] = labels[better[worst]]


def group_means(values: Array, labels: Array) -> Array:
    """Each value replaced by the mean of those with its label."""
    return np.asarray(np.bincount(labels, values)[labels] / np.bincount(labels)[labels])
