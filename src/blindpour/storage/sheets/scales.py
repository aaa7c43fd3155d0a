"""The scale of a tasting whose sheet does not state one."""

import math
from collections.abc import Collection

from blindpour.inference.scale import Scale, format_number

# Smallest first. The presets, and their kin with halves or a zero.
_USUAL = [
    Scale.parse(text)
    for text in (
        *("1-5/1", "1-5/0.5", "0-5/0.5", "1-10/1", "1-10/0.5"),
        *("0-10/1", "0-10/0.5", "0-20/0.5", "0-100/1"),
    )
]


def choose_scale(scores: Collection[float]) -> tuple[Scale, str]:
    """The smallest usual scale that holds the scores, and a sentence that says so."""
    low, high = min(scores), max(scores)
    # A stray -1 among marks out of ten widens 0-10; it does not make them marks out of a hundred.
    tall_enough = [scale for scale in _USUAL if high <= scale.high] or _USUAL[-1:]
    holding = [scale for scale in tall_enough if scale.low <= max(low, 0)] or tall_enough
    same_range = [scale for scale in holding if (scale.low, scale.high) == (holding[0].low, holding[0].high)]
    usual = same_range[0] if all(score % 1 == 0 for score in scores) else same_range[-1]
    if usual.low <= low and high <= usual.high:
        return usual, f"The sheet names no scale, so {usual} was taken: the smallest usual one that fits."
    bottom, top = min(low, usual.low), max(high, usual.high)
    step = usual.step if top - bottom < 400 else 10.0 ** math.ceil(math.log10((top - bottom) / 900))
    unit = max(step, 1.0)
    widened = Scale(math.floor(bottom / unit) * unit, math.ceil(top / unit) * unit, step)
    return widened, (
        f"No usual scale holds scores from {format_number(low)} to {format_number(high)}, "
        f"so {usual} was widened to {widened}."
    )
