"""The scale of each tasting: as stated, as given, or else the smallest usual one that holds the file."""

import math
import re
from collections.abc import Collection

from blindpour.inference.scale import Scale
from blindpour.languages import N_, _, formats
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
_STATED_TOP = re.compile(
    r"(?:[(\[][01] ?(?:-|–|to|bis|[aà]) ?| /|out of | sur | sobre )(5|10|20|100)\b", re.IGNORECASE
)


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
                entry = min(outside, key=lambda entry: entry.row)
                fault = N_("{cell} from {taster} is outside the scale {scale}.")
                cause = _about(sitting, entry, fault, scale=scale.typed())
                raise Unreadable(cause, "Correct it, or the --scale or the scale column.")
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
            tops = listing(
                f"{quote(one.name)} ({formats.number(max(group[one]))})" for one in (poorest, best)
            )
            question = _("The highest scores lie far apart: {tastings}. Is that one scale?", tastings=tops)
            # TRANSLATORS: answers to "Is that one scale?"
            each, one = _("Each tasting has its own"), _("All are on {scale}", scale=scale.typed())
            raise ask(question, "scales", {"each": each, "one": one})
        for sitting in group:
            sitting.scale = scale
            sitting.remarks.append(remark)


def _about(sitting: Sitting, entry: Entry, fault: str, **values: object) -> str:
    """Translate a sentence about one score, and say where it stands."""
    said = _(fault, cell=quote(entry.cell), taster=quote(entry.taster), **values)
    return sitting.reading.table.at(entry.row, said)


def _stated_top(sitting: Sitting, cells: dict[str, Entry], highest: float) -> int | None:
    """The top of the scale, from scores such as 7/10 or a heading such as "Score (1-10)"."""
    tops = {top: entry for cell, entry in cells.items() if (top := out_of(cell))}
    if len(tops) > 1 or (tops and highest > min(tops)):
        fault = N_("{cell} from {taster} is out of {top}, but other scores are not.")
        raise Refusal(_about(sitting, tops[min(tops)], fault, top=min(tops)))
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
        said = _about(sitting, scores[slip], N_("{cell} from {taster} is far above every other score."))
        if not answer:
            sitting.reading.doubts.append(Ambiguous(said + " " + _("Is it a score?"), []))
        # TRANSLATORS: "it" is a score
        outcome = _("It was counted.") if answer == "keep" else _("It was left out.")
        sitting.remarks.append(f"{said} {outcome}")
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
            fault = _("{cell} is not a scale.", cell=quote(cell))
            raise Refusal(sitting.reading.table.at(row, f"{fault} {refusal}")) from None
    if len(set(scales)) > 1:
        names = listing(sorted({scale.typed() for scale in scales}))
        raise Refusal(_("{tasting} has several scales: {scales}.", tasting=quote(sitting.name), scales=names))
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
        return usual, _(
            "The sheet names no scale, so {scale} was taken: the smallest usual one that fits.",
            scale=usual.typed(),
        )
    bottom, top = min(low, usual.low), max(high, usual.high)
    step = usual.step if top - bottom < 400 else 10.0 ** math.ceil(math.log10((top - bottom) / 900))
    unit = max(step, 1.0)
    widened = Scale(math.floor(bottom / unit) * unit, math.ceil(top / unit) * unit, step)
    return widened, _(
        "No usual scale holds these scores, so {usual} was widened to {scale}.",
        usual=usual.typed(),
        scale=widened.typed(),
    )
