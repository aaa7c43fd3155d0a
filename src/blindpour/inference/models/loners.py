"""Finds the tasters who stray from the table in a way that nobody shares: a joker, a contrarian, a slip.

The model could explain one such person as noisy, as a taste of their own, or as the only good judge. Those
are separate peaks of the posterior, which rank the samples differently and between which chains seldom cross.
So the matter is settled beforehand: it takes two to make a taste, and what a loner adds is noise.
"""

from typing import NamedTuple

import numpy as np

from blindpour.inference.models.score_table import Array, ScoreTable

_STRAYING = 2  # times the median taster's squared residuals
_LUCK = 2  # standard deviations
_SHARED = 0.25  # of a taster's squared residuals, found again among the others'
_MOST_EXAMINED = 12  # only those who stray most could take the model over
_UNDERSTATED = 1.2  # a loner pulls the samples' means their way, which hides part of their residuals


class Loners(NamedTuple):
    is_loner: Array  # for each taster
    noise: Array  # the variance that they have beyond an unlucky ordinary taster's, or 0


def find_loners(table: ScoreTable) -> Loners:
    squares = table.taster_means(table.residuals**2)
    usual = max(float(np.median(squares[table.taster])), table.step**2 / 12)
    # With few scores, somebody strays that far by luck. These are a χ²'s median and standard deviation.
    free = np.maximum(table.taster_counts * table.freedom / len(table.score), 1)
    by_luck = usual / (1 - 2 / (9 * free)) ** 3 * (1 + _LUCK * np.sqrt(2 / free))
    # What luck could give stays ordinary noise. Taking the unlucky out of the table's noise whole would make
    # everyone else look more precise than they are, and their intervals too narrow.
    excess = squares - np.maximum(_STRAYING * usual, by_luck)
    is_loner = np.zeros(table.tasters, bool)
    for taster in np.argsort(-excess * table.taster_counts, kind="stable")[:_MOST_EXAMINED]:
        if excess[taster] > 0:
            is_loner[taster] = _share_with_others(table, taster, usual) < _SHARED
    noise = _UNDERSTATED * excess * len(table.score) / max(1, table.freedom)
    return Loners(is_loner, np.where(is_loner, noise, 0))


def _share_with_others(table: ScoreTable, taster: int, usual: float) -> float:
    """How much of this taster's residuals recurs, beyond chance, in those who stray the same way."""
    pattern = np.bincount(table.item, table.residuals * (table.taster == taster))[table.item]
    along = np.bincount(table.taster, table.residuals * pattern)
    explained = along**2 / (np.bincount(table.taster, pattern**2) + 1e-9)
    allies = along > 0
    allies[taster] = False
    return float(np.sum(explained[allies] - usual) / (explained[taster] + 1e-9))
