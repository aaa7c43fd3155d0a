"""Tastings as a CSV file or a workbook, a row a score, from which the reader gets the same tastings back."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator

from blindpour.inference.scale import Scale
from blindpour.storage.sheets.tasting import SheetNote, SheetScore, SheetTasting
from blindpour.storage.sheets.workbook import workbook

# The tasting's number keeps apart two tastings that share a title and a day.
REQUIRED_COLUMNS = (
    *("tasting", "taster", "sample", "score", "note", "date", "scale"),
    *("category", "glass", "style", "origin", "price", "tasting_number", "anonymous"),
)
# A new column goes at the end, and is optional when read: older exports lack it.
COLUMNS = (*REQUIRED_COLUMNS, "basis", "brought_by", "is_drink")
# Text that a spreadsheet would run or trim. Apostrophes before it count, so that adding one can be undone.
FORMULA = re.compile(r"'*[=+\-@\s]")

_YES_OR_NO = {True: "yes", False: "no", None: None}

_Value = str | float | datetime.date | Scale | None


def write_csv(tastings: Iterable[SheetTasting]) -> bytes:
    """UTF-8 without a byte-order mark. Put `codecs.BOM_UTF8` before it for Excel to show accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_csv_cell, row) for row in _rows(tastings))
    return text.getvalue().encode()


def write_workbook(tastings: Iterable[SheetTasting]) -> bytes:
    widths = {heading: 28 if heading in ("tasting", "sample", "note") else 14 for heading in COLUMNS}
    return workbook(widths, _rows(tastings))


def _rows(tastings: Iterable[SheetTasting]) -> Iterator[tuple[_Value, ...]]:
    for number, tasting in enumerate(tastings, 1):
        samples = {sample.glass: sample for sample in tasting.samples}
        marks: list[SheetScore | SheetNote] = [*tasting.scores, *tasting.unscored_notes]
        for mark in marks:
            sample = samples[mark.glass]
            score = mark.score if isinstance(mark, SheetScore) else None
            yield (
                *(tasting.name, mark.taster, sample.label, score, mark.note),
                *(tasting.date, tasting.scale, tasting.category),
                *(sample.glass, sample.style, sample.origin, sample.price, number),
                "yes" if tasting.anonymous else None,
                *(tasting.basis, "\n".join(sample.brought_by) or None, _YES_OR_NO[sample.is_drink]),
            )


def _csv_cell(value: _Value) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, int):
        return str(value)
    text = "" if value is None else str(value)
    if isinstance(value, Scale) and "." not in text:
        text += ".0"  # or a spreadsheet would take 1-10/1 for a date
    return f"'{text}" if FORMULA.match(text) else text
