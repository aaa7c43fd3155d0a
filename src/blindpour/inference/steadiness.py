"""How steady a taster is, from the drinks that they scored twice in one flight.

No NumPy here: the bot runs it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import copysign, sqrt
from statistics import NormalDist, fmean, pvariance
from typing import Literal

from msgspec import Struct

from blindpour.inference.dataset import Dataset
from blindpour.inference.scale import Scale

FALSE_FINDINGS = 0.1  # of tasters who are as steady as the rest, the share that may be told otherwise
FEWEST_REPEATS = 3
_FEWEST_OTHERS = 2  # who scored the same repeat pour

Finding = Literal["steadier", "less_steady", "unclear", "too_few"]


class Repeat(Struct, frozen=True):
    """A drink that was poured again. Gaps are mean distances between scores, as a share of the scale."""

    scale: Scale
    own_gap: float
    others_gaps: list[float]
    contrast: float  # between the taster's scores for this drink and their scores for the flight's others


class Steadiness(Struct, frozen=True):
    repeats: int
    scale: Scale  # on which the gaps are given
    own_gap: float
    others_gap: float
    finding: Finding


def _mean_gap(scores: list[float]) -> float:
    """The mean distance between two of the scores."""
    size = len(scores)
    total = sum(score * (2 * place - size + 1) for place, score in enumerate(sorted(scores)))
    return round(total / (size * (size - 1) / 2), 9)


def repeats(dataset: Dataset, taster: int) -> Iterator[Repeat]:
    """The drinks of a flight that this taster and enough others scored more than once."""
    scale = dataset.scale
    given: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))  # by item and taster
    for rating in dataset.ratings:
        given[rating.item][rating.taster].append(rating.score / (scale.high - scale.low))
    own = {item: fmean(by_taster[taster]) for item, by_taster in given.items() if taster in by_taster}
    for item, level in own.items():
        gaps = {who: _mean_gap(scores) for who, scores in given[item].items() if len(scores) > 1}
        if taster in gaps and len(gaps) > _FEWEST_OTHERS:
            contrast = sum(abs(level - other) for other in own.values()) / max(len(own) - 1, 1)
            yield Repeat(scale, gaps.pop(taster), list(gaps.values()), contrast)


def assess(found: list[Repeat]) -> Steadiness | None:
    if not found:
        return None
    [(scale, _)] = Counter(repeat.scale for repeat in found).most_common(1)
    own = fmean(repeat.own_gap for repeat in found)
    others = fmean(fmean(repeat.others_gaps) for repeat in found)
    finding: Finding = "too_few"
    if len(found) >= FEWEST_REPEATS:
        finding, rank = "unclear", _standardised_rank(found)
        bound = NormalDist().inv_cdf(1 - FALSE_FINDINGS / 2)
        # Whoever gives every drink the same score repeats it perfectly, which shows no steadiness.
        tells_drinks_apart = fmean(repeat.contrast for repeat in found) > 2 * own
        if rank > bound and own > others:
            finding = "less_steady"
        elif rank < -bound and own < others and tells_drinks_apart:
            finding = "steadier"
    points = scale.high - scale.low
    return Steadiness(len(found), scale, own * points, others * points, finding)


def _standardised_rank(found: list[Repeat]) -> float:
    """How high the taster's gaps rank at their tables, in standard errors: van Elteren's test."""
    total = variance = 0.0
    for repeat in found:
        gaps = sorted([repeat.own_gap, *repeat.others_gaps])
        ranks = {gap: (bisect_left(gaps, gap) + bisect_right(gaps, gap)) / 2 / len(gaps) for gap in gaps}
        total += ranks[repeat.own_gap] - 0.5
        variance += pvariance([ranks[gap] for gap in gaps])
    # Ranks move in whole steps, and half of one is taken off, or few repeats would give too many findings.
    half_step = fmean(0.5 / (1 + len(repeat.others_gaps)) for repeat in found)
    return copysign(max(abs(total) - half_step, 0), total) / sqrt(variance) if variance else 0
