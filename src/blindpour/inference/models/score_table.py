"""A dataset as arrays of standardised scores, with a rough fit that needs no sampling."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from blindpour.inference.dataset import Dataset

Array = NDArray[Any]


class Cells(NamedTuple):
    """A row for each item and taster who met, in order of item, with repeat pours averaged."""

    item: Array
    taster: Array
    score: Array
    counts: Array


@dataclass(frozen=True)
class ScoreTable:
    taster_ids: list[int]
    item_ids: list[int]  # only those that were scored
    taster: Array  # for each score, an index into taster_ids
    item: Array
    score: Array  # standardised
    centre: float
    unit: float  # points of the scale in one standardised unit
    step: float  # of the scale, standardised

    @classmethod
    def from_dataset(cls, dataset: Dataset) -> Self:
        ratings = sorted(dataset.ratings, key=lambda rating: (rating.item, rating.taster, rating.score))
        taster_ids, taster = np.unique([rating.taster for rating in ratings], return_inverse=True)
        item_ids, item = np.unique([rating.item for rating in ratings], return_inverse=True)
        points = np.array([rating.score for rating in ratings], dtype=float)
        centre = float(points.mean())
        unit = float(points.std(ddof=1)) if np.ptp(points) > 1e-6 * dataset.scale.step else dataset.scale.step
        score = (points - centre) / unit
        step = dataset.scale.step / unit
        return cls(taster_ids.tolist(), item_ids.tolist(), taster, item, score, centre, unit, step)

    @property
    def tasters(self) -> int:
        return len(self.taster_ids)

    @property
    def items(self) -> int:
        return len(self.item_ids)

    @cached_property
    def taster_counts(self) -> Array:
        return np.bincount(self.taster)

    @cached_property
    def item_counts(self) -> Array:
        return np.bincount(self.item)

    @cached_property
    def cells(self) -> Cells:
        keys, starts, counts = np.unique(
            self.item * self.tasters + self.taster, return_index=True, return_counts=True
        )
        item, taster = np.divmod(keys, self.tasters)
        return Cells(item, taster, np.add.reduceat(self.score, starts) / counts, counts)

    def taster_means(self, values: Array) -> Array:
        return np.asarray(np.bincount(self.taster, values) / self.taster_counts)

    def item_means(self, values: Array) -> Array:
        return np.asarray(np.bincount(self.item, values) / self.item_counts)

    @cached_property
    def effects(self) -> tuple[Array, Array]:
        """Least squares for score = the item's effect + the taster's effect."""
        of_taster = np.zeros(self.tasters)
        for _ in range(20):
            of_item = self.item_means(self.score - of_taster[self.taster])
            of_taster = self.taster_means(self.score - of_item[self.item])
        return of_item, of_taster

    @cached_property
    def residuals(self) -> Array:
        of_item, of_taster = self.effects
        return np.asarray(self.score - of_item[self.item] - of_taster[self.taster])

    @property
    def freedom(self) -> int:
        """The residuals' degrees of freedom."""
        return max(0, len(self.score) - self.items - self.tasters + 1)

    @cached_property
    def floor(self) -> float:
        """The least noise variance that a taster can have: nobody is infinitely precise."""
        # The median taster's residuals, so that one joker cannot raise it for all.
        unexplained = np.median(self.taster_means(self.residuals**2)[self.taster])
        variance = float(unexplained) * len(self.score) / max(1, self.freedom)
        return max(self.step**2 / 12 + variance / 4, 0.01)
