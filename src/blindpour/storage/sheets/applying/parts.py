"""A sheet's columns of parts as a scoresheet: each part's name, and the most points that it gives."""

import math
import re

from msgspec import structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import PART_NAME, PART_POINTS, Part, Scoresheet, scored
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import listing, quote
from blindpour.storage.sheets.tasting import SheetTasting

_STATED_TOP = re.compile(
    r"(?:[(\[](?:\d+ ?[-–] ?|max\.? ?|out of |sur |/)?|/ ?|out of |max\.? ?)(\d{1,3})\b", re.I
)
_WORDS = re.compile(r"[^\W_]+(?:['’&-][^\W_]+)*")


def stated_total(headings: list[str]) -> int | None:
    """The most points in all, if every part's heading gives its own."""
    tops = [int(stated[1]) for heading in headings if (stated := _STATED_TOP.search(heading[:200]))]
    return sum(tops) if tops and len(tops) == len(headings) else None


def with_parts(tasting: SheetTasting, headings: list[str]) -> SheetTasting:
    """The tasting with its parts, or with only its totals if they make no scoresheet."""
    if not headings or not any(score.parts for score in tasting.scores):
        return tasting
    parts, unstated = [], []
    for number, heading in enumerate(headings):
        given = {score.parts[number] or 0 for score in tasting.scores if score.parts}
        name, top = heading[:200], math.ceil(max(given)) or 1
        if (stated := _STATED_TOP.search(name)) and int(stated[1]) >= top:
            name, top = name[: stated.start()], int(stated[1])
        else:
            unstated.append(quote(heading))
        name = re.sub(r"(?<=\d) ", "-", " ".join(_WORDS.findall(name)))[:PART_NAME].strip(" -")
        low = min(0, math.floor(min(given)))
        has_halves = any(value % 1 for value in given) and 2 * (top - low) < PART_POINTS
        parts.append(Part(name, Scale(low, top, 0.5 if has_halves else 1)))
    try:
        readable = Scoresheet.parse(", ".join(map(str, parts))).parts  # as an export will have to be
    except Refusal:
        readable = ()
    if len(readable) != len(parts):
        remark = _(
            "Only the totals are kept. Parts are kept when there are ten at most, each with a short name "
            "of its own and up to 100 points."
        )
        totals = [structs.replace(score, parts=()) for score in tasting.scores]
        return structs.replace(tasting, scores=totals, remarks=[*tasting.remarks, remark])
    remarks = list(tasting.remarks)
    if unstated:
        remarks.append(
            _(
                "No heading gives the most points for {parts}, so the highest given was taken.",
                parts=listing(unstated),
            )
        )
    return structs.replace(tasting, scoresheet=scored(tasting.scale, readable), remarks=remarks)
