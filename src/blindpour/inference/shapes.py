"""The few sizes that models are compiled for. A table is padded to the first that holds it."""

from typing import NamedTuple

from blindpour.inference.result import Model

_USUAL = ((16, 16), (40, 56), (256, 16), (128, 56), (512, 56))  # tasters and items


class Shape(NamedTuple):
    model: Model
    tasters: int
    items: int
    scores: int = 0  # the length of a list of scores, or 0 for a grid
    levels: int = 0  # how many styles, and how many origins, or 0 without traits


def table_shape(model: Model, tasters: int, items: int, scores: int) -> Shape:
    for size in _USUAL:
        if tasters <= size[0] and items <= size[1]:
            return Shape(model, *size)
    if scores * 20 < tasters * items:
        return list_shape(model, tasters, items, scores)
    return Shape(model, _round_up(tasters, 16), _round_up(items, 16))


def list_shape(model: Model, tasters: int, items: int, scores: int, levels: int = 0) -> Shape:
    levels = levels and _round_up(levels, 32)
    return Shape(model, _round_up(tasters, 32), _round_up(items, 128), _round_up(scores, 1024), levels)


def nearby_shapes(model: Model, tasters: int, items: int) -> list[Shape]:
    """What a table may need by its reveal, after latecomers, added samples and voids. Likeliest first."""
    sizes = [
        (some_tasters, some_items)
        for some_items in (items, min(items + 3, max(items, _USUAL[-1][1])), items * 3 // 4)
        for some_tasters in (
            tasters,
            min(tasters * 5 // 4 + 5, max(tasters, _USUAL[-1][0])),
            tasters * 3 // 4,
        )
    ]
    return list(dict.fromkeys(table_shape(model, *size, scores=size[0] * size[1]) for size in sizes))


def _round_up(size: int, least: int) -> int:
    """The next of 2, 3, 4, 6, 8, 12, ..., so that a growing club seldom needs a new compilation."""
    power = 1 << (max(size, least) - 1).bit_length()
    return power * 3 // 4 if max(size, least) <= power * 3 // 4 else power
