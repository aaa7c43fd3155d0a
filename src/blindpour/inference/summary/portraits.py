"""What kind of taster each person is."""

import math
from collections.abc import Callable

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import TasterResult
from blindpour.inference.sampling.posterior import Posterior, all_draws, blocks, densest_interval
from blindpour.inference.summary.agreement import agreement, twins


def portraits(posterior: Posterior) -> list[TasterResult]:
    table = posterior.table
    harshness, harshness_intervals = _summary(table.unit * posterior.harshness, _central_interval)
    discrimination, discrimination_intervals = _summary(posterior.discrimination, densest_interval)
    agreements, gaps, twins_of = _optional(agreement(table)[0]), _optional(_repeat_gaps(table)), twins(table)
    return [
        TasterResult(
            id=taster,
            n=int(table.taster_counts[j]),
            harshness=harshness[j],
            harshness_interval=harshness_intervals[j],
            discrimination=discrimination[j],
            discrimination_interval=discrimination_intervals[j],
            agreement=agreements[j],
            repeat_gap=gaps[j],
            twins=twins_of.get(taster, []),
        )
        for j, taster in enumerate(table.taster_ids)
    ]


def _central_interval(draws: Array) -> Array:
    """For each row of draws, the middle 80%.

    For a symmetric posterior that is the densest interval too. But the shortest of all the intervals that a
    thousand draws offer is short by luck, and holds less than it says.
    """
    return np.quantile(draws, [0.1, 0.9], axis=-1).T


def _summary(
    draws: Array, interval: Callable[[Array], Array]
) -> tuple[list[float], list[tuple[float, float]]]:
    """Each taster's mean and interval."""
    by_taster = all_draws(draws).T
    intervals = np.vstack([interval(by_taster[some]) for some in blocks(len(by_taster))]).tolist()
    return draws.mean(axis=(0, 1), dtype=float).tolist(), [(low, high) for low, high in intervals]


def _repeat_gaps(table: ScoreTable) -> Array:
    """In points, the mean distance between two scores that a taster gave to one item. NaN without repeats."""
    counts = table.cells.counts
    # A cell's scores are sorted, so each is added once for every score below it and taken for each above.
    below = np.arange(len(table.score)) - np.repeat(np.cumsum(counts) - counts, counts)
    above = np.repeat(counts, counts) - 1 - below
    distance, pairs = (
        np.bincount(table.taster, table.score * (below - above)),
        np.bincount(table.taster, below),
    )
    return np.asarray(np.abs(table.unit * distance / np.where(pairs, pairs, np.nan)).round(9))


def _optional(values: Array) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]
