"""The evening's awards. Somebody always comes top, so each asks for more than luck would give."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np

from blindpour.inference.dataset import Dataset, Rating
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


def most_divisive(
    table: ScoreTable, split_over: list[int], drink_of: Mapping[int, int] | None = None
) -> int | None:
    """The drink whose scores vary most, harshness aside, if it split the table or passes an F test.

    With `drink_of`, each item is a drink on one night, and only the spread within a night counts.
    """
    poured = [drink_of[item] for item in table.item_ids] if drink_of else table.item_ids
    ids, drink = np.unique(poured, return_inverse=True)
    freedom = np.bincount(drink, table.item_counts - 1.0)
    squares = np.bincount(drink[table.item], table.residuals**2)
    met_a_table = np.bincount(drink, np.bincount(table.cells.item) >= 3) > 0
    variance = np.where(met_a_table, squares / np.maximum(freedom, 1), 0)
    top = int(variance.argmax())
    rest = table.freedom - freedom[top]
    if (
        rest < 2
        or np.sum(variance > 0.99 * variance[top]) != 1
        or not any(np.ptp(table.score[table.item == item]) for item in np.flatnonzero(drink == top))
    ):
        return None
    ratio = variance[top] / max(
        (squares.sum() - squares[top]) / (freedom.sum() - freedom[top]), table.step**2 / 12
    )
    # Paulson's approximation: the cube root of an F ratio is nearly Normal.
    root, a, b = np.cbrt(ratio), 2 / (9 * freedom[top]), 2 / (9 * rest)
    z = ((1 - b) * root - (1 - a)) / np.sqrt(b * root**2 + a)
    supported = ids[top] in split_over or z > NormalDist().inv_cdf(1 - 0.05 / len(ids))
    return int(ids[top]) if supported else None


def divisive_in_club(datasets: list[Dataset], joined: Dataset) -> int | None:
    """The drink that divided its tables most. One that all loved once and all disliked later divided nobody.

    `joined` holds the datasets' ratings in their order, on one scale.
    """
    nights = (night for night, dataset in enumerate(datasets) for _ in dataset.ratings)
    pours: dict[tuple[int, int], int] = {}  # a number for each drink on each night
    ratings = [
        Rating(rating.taster, pours.setdefault((night, rating.item), len(pours)), rating.score)
        for night, rating in zip(nights, joined.ratings, strict=True)
    ]
    table = ScoreTable.from_dataset(Dataset(joined.scale, list(pours.values()), ratings))
    return most_divisive(table, [], {pour: item for (_, item), pour in pours.items()})
