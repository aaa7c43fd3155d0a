"""Tastings as a CSV file or a workbook, a row a score, from which the reader gets the same tastings back."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from blindpour.inference.scale import Scale
from blindpour.storage import questions
from blindpour.storage.sheets.cells import FORMULA
from blindpour.storage.sheets.exports.columns import COLUMNS, EXTRA_COLUMNS, Value
from blindpour.storage.sheets.exports.guess_cells import write_cell
from blindpour.storage.sheets.exports.kinds import cells_for
from blindpour.storage.sheets.exports.workbook import workbook
from blindpour.storage.sheets.tasting import SheetNote, SheetTasting, occasions

_YES_OR_NO = {True: "yes", False: "no", None: None}


def write_csv(tastings: list[SheetTasting]) -> bytes:
    """UTF-8 without a byte-order mark. Put `codecs.BOM_UTF8` before it for Excel to show accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns = headings(tastings)
    writer.writerow(columns)
    writer.writerows(map(_csv_cell, row) for row in rows(tastings, columns))
    return text.getvalue().encode()


def write_workbook(tastings: list[SheetTasting]) -> bytes:
    columns = headings(tastings)
    widths = {heading: 28 if heading in ("tasting", "sample", "note") else 14 for heading in columns}
    return workbook(widths, rows(tastings, columns))


def headings(tastings: list[SheetTasting]) -> list[str]:
    used = {"answers"} if any(tasting.questions for tasting in tastings) else set()
    for tasting in tastings:
        for cells in chain(_glass_cells(tasting, 0).values(), _serving_cells(tasting)):
            used.update([column for column, value in cells.items() if value is not None])
    return [*COLUMNS, *(column for column in EXTRA_COLUMNS if column in used)]


def rows(tastings: list[SheetTasting], columns: list[str]) -> Iterator[tuple[Value, ...]]:
    for number, flights in enumerate(occasions(tastings), 1):
        for flight in flights:
            of_glass = _glass_cells(flight, number)
            for serving, cells in zip(flight.servings, _serving_cells(flight), strict=True):
                yield tuple(map((of_glass[serving.glass] | cells).get, columns))


def _glass_cells(tasting: SheetTasting, number: int) -> dict[int, dict[str, Value]]:
    """By glass, the cells that all of its rows share."""
    asked = tasting.questions
    of_flight = cells_for(tasting.scoresheet).write_sheet() | {
        "tasting": tasting.name,
        "date": tasting.date,
        "category": tasting.category,
        "tasting_number": number,
        "anonymous": "yes" if tasting.anonymous else None,
        "basis": tasting.basis,
        "flight": tasting.flight or None,
        "final": "yes" if tasting.is_final else None,
        "questions": questions.write(asked) or None,
    }
    of_glass = {}
    for sample in tasting.samples:
        of_glass[sample.glass] = of_flight | {
            "sample": sample.label,
            "glass": sample.glass,
            "style": sample.style,
            "origin": sample.origin,
            "price": sample.price,
            "bottle": sample.bottle,
            "brought_by": "\n".join(sample.brought_by) or None,
            "is_drink": _YES_OR_NO[sample.is_drink],
            "answers": write_cell(asked, sample.answers),
        }
    return of_glass


def _serving_cells(tasting: SheetTasting) -> Iterator[dict[str, Value]]:
    kind = cells_for(tasting.scoresheet)
    for serving in tasting.servings:
        cells = kind.write(serving.mark)
        cells["taster"], cells["note"] = serving.taster, serving.note
        if tasting.questions:
            cells["guesses"] = write_cell(tasting.questions, serving.guesses)
            cells["uncounted_guesses"] = write_cell(tasting.questions, serving.uncounted_guesses)
        if isinstance(serving, SheetNote):
            cells["late_score"] = serving.late_score
        yield cells


def _csv_cell(value: Value) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, int):
        return str(value)
    text = "" if value is None else str(value)
    if isinstance(value, Scale) and "." not in text:
        text += ".0"  # or a spreadsheet would take 1-10/1 for a date
    return f"'{text}" if FORMULA.match(text) else text
