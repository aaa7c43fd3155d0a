"""The scale of a tasting in a sheet: as stated, as given, or else the smallest usual one."""

import math
from collections import Counter
from collections.abc import Collection

from blindpour.inference.scale import Scale, format_number
from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import is_blank, listing, number, out_of, quote
from blindpour.storage.sheets.entries import Entry
from blindpour.storage.sheets.occasions import Sitting

# Smallest first. The presets, and their kin with halves or a zero.
_USUAL = [
    Scale.parse(text)
    for text in (
        *("1-5/1", "1-5/0.5", "0-5/0.5", "1-10/1", "1-10/0.5"),
        *("0-10/1", "0-10/0.5", "0-20/0.5", "0-100/1"),
    )
]


def find_scale(sitting: Sitting, given: Scale | None) -> Scale:
    """The tasting's scale, having checked its scores against it."""
    first = {entry.cell: entry for entry in reversed(sitting.entries)}
    scores = {entry.score: entry for entry in first.values() if entry.score is not None}

    def where(entry: Entry) -> str:
        return f"{sitting.table.place(entry.row)}: {quote(entry.cell)} from {quote(entry.taster)}"

    tops = {top: entry for cell, entry in first.items() if (top := out_of(cell))}
    if len(tops) > 1 or (tops and max(scores) > min(tops)):
        raise Refusal(f"{where(tops[min(tops)])} is out of {min(tops)}, but other scores are not.")
    if scale := _stated_scale(sitting) or given:
        if outside := [entry for score, entry in scores.items() if not scale.low <= score <= scale.high]:
            raise Refusal(f"{where(min(outside, key=lambda entry: entry.row))} is outside the scale {scale}.")
        return scale

    scale, remark = _usual_scale([*scores, *tops])
    sitting.remarks.append(remark)
    *rest, highest = sorted(scores)
    if (
        len(rest) > 2
        and highest > 2 * rest[-1] > 0
        and Counter(e.score for e in sitting.entries)[highest] == 1
    ):
        sitting.remarks.append(f"{where(scores[highest])} is far above every other score. Is it a slip?")
    return scale


def _stated_scale(sitting: Sitting) -> Scale | None:
    scales = []
    for cell, row in {entry.occasion.scale: entry.row for entry in reversed(sitting.entries)}.items():
        try:
            if not is_blank(cell):
                scales.append(Scale.parse(cell if number(cell) is None else f"0-{cell}"))
        except Refusal as refusal:
            raise Refusal(f"{sitting.table.place(row)}: {quote(cell)} is not a scale. {refusal}") from None
    if len(set(scales)) > 1:
        raise Refusal(f"{quote(sitting.name)} has several scales: {listing(sorted(set(map(str, scales))))}.")
    return scales[0] if scales else None


def _usual_scale(scores: Collection[float]) -> tuple[Scale, str]:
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
