"""The triangle test: three cups, two of them the same, and the exact binomial against guessing."""

import random
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import count, product
from math import exp, fsum, lgamma, log

from msgspec import Struct

from blindpour.inference.dataset import Picks
from blindpour.inference.result import VERSION, ItemResult, Result, TasterResult, Triangle
from blindpour.inference.scale import Scale

LUCK = 1 / 3
LEVEL = 0.05
POWER = 0.8
CODES = range(100, 1000)


class Trial(Struct, frozen=True):
    """One taster's three cups in tasting order, and what they made of them."""

    codes: tuple[int, ...]
    glasses: tuple[int, ...]  # what each cup is poured from
    pick: int | None = None  # a code
    prefers_pick: bool | None = None  # to the other two

    @property
    def odd_glass(self) -> int:
        return min(self.glasses, key=self.glasses.count)

    @property
    def is_right(self) -> bool:
        return self.pick == self.codes[self.glasses.index(self.odd_glass)]

    @property
    def preferred_glass(self) -> int | None:
        """Only someone who found the odd one has compared the two."""
        if not self.is_right or self.prefers_pick is None:
            return None
        return self.odd_glass if self.prefers_pick else max(self.glasses, key=self.glasses.count)


def next_trial(glasses: list[int], dealt: list[Trial]) -> Trial:
    """Any of the six orders that has been dealt least, under codes that nobody has while those last."""
    chance = random.SystemRandom()
    orders = [order for order in product(glasses, repeat=3) if len(set(order)) == 2]
    chance.shuffle(orders)
    times = Counter(trial.glasses for trial in dealt)
    unused = list(set(CODES).difference(*(trial.codes for trial in dealt)))
    codes = chance.sample(unused if len(unused) >= 3 else CODES, 3)
    return Trial(tuple(codes), min(orders, key=times.__getitem__))


def tail(right: int, tasters: int, chance: float = LUCK) -> float:
    """The probability that at least so many are right, if each has this chance."""

    def exactly(k: int) -> float:
        ways = lgamma(tasters + 1) - lgamma(k + 1) - lgamma(tasters - k + 1)
        return exp(ways + k * log(chance) + (tasters - k) * log(1 - chance))

    return min(1, fsum(map(exactly, range(right, tasters + 1))))


def needed(tasters: int) -> int:
    """How many must be right to show a difference. With fewer than three, that is more than there are."""
    return next(right for right in count(tasters // 3) if tail(right, tasters) <= LEVEL)


@cache
def tasters_for(share: float) -> int:
    """The fewest tasters who will probably show a difference that this share of people can taste."""
    return next(n for n in count(3) if tail(needed(n), n, LUCK + share * (1 - LUCK)) >= POWER)


def _share_where(is_beyond: Callable[[float], bool]) -> float:
    """Bisect for a chance of being right, and return the share of people who can tell that gives it."""
    low, high = LUCK, 1.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (low, middle) if is_beyond(middle) else (middle, high)
    return round((low - LUCK) / (1 - LUCK), 5)


def share_interval(right: int, tasters: int) -> tuple[float, float]:
    """Clopper and Pearson's bounds, each at the test's level, so it leaves out 0 just when the test does."""
    return (
        _share_where(lambda chance: tail(right, tasters, chance) >= LEVEL),
        _share_where(lambda chance: tail(right + 1, tasters, chance) >= 1 - LEVEL),
    )


def triangle_result(dataset: Picks) -> Result:
    tasters, right = len(dataset.ratings), sum(rating.found == 1 for rating in dataset.ratings)
    votes = [dataset.preferences.count(item) for item in dataset.items]
    found = Triangle(
        right=right,
        needed=needed(tasters),
        p_value=tail(right, tasters),
        share=max(0, (right / tasters - LUCK) / (1 - LUCK)),
        interval=share_interval(right, tasters),
        preferences=dict(zip(dataset.items, votes, strict=True)),
        preference_is_clear=2 * tail(max(votes), sum(votes), 0.5) <= LEVEL,
    )
    return Result(
        model=None,
        version=VERSION,
        seed=0,
        scale=Scale(0, 1, 0.01),  # of its shares
        basis="picks",
        verdict="single",
        items=[ItemResult(id=item, n=0) for item in dataset.items],
        tasters=[TasterResult(id=rating.taster, n=1) for rating in dataset.ratings],
        triangle=found,
    )
