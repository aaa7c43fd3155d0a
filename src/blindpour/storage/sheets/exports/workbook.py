"""A table as a workbook. XlsxWriter makes everything but the rows, which it writes slowly.

Most cells of an export repeat the one above, so each value is turned into XML once.
"""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from html import escape

_TAB = "xl/worksheets/sheet1.xml"
_LONGEST_TEXT = 32_767  # Excel's limit
# What XML cannot hold, and the underscore of a text that looks like the escape for it.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4})")


def workbook(widths: dict[str, int], rows: Iterable[Sequence[object]]) -> bytes:
    """Write rows under the headings in `widths`. All but numbers and dates is text, and never a formula."""
    file = io.BytesIO()
    with _frame(widths) as frame, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as book:
        for name in frame.namelist():
            if name != _TAB:
                book.writestr(name, frame.read(name))
        with io.TextIOWrapper(book.open(_TAB, "w"), "utf-8", newline="") as tab:
            tab.writelines(_tab(frame.read(_TAB).decode(), len(widths), rows))
    return file.getvalue()


def _frame(widths: dict[str, int]) -> zipfile.ZipFile:
    """The workbook with its headings alone. The column "date" has a date's style."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, day = book.add_worksheet("Scores"), book.add_format({"num_format": "yyyy-mm-dd"})
        sheet.write_row(0, 0, widths, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for column, (heading, width) in enumerate(widths.items()):
            sheet.set_column(column, column, width, day if heading == "date" else None)
    return zipfile.ZipFile(file)


def _tab(frame: str, columns: int, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The frame's tab with the rows put in, and without its note on how many there are."""
    from xlsxwriter.utility import xl_col_to_name

    start, end = re.sub("<dimension [^>]*>", "", frame).split("</sheetData>")
    (date_style,) = re.findall(r'<col [^>]*style="(\d+)"', frame)
    cell = lru_cache(maxsize=1024)(partial(_cell, date_style))
    letters = [xl_col_to_name(column) for column in range(columns)]
    yield start
    for number, row in enumerate(rows, 2):
        line = str(number)
        filled = zip(letters, row, strict=True)
        cells = [f'<c r="{letter}{line}"{cell(value)}</c>' for letter, value in filled if value is not None]
        yield f'<row r="{line}">{"".join(cells)}</row>'
    yield f"</sheetData>{end}"


def _cell(date_style: str, value: object) -> str:
    """A cell's XML between its address and its closing tag."""
    if isinstance(value, int | float):
        return f"><v>{value!r}</v>"
    if isinstance(value, datetime.date):
        days = (value - datetime.date(1899, 12, 31)).days
        return f' s="{date_style}"><v>{days + 1 if days > 59 else days}</v>'  # Excel has a 29 February 1900
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value)[:_LONGEST_TEXT])
    return f' t="inlineStr"><is><t xml:space="preserve">{escape(text, quote=False)}</t></is>'
