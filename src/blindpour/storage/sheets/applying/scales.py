"""The scale of each tasting: as stated, as given, or else the smallest usual one that holds the file."""

import math
import re
from collections.abc import Collection

from blindpour.inference.scale import Scale, format_number
from blindpour.refusal import Refusal
from blindpour.storage.sheets.applying.entries import Entry
from blindpour.storage.sheets.applying.occasions import Sitting
from blindpour.storage.sheets.applying.parts import stated_total
from blindpour.storage.sheets.cells import is_blank, listing, number, out_of, quote
from blindpour.storage.sheets.choices import Ambiguous, Choices, Unreadable, ask

# Smallest first. The presets, and their kin with halves or a zero.
_USUAL = [
    Scale.parse(text)
    for text in (
        *("1-5/1", "1-5/0.5", "0-5/0.5", "1-10/1", "1-10/0.5"),
        *("0-10/1", "0-10/0.5", "0-20/0.5", "0-100/1"),
    )
]
_MOST_SLIPS = 3
_STATED_TOP = re.compile(r"(?:[(\[][01] ?(?:-|–|to) ?| /|out of )(5|10|20|100)\b", re.IGNORECASE)


def find_scales(sittings: list[Sitting], given: Scale | None, choices: Choices) -> None:
    """Give each tasting its scale, having checked its scores against it."""
    answer = choices.scales
    sharing: dict[object, dict[Sitting, set[float]]] = {}
    for sitting in (one for one in sittings if one.ranks != "places"):
        first = {entry.cell: entry for entry in reversed(sitting.entries)}
        scores = {entry.score: entry for entry in first.values() if entry.score is not None}
        top = _stated_top(sitting, first, max(scores))
        if scale := _stated_scale(sitting) or given or _scale_of_parts(sitting, scores):
            if outside := [entry for score, entry in scores.items() if not scale.low <= score <= scale.high]:
                where = _where(sitting, min(outside, key=lambda entry: entry.row))
                way_out = "Correct it, or the --scale or the scale column."
                raise Unreadable(f"{where} is outside the scale {scale}.", way_out)
            sitting.scale = scale
        else:
            _settle_slips(sitting, scores, choices.doubtful)
            is_apart = answer == "each" or sitting.ranks
            sharing.setdefault(sitting if is_apart else top, {})[sitting] = {*scores, top or max(scores)}
    for group in sharing.values():
        scale, remark = _usual_scale(set().union(*group.values()))
        poorest, best = (pick(group, key=lambda one: max(group[one])) for pick in (min, max))
        # A poor night has no score above 5 out of 10, but hardly none above 5 out of 20.
        if not answer and 4 * _usual_scale(group[poorest])[0].high <= scale.high:
            poor, good = (f"{quote(one.name)} go up to {max(group[one]):g}" for one in (poorest, best))
            labels = {"each": "Each tasting has its own", "one": f"All are on {scale}"}
            raise ask(f"The scores of {poor}, and those of {good}. Is that one scale?", "scales", labels)
        for sitting in group:
            sitting.scale = scale
            sitting.remarks.append(remark)


def _where(sitting: Sitting, entry: Entry) -> str:
    return f"{sitting.reading.table.where(entry.row)}: {quote(entry.cell)} from {quote(entry.taster)}"


def _stated_top(sitting: Sitting, cells: dict[str, Entry], highest: float) -> int | None:
    """The top of the scale, from scores such as 7/10 or a heading such as "Score (1-10)"."""
    tops = {top: entry for cell, entry in cells.items() if (top := out_of(cell))}
    if len(tops) > 1 or (tops and highest > min(tops)):
        raise Refusal(f"{_where(sitting, tops[min(tops)])} is out of {min(tops)}, but other scores are not.")
    reading = sitting.reading
    said = _STATED_TOP.search(" ".join([reading.scores[0].columns[0].heading, *reading.table.titles]))
    return min(tops) if tops else int(said[1]) if said and highest <= int(said[1]) else None


def _scale_of_parts(sitting: Sitting, scores: Collection[float]) -> Scale | None:
    """From 0 to what headings such as "Aroma (12)" add up to, if that holds the scores."""
    total = stated_total(sitting.reading.parts)
    if not total or total > 400 or min(scores) < 0 or max(scores) > total:
        return None
    return Scale(0, total, 0.5 if any(score % 1 for score in scores) else 1)


def _settle_slips(sitting: Sitting, scores: dict[float, Entry], answer: str | None) -> None:
    """Doubt a 35 among stars, or a 99 that stands for no score. Either would decide the tasting."""
    ordered = sorted(scores)
    cuts = range(max(3, len(ordered) - _MOST_SLIPS), len(ordered))
    slips = next((ordered[at:] for at in cuts if ordered[at] > 2 * _usual_scale(ordered[:at])[0].high), [])
    for slip in (slip for slip in slips if not out_of(scores[slip].cell)):
        said = f"{_where(sitting, scores[slip])} is far above every other score"
        if not answer:
            sitting.reading.doubts.append(Ambiguous(f"{said}. Is it a score?", []))
        sitting.remarks.append(f"{said}, and was {'counted' if answer == 'keep' else 'left out'}.")
        if answer != "keep":
            del scores[slip]
            for entry in sitting.entries:
                entry.score = None if entry.score == slip else entry.score


def _stated_scale(sitting: Sitting) -> Scale | None:
    scales = []
    for cell, row in {entry.occasion.scale: entry.row for entry in reversed(sitting.entries)}.items():
        try:
            if not is_blank(cell):
                scales.append(Scale.parse(cell if number(cell) is None else f"0-{cell}"))
        except Refusal as refusal:
            raise Refusal(
                f"{sitting.reading.table.where(row)}: {quote(cell)} is not a scale. {refusal}"
            ) from None
    if len(set(scales)) > 1:
        raise Refusal(f"{quote(sitting.name)} has several scales: {listing(sorted(set(map(str, scales))))}.")
    return scales[0] if scales else None


def _usual_scale(scores: Collection[float]) -> tuple[Scale, str]:
    """The smallest usual scale that holds the scores, and a sentence that says so."""
    low, high = min(scores), max(scores)
    # A stray -1 among marks out of ten widens 0-10; it does not make them marks out of a hundred.
    tall_enough = [scale for scale in _USUAL if high <= scale.high] or _USUAL[-1:]
    holding = [scale for scale in tall_enough if scale.low <= max(low, 0)] or tall_enough
    if low >= 0 and high <= 1 and any(score % 0.5 for score in scores):  # how a workbook holds percentages
        holding = [Scale(0, 1, 0.01)]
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
