"""The few sizes that models are compiled for. A table is padded to the first that holds it."""

from typing import NamedTuple

from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.tiles import tiles_of
from blindpour.inference.result import Model

_USUAL = ((16, 16), (32, 32), (40, 56), (256, 16), (128, 56), (512, 56))  # tasters and items
# Tasters, items and tiles. Few and far apart, so that a growing club, or one year of it, seldom compiles.
_USUAL_CLUBS = ((32, 128, 64), (64, 384, 320), (128, 1024, 896))
_USUAL_LEVELS = 64
_LARGE = 2048


class Shape(NamedTuple):
    model: Model
    tasters: int
    items: int
    tiles: int = 0  # or 0 for one whole grid
    levels: int = 0  # how many styles, and how many origins, or 0 without traits
    groups: int = 0  # how many of tasters, or 0 without any


def table_shape(model: Model, table: ScoreTable) -> Shape:
    """One whole grid, unless the table is both unusually large and mostly empty."""
    grid = grid_shape(model, table.tasters, table.items)
    sparse = len(table.score) * 4 < table.tasters * table.items
    return tiled_shape(model, table) if sparse and (grid.tasters, grid.items) not in _USUAL else grid


def grid_shape(model: Model, tasters: int, items: int) -> Shape:
    for size in _USUAL:
        if tasters <= size[0] and items <= size[1]:
            return Shape(model, *size)
    return Shape(model, _round_up(tasters, 16), _round_up(items, 16))


def club_shape(model: Model, table: ScoreTable, levels: int) -> Shape:
    """The shape for a joint fit whose traits have this many levels, or 0 without traits."""
    if not levels and table.tasters <= _USUAL[0][0] and table.items <= _USUAL[0][1]:
        return Shape(model, *_USUAL[0])  # which an evening has compiled already
    tiles = len(tiles_of(table).band)
    for size in _USUAL_CLUBS:
        if table.tasters <= size[0] and table.items <= size[1] and tiles <= size[2]:
            return Shape(model, *size, _round_up(levels, _USUAL_LEVELS))
    return tiled_shape(model, table, levels)


def tiled_shape(model: Model, table: ScoreTable, levels: int = 0) -> Shape:
    tasters, items = _round_up(table.tasters, 32), _round_up(table.items, 128)
    tiles = _round_up(len(tiles_of(table).band), 64)
    return Shape(model, tasters, items, tiles, levels and _round_up(levels, _USUAL_LEVELS))


def nearby_shapes(model: Model, tasters: int, items: int) -> list[Shape]:
    """What a table may need by its reveal, after latecomers, added samples and voids. Likeliest first."""
    most_tasters, most_items = max(tasters, _USUAL[-1][0]), max(items, _USUAL[-1][1])
    sizes = [
        (min(some_tasters, most_tasters), min(some_items, most_items))
        for some_items in (items, items + 3, items * 3 // 4)
        for some_tasters in (tasters, tasters + 4, tasters * 5 // 4 + 5, tasters - 1, tasters * 3 // 4)
    ]
    return list(dict.fromkeys(grid_shape(model, *size) for size in sizes))


def _round_up(size: int, least: int) -> int:
    """The next of 2, 3, 4, 6, 8, 12, ..., so that a growing club seldom needs a new compilation.

    A very large fit outlasts its compilation, so there the steps are four times as fine.
    """
    size = max(size, least)
    step = 1 << ((size - 1).bit_length() - (4 if size > _LARGE else 2))
    return -(-size // step) * step
