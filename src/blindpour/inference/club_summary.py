"""What follows from a leaderboard's figures: good bringers, good value and good tips.

No NumPy here: the bot runs it.
"""

from collections.abc import Collection
from statistics import NormalDist, fmean, median, pstdev

from msgspec import Struct

from blindpour.inference.result import CLEAR_LEAD, ItemResult, Result

AVERAGE_BOTTLES = 3  # that every bringer is taken to have brought besides their own
_FEWEST_PRICES = 4


class Bringer(Struct, frozen=True):
    id: int
    bottles: list[ItemResult]  # best first
    score: float


def _scores(result: Result) -> dict[int, float]:
    return {item.id: score for item in result.items if (score := result.score(item)) is not None}


def average_score(result: Result) -> float:
    """The score of the average drink."""
    return fmean(_scores(result).values())


def rank_bringers(result: Result, brought: dict[int, set[int]]) -> list[Bringer]:
    """Best first, by the mean of their items' scores drawn towards the average drink's.

    `brought` has each person's items.
    """
    scores, average = _scores(result), average_score(result)
    by_id = {item.id: item for item in result.items}
    found = []
    for person, items in brought.items():
        if own := sorted(items & scores.keys(), key=lambda item: (-scores[item], item)):
            total = sum(scores[item] for item in own) + AVERAGE_BOTTLES * average
            bottles = [by_id[item] for item in own]
            found.append(Bringer(person, bottles, total / (len(own) + AVERAGE_BOTTLES)))
    return sorted(found, key=lambda bringer: (-bringer.score, bringer.id))


def leads_clearly(result: Result, leader: Bringer, runner_up: Bringer) -> bool:
    """Whether the gap is more than the luck of a few bottles, which vary as all the drinks do."""
    spread = pstdev(_scores(result).values())
    if len(leader.bottles) < 2 or not spread:
        return False
    error = spread * sum(1 / (len(one.bottles) + AVERAGE_BOTTLES) for one in (leader, runner_up)) ** 0.5
    return NormalDist(0, error).cdf(leader.score - runner_up.score) >= CLEAR_LEAD


def best_value(result: Result, prices: dict[int, float]) -> tuple[ItemResult, float] | None:
    """The best item of the cheaper half, if it is likely above the average drink, and the middle price."""
    if len(prices) < _FEWEST_PRICES:
        return None
    middle, dearest = median(prices.values()), max(prices.values())
    for item in result.items:
        if item.id in prices and prices[item.id] <= middle and prices[item.id] < dearest:
            is_good = item.n > 1 and item.interval and item.interval[0] > average_score(result)
            return (item, middle) if is_good else None
    return None


def favourites_among(result: Result, items: Collection[int]) -> list[ItemResult]:
    """Those that beat the average drink on more than one score, best first.

    On real scores a personal prediction does no better: see benchmarks/recommend.py.
    """
    scores, average = _scores(result), average_score(result)
    return [item for item in result.items if item.id in items and item.n > 1 and scores[item.id] > average]
