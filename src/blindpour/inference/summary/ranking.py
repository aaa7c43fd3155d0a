"""Ranks, with ties, from the figure that decides them."""

from collections.abc import Callable

from msgspec.structs import replace

from blindpour.inference.result import ItemResult
from blindpour.inference.scale import Scale


def rank_items(
    items: list[ItemResult],
    figures: dict[int, float],
    scale: Scale,
    within_error: Callable[[int, int], bool] = lambda first, second: False,
) -> list[ItemResult]:
    """Best first. Items without a figure come last, and equals keep their pouring order.

    An item is measured against the first of a tie, not its last, or a long list would be one chain of ties.
    """
    precision = 0.999 * 10.0**-scale.decimals  # figures a whole shown digit apart differ, rounding or not
    ordered = sorted(figures, key=lambda item: -figures[item])
    ranks: dict[int, int] = {}
    for index, item in enumerate(ordered):
        ranks[item] = index + 1
        if index:
            previous = ordered[index - 1]
            first = ordered[ranks[previous] - 1]
            if (
                scale.format_average(figures[previous]) == scale.format_average(figures[item])
                or figures[first] - figures[item] < precision
                or within_error(first, item)
            ):
                ranks[item] = ranks[previous]
    ranked = sorted((item for item in items if item.id in ranks), key=lambda item: -figures[item.id])
    unranked = [item for item in items if item.id not in ranks]
    return [replace(item, rank=ranks[item.id]) for item in ranked] + unranked
