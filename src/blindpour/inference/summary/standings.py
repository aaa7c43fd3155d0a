"""The items' figures, their ranks, and how sure the win is."""

from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from blindpour.inference.models.score_table import Array
from blindpour.inference.result import CLEAR_LEAD, Basis, ItemResult
from blindpour.inference.sampling.convergence import squared_error
from blindpour.inference.sampling.posterior import Posterior, densest_interval
from blindpour.inference.scale import Scale
from blindpour.inference.summary.dominance import dominance_groups, group_means
from blindpour.inference.summary.ranking import rank_items

_LUCKY_WINNERS = 0.05


class Standings(NamedTuple):
    items: list[ItemResult]
    verdict: Literal["clear", "close", "tie", "single"]
    p_lead: float | None


def standings(posterior: Posterior, averages: list[ItemResult], scale: Scale, basis: Basis) -> Standings:
    table = posterior.table
    index = {item: position for position, item in enumerate(table.item_ids)}
    draws = posterior.adjusted_draws(at_least=8000 if table.items <= 100 else 2000)
    estimate = posterior.adjusted_mean.mean(axis=(0, 1), dtype=float)
    labels = dominance_groups(table, estimate)

    adjusted, low, high = (
        table.centre + table.unit * group_means(values, labels)
        for values in (estimate, *densest_interval(draws).T)
    )
    shown = np.clip([adjusted, np.minimum(low, adjusted), np.maximum(high, adjusted)], scale.low, scale.high)
    p_best = group_means(np.bincount(draws.argmax(axis=0), minlength=table.items) / draws.shape[1], labels)
    quality = group_means(posterior.q_mean.mean(axis=(0, 1), dtype=float), labels)

    def with_figures(item: ItemResult) -> ItemResult:
        if (i := index.get(item.id)) is None:
            return item
        figure, *interval = shown[:, i].tolist()
        return replace(
            item,
            adjusted=figure,
            interval=tuple(interval),
            p_best=float(p_best[i]),
            quality=float(quality[i]),
        )

    def within_error(first: int, second: int) -> bool:
        i, k = index[first], index[second]
        gap = (adjusted[i] - adjusted[k]) / table.unit
        if gap > 4 * (posterior.error[i] + posterior.error[k]):  # most are, and need no closer look
            return False
        one, other = (posterior.adjusted_mean[..., labels == labels[item]].mean(axis=-1) for item in (i, k))
        return bool(gap < 4 * np.sqrt(squared_error(one - other)))

    items = [with_figures(item) for item in averages]
    if basis == "mean":
        items = rank_items(items, {item.id: item.mean for item in items if item.mean is not None}, scale)
    else:
        items = rank_items(items, dict(zip(index, adjusted.tolist(), strict=True)), scale, within_error)
    if table.items == 1:
        return Standings(items, "single", None)
    leader, runner_up = index[items[0].id], index[items[1].id]
    p_lead = 0.5 if labels[leader] == labels[runner_up] else float(np.mean(draws[leader] > draws[runner_up]))
    if items[1].rank == 1:
        return Standings(items, "tie", p_lead)
    clear = p_lead >= CLEAR_LEAD and table.tasters > 1 and _stands_out(draws, leader)
    return Standings(items, "clear" if clear else "close", p_lead)


def _stands_out(draws: Array, leader: int) -> bool:
    """Whether the leader beats the flight's average by more than the luckiest of equal samples would.

    Among two or three equal samples, luck alone often opens a gap to the runner-up.
    """
    return bool(np.mean(draws[leader] < draws.mean(axis=0)) < _LUCKY_WINNERS / len(draws))
