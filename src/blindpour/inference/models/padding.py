"""A table in the form that a compiled model takes: padded to one of a few shapes, with masks."""

from typing import Any, NamedTuple

import numpy as np

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.models.hints import Hint, group_hints, price_hints, taster_hints, trait_hints
from blindpour.inference.models.loners import find_loners
from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.models.shapes import Shape
from blindpour.inference.models.tiles import Tiles, tiles_of
from blindpour.inference.scale import Scale


class Grid(NamedTuple):
    """Items by tasters, which is fastest for one evening's table."""

    counts: Any
    sums: Any


class Features(NamedTuple):
    """Each item's traits. Level 0 stands for unknown."""

    style: Any
    origin: Any
    price: Any  # in doublings from the typical price
    levels: Any  # 0, 1, 2, ...


class Groups(NamedTuple):
    level: Any  # each taster's group, where 0 stands for everyone else
    sizes: Any  # of each level


class ModelData(NamedTuple):
    scores: Grid | Tiles
    counts: Any  # of each taster's scores, and 0 for padding
    sums: Any
    squares: Any
    is_item: Any
    has_taste: Any  # 1 for a taster on the taste axis, and 0 for a loner or padding
    floor: Any  # under the noise variance of a taster who uses the scale as the table does
    fixed_noise: Any  # each taster's variance from rounding, and from being a loner
    least_taste: Any  # of the spread of T
    features: Features | None
    groups: Groups | None
    hints: dict[str, Hint]


def pad(
    table: ScoreTable,
    shape: Shape,
    features: Features | None = None,
    least_taste: float = 0,
    group: Array | None = None,
) -> ModelData:
    """The table as a model of this shape takes it. `group` is each taster's, if the shape has groups."""

    def by_taster(values: Array) -> Array:
        return _padded(np.bincount(table.taster, values), shape.tasters)

    ones = np.ones_like(table.score)
    scores: Grid | Tiles
    if shape.tiles:
        scores = Tiles(*(_padded(part, shape.tiles) for part in tiles_of(table)))
    else:
        scores = Grid(*np.zeros((2, shape.items, shape.tasters), np.float32))
        np.add.at(scores.counts, (table.item, table.taster), 1)
        np.add.at(scores.sums, (table.item, table.taster), table.score)
    loners, rounding = find_loners(table), table.step**2 / 12
    hints = _padded_hints(taster_hints(table, shape.model, loners), shape.tasters)
    if features:
        hints |= _padded_hints(trait_hints(table, "style", features.style), shape.levels)
        hints |= _padded_hints(trait_hints(table, "origin", features.origin), shape.levels)
        hints |= _padded_hints(price_hints(table, features.price), shape.levels)
        style, origin, price = (_padded(trait, shape.items) for trait in features[:3])
        features = Features(style, origin, price, _padded(features.levels, shape.levels))
    groups = None
    if group is not None:
        groups = Groups(_padded(group, shape.tasters), _padded(np.bincount(group), shape.groups))
        bias = Hint(*(part[: table.tasters] for part in hints["B_offset"]))
        hints |= _padded_hints(group_hints(bias, group), shape.groups)
    return ModelData(
        scores,
        counts=by_taster(ones),
        sums=by_taster(table.score),
        squares=by_taster(table.score**2),
        is_item=_padded(np.ones(table.items), shape.items),
        has_taste=_padded(~loners.is_loner, shape.tasters),
        floor=np.float32(table.floor - rounding),
        fixed_noise=_padded(loners.noise, shape.tasters) + np.float32(rounding),
        least_taste=np.float32(least_taste),
        features=features,
        groups=groups,
        hints=hints,
    )


def example(shape: Shape) -> ModelData:
    """ModelData of this shape, to compile for."""
    table = ScoreTable.from_dataset(Dataset(Scale(0, 1, 1), [0], [Rating(0, 0, 0)]))
    level = np.zeros(1, int)
    features = Features(level, level, np.zeros(1), level) if shape.levels else None
    return pad(table, shape, features, group=level if shape.groups else None)


def _padded_hints(hints: dict[str, Hint], size: int) -> dict[str, Hint]:
    return {
        site: Hint(*(_padded(part, size) if np.ndim(part) else np.float32(part) for part in hint))
        for site, hint in hints.items()
    }


def _padded(values: Array, size: int) -> Array:
    padded = np.zeros((size, *values.shape[1:]), np.int32 if values.dtype.kind == "i" else np.float32)
    padded[: len(values)] = values
    return padded
