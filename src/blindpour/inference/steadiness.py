"""How steady a taster is, from the drinks that they scored twice in one flight.

No NumPy here: the bot runs it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import fmean
from typing import Literal

from msgspec import Struct

from blindpour.inference.dataset import Dataset
from blindpour.inference.scale import Scale

FALSE_FINDINGS = 0.1  # of tasters who are as steady as the rest, the share that may be told otherwise
FEWEST_REPEATS = 3
_MOST_REPEATS = 30  # with `_GAP_STEPS`, this keeps the test within milliseconds
_GAP_STEPS = 24  # gaps are rounded to this many steps of the widest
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
    """Sum up a taster's latest repeats, which are given oldest first."""
    if not (found := found[-_MOST_REPEATS:]):
        return None
    [(scale, _)] = Counter(repeat.scale for repeat in found).most_common(1)
    own = fmean(repeat.own_gap for repeat in found)
    others = fmean(fmean(repeat.others_gaps) for repeat in found)
    finding: Finding = "too_few"
    if len(found) >= FEWEST_REPEATS:
        finding, (as_small, as_large) = "unclear", _chances_by_luck(found)
        # Whoever gives every drink the same score repeats it perfectly, which shows no steadiness.
        tells_drinks_apart = fmean(repeat.contrast for repeat in found) > 2 * own
        if as_large <= FALSE_FINDINGS / 2 and own > others:
            finding = "less_steady"
        elif as_small <= FALSE_FINDINGS / 2 and own < others and tells_drinks_apart:
            finding = "steadier"
    points = scale.high - scale.low
    return Steadiness(len(found), scale, own * points, others * points, finding)


def _chances_by_luck(found: list[Repeat]) -> tuple[float, float]:
    """An exact permutation test: take anyone's gap from each repeat, and add those up.

    Returns the chances that this sum is as small as the taster's own, and as large.
    """
    unit = max(max(repeat.own_gap, *repeat.others_gaps) for repeat in found) / _GAP_STEPS or 1
    chances = {0: 1.0}  # of each sum so far
    for repeat in found:
        gaps = Counter(round(gap / unit) for gap in (repeat.own_gap, *repeat.others_gaps))
        before, chances, tasters = chances, defaultdict(float), gaps.total()
        for (total, chance), (gap, times) in product(before.items(), gaps.items()):
            chances[total + gap] += chance * times / tasters
    own = sum(round(repeat.own_gap / unit) for repeat in found)
    return (
        sum(chance for total, chance in chances.items() if total <= own),
        sum(chance for total, chance in chances.items() if total >= own),
    )
