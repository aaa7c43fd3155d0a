"""Style, origin and price as features of quality, and what the fit says about them."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from blindpour.inference.dataset import Traits
from blindpour.inference.models.padding import Features
from blindpour.inference.models.score_table import Array
from blindpour.inference.result import Effect
from blindpour.inference.sampling.posterior import Posterior, all_draws, densest_interval

_FEWEST_OF_A_KIND = 3
_FEWEST_PRICES = 6
_SURE = 0.99  # a club asks about many styles at once, and one in twenty would pass 0.95 by luck


class NumberedTraits:
    """The traits of a table's items, numbered for the model."""

    def __init__(self, traits: list[Traits]) -> None:
        self.styles, style = _numbered([item.style for item in traits])
        self.origins, origin = _numbered([item.origin for item in traits])
        prices = np.array([item.price or 0 for item in traits], float)
        self.priced = np.isfinite(prices) & (prices > 0)
        doublings = np.log2(prices, where=self.priced, out=np.zeros_like(prices))
        doublings[self.priced] -= doublings.sum() / max(1, self.priced.sum())
        levels = np.arange(1 + max(len(self.styles), len(self.origins)))
        self.features = Features(style, origin, doublings, levels)

    def __bool__(self) -> bool:
        return bool(self.styles or self.origins or self.priced.any())

    def effects(self, posterior: Posterior) -> list[Effect]:
        """Styles and then origins, best first, and then price."""
        points = posterior.table.unit
        found = []
        for trait, names, level in self._kinds():
            counts = np.bincount(level)[1:]
            draws = points * all_draws(posterior.draws[trait])[:, 1 : 1 + len(names)]
            draws -= np.average(draws, axis=1, weights=counts, keepdims=True)  # against the average drink
            enough = np.minimum(counts, counts.sum() - counts) >= _FEWEST_OF_A_KIND
            each = (_effect(trait, *row) for row in zip(names, counts, draws.T, enough, strict=True))
            found += sorted(each, key=lambda effect: -effect.points)
        if priced := self.priced.sum():
            varied = priced >= _FEWEST_PRICES and np.ptp(self.features.price[self.priced]) > 0.1
            found.append(
                _effect("price", None, priced, points * all_draws(posterior.draws["per_doubling"]), varied)
            )
        return found

    def _kinds(self) -> Iterator[tuple[Literal["style", "origin"], list[str], Array]]:
        if self.styles:
            yield "style", self.styles, self.features.style
        if self.origins:
            yield "origin", self.origins, self.features.origin


def _numbered(values: list[str | None]) -> tuple[list[str], Array]:
    """The distinct values as first spelt, and each value's number among them: from 1, or 0 if missing."""
    keys = [" ".join((value or "").casefold().split()) for value in values]
    spelling = {key: value for key, value in zip(keys[::-1], values[::-1], strict=True) if key and value}
    numbers = {key: number for number, key in enumerate(sorted(spelling), 1)}
    return [spelling[key].strip() for key in numbers], np.array([numbers.get(key, 0) for key in keys])


def _effect(
    trait: Literal["style", "origin", "price"], level: str | None, items: int, draws: Array, enough: bool
) -> Effect:
    """Sums up one effect's draws. Without `enough` items behind it, nothing is concluded."""
    p_better = np.mean(draws > 0)
    finding: Literal["better", "worse", "unclear", "too_few"] = "unclear"
    if not enough:
        finding = "too_few"
    elif p_better > _SURE:
        finding = "better"
    elif p_better < 1 - _SURE:
        finding = "worse"
    low, high = densest_interval(draws[None])[0].tolist()
    return Effect(
        trait=trait,
        level=level,
        items=int(items),
        points=float(draws.mean()),
        interval=(low, high),
        finding=finding,
    )
