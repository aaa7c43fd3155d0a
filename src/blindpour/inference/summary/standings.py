"""The items' figures, their ranks, and how sure the win is."""

from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import CLEAR_LEAD, Basis, ItemResult, Rival
from blindpour.inference.sampling.convergence import squared_error
from blindpour.inference.sampling.posterior import Posterior, blocks, densest_interval
from blindpour.inference.scale import Scale
from blindpour.inference.summary.dominance import dominance_groups, group_means
from blindpour.inference.summary.ranking import pool_ties, rank_items

_LUCKY_WINNERS = 0.05
_MOST_DRAWS = 5_000_000  # over all items
_SEVERAL = 3  # tasters


class Standings(NamedTuple):
    items: list[ItemResult]
    verdict: Literal["clear", "close", "tie", "single"]
    p_lead: float | None = None
    rival: Rival | None = None


def standings(posterior: Posterior, averages: list[ItemResult], scale: Scale, basis: Basis) -> Standings:
    """Adds the model's figures to the items' averages, ranks them, and judges the lead."""
    table = posterior.table
    index = {item: position for position, item in enumerate(table.item_ids)}
    draws = posterior.adjusted_draws(at_least=_draws_for(table.items))
    intervals = np.vstack([densest_interval(draws[items]) for items in blocks(table.items)])
    estimate = posterior.adjusted_mean.mean(axis=(0, 1), dtype=float)
    if not np.ptp(table.score):  # or Monte Carlo error would show a table of threes as 2.99
        estimate[:] = table.score[0]
    labels = dominance_groups(table, estimate)

    unpooled, low, high = (
        table.centre + table.unit * group_means(values, labels) for values in (estimate, *intervals.T)
    )

    def within_error(i: int, k: int) -> bool:
        gap = (unpooled[i] - unpooled[k]) / table.unit
        if gap > 4 * (posterior.error[i] + posterior.error[k]):  # most are, and need no closer look
            return False
        one, other = (posterior.adjusted_mean[..., labels == labels[item]].mean(axis=-1) for item in (i, k))
        return bool(gap < 4 * np.sqrt(squared_error(one - other)))

    adjusted = np.array(pool_ties(unpooled.tolist(), scale, within_error))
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

    items = [with_figures(item) for item in averages]
    if basis == "mean":
        items = rank_items(items, {item.id: item.mean for item in items if item.mean is not None}, scale)
    else:
        items = rank_items(items, dict(zip(index, adjusted.tolist(), strict=True)), scale)
    if table.items == 1:
        return Standings(items, "single")

    leader, runner_up = index[items[0].id], index[items[1].id]
    p_lead = 0.5 if labels[leader] == labels[runner_up] else float(np.mean(draws[leader] > draws[runner_up]))
    if items[1].rank == 1:
        return Standings(items, "tie", p_lead)
    # Among two or three equal samples, luck alone often opens a gap to the runner-up. So the leader must also
    # beat the flight's average by more than the luckiest of equal samples would. The model is too sure of
    # the gap between a mere two, so they must clear the bar for three.
    stands_out = np.mean(draws[leader] < draws.mean(axis=0)) < _LUCKY_WINNERS / max(table.items, 3)
    sure = p_lead >= CLEAR_LEAD and table.tasters > 1 and stands_out
    rival = _rival(table, leader, adjusted, sure=sure)
    return Standings(items, "clear" if sure and not rival else "close", p_lead, rival)


def _draws_for(items: int) -> int:
    """How many draws the intervals and chances come from. A long list gets fewer, to spare memory."""
    if items <= 100:
        return 8000
    return min(2000, _MOST_DRAWS // items)


def _rival(table: ScoreTable, leader: int, adjusted: Array, *, sure: bool) -> Rival | None:
    """The item that does best against the leader in a show of hands, if that casts doubt on the lead.

    A lead that the model is `sure` of is checked more strictly, since nothing else would warn of it.
    """
    cells = table.cells
    leaders_score = np.full(table.tasters, np.nan)
    leaders_score[cells.taster[cells.item == leader]] = cells.score[cells.item == leader]
    gap = (cells.score - leaders_score[cells.taster]).round(9)
    both, for_rival, for_leader = (
        np.bincount(cells.item, hand) for hand in (~np.isnan(gap), gap > 0, gap < 0)
    )
    majority = 2 * for_rival > both
    if sure:
        doubting = majority | ((for_rival >= for_leader) & (for_rival >= _SEVERAL))
    else:
        doubting = majority & (both >= _SEVERAL)
    if not doubting.any():
        return None
    item = np.lexsort((adjusted, for_rival - for_leader, doubting))[-1]
    return Rival(table.item_ids[item], int(both[item]), int(for_rival[item]), int(for_leader[item]))
