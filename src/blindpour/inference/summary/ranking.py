"""Ranks, with ties, from the figure that decides them."""

from collections.abc import Callable
from statistics import fmean

from msgspec.structs import replace

from blindpour.inference.result import ItemResult
from blindpour.inference.scale import Scale


def rank_items(items: list[ItemResult], figures: dict[int, float], scale: Scale) -> list[ItemResult]:
    """Best first, and those without a figure last. Items tie if their figures show the same."""
    ranked = sorted((item for item in items if item.id in figures), key=lambda item: -figures[item.id])
    ranks: dict[str, int] = {}
    for index, item in enumerate(ranked):
        rank = ranks.setdefault(scale.format_average(figures[item.id]), index + 1)
        ranked[index] = replace(item, rank=rank)
    return ranked + [item for item in items if item.id not in figures]


def pool_ties(estimates: list[float], scale: Scale, within_error: Callable[[int, int], bool]) -> list[float]:
    """Give estimates that are too close to tell apart their mean. `within_error` takes two of their indices.

    Each is measured against the first of a tie, not its last, or a long list would be one chain of ties.
    """
    precision = 0.999 * 10.0**-scale.decimals  # figures a whole shown digit apart differ, rounding or not
    ties: list[list[int]] = []
    for index in sorted(range(len(estimates)), key=lambda index: -estimates[index]):
        if ties and (
            scale.format_average(estimates[ties[-1][-1]]) == scale.format_average(estimates[index])
            or estimates[ties[-1][0]] - estimates[index] < precision
            or within_error(ties[-1][0], index)
        ):
            ties[-1].append(index)
        else:
            ties.append([index])
    pooled = list(estimates)
    for tie in ties:
        mean = fmean(estimates[index] for index in tie)
        for index in tie:
            pooled[index] = mean
    return pooled
