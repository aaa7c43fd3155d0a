"""Tastings as a CSV file or a workbook, a row a score, from which the reader gets the same tastings back."""

import csv
import io

from blindpour.inference.scale import Scale
from blindpour.storage.sheets.cells import FORMULA
from blindpour.storage.sheets.exports.columns import Value, headings, rows
from blindpour.storage.sheets.exports.workbook import workbook
from blindpour.storage.sheets.tasting import SheetTasting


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


def _csv_cell(value: Value) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, int):
        return str(value)
    text = "" if value is None else str(value)
    if isinstance(value, Scale) and "." not in text:
        text += ".0"  # or a spreadsheet would take 1-10/1 for a date
    return f"'{text}" if FORMULA.match(text) else text
