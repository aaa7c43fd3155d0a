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

    flights = []
    for distinct in comparable.values():
        if len(distinct) > 1:
            items = np.array(list(distinct.values()))
            flights.append((items, np.array([scores[item] for item in items])))

    # Joining two items moves both, which can put them out of order with a third.
    while (wrong := _wrong_pairs(flights, group_means(adjusted, labels))).size:
        better, worse = wrong
        while True:
            figures = group_means(adjusted, labels)
            worst = np.argmax(figures[worse] - figures[better])
            if figures[worse[worst]] <= figures[better[worst]]:
                break
            labels[labels == labels[worse[worst]]] = labels[better[worst]]
    return labels


def _wrong_pairs(flights: list[tuple[Array, Array]], figures: Array) -> Array:
    """Two rows: items, and for each the highest placed of those that it beat with everyone and yet trails.

    A flight is items that had the same tasters, with a row of scores for each.
    """
    pairs = []
    for items, rows in flights:
        for item, row in zip(items, rows, strict=True):
            ahead = figures[items] > figures[item]
            beaten = items[ahead][(row >= rows[ahead]).all(axis=1)]
            if beaten.size:
                pairs.append((item, beaten[figures[beaten].argmax()]))
    return np.array(pairs, int).T


def group_means(values: Array, labels: Array) -> Array:
    """Each value replaced by the mean of those with its label."""
    return np.asarray(np.bincount(labels, values)[labels] / np.bincount(labels)[labels])
