"""Recognising a row or column that was computed from the others."""

import math
import statistics
from collections.abc import Callable, Sequence

Values = Sequence[float | None]
Formula = Callable[[list[float]], float]

_ROWS_CHECKED = 60


def _mean(scores: list[float]) -> float:
    return math.fsum(scores) / len(scores)


def _deviation(scores: list[float], lost: int) -> float:
    mean = _mean(scores)
    return math.sqrt(sum((score - mean) ** 2 for score in scores) / max(len(scores) - lost, 1))


AVERAGES: list[Formula] = [_mean, math.fsum]
STATISTICS: list[Formula] = [
    *AVERAGES,
    *(statistics.median, min, max, len),
    lambda scores: max(scores) - min(scores),
    lambda scores: _deviation(scores, 0),
    lambda scores: _deviation(scores, 1),
]


def step_of(values: Values) -> float:
    """The coarsest step that all the values lie on."""
    known = [value for value in set(values) if value is not None]
    steps = (1, 0.5, 0.1, 0.01, 0.001)
    return next((step for step in steps if all(_is_multiple(value, step) for value in known)), 1e-6)


def _is_multiple(value: float, step: float) -> bool:
    return abs(math.remainder(value, step)) < 1e-9


def coincidence(values: Values, others: Sequence[Values], formulas: list[Formula]) -> float:
    """Roughly the chance that a taster would match a formula over the others as well as these values do.

    It is 1 where they do not match, and also where the others agree, as anyone might then match them.
    """
    filled = [index for index, value in enumerate(values) if value is not None][:_ROWS_CHECKED]
    step = step_of([values[index] for index in filled])
    # Nobody rounds an average to halves, nor to whole numbers on a short scale.
    is_long_scale = any((values[index] or 0) > 20 for index in filled)
    rounding = (step if step < 0.5 or (step == 1 and is_long_scale) else 0.1) / 2 + 1e-9
    least = 1.0
    for formula in formulas:
        chance = 1.0
        for index in filled:
            value = values[index] or 0.0
            scores = [score for other in others if (score := other[index]) is not None]
            if abs(value - (formula(scores) if scores else 0)) > rounding:
                break
            if len(scores) > 1:
                spread = max(*scores, value) - min(*scores, value)
                chance *= step / (spread + step)
        else:
            least = min(least, chance)
    return least
