"""Bytes to tabs of text cells."""

import csv
import datetime
import io
import itertools
import re
from functools import lru_cache
from typing import cast

from msgspec import Struct

from blindpour.inference.runtime import release_memory
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import FORMULA, is_number, quote
from blindpour.storage.sheets.headings import role

# With cp1250 or Mac Roman among these, ordinary Windows files were taken for them.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Tab(Struct):
    name: str  # empty for a text file
    rows: list[list[str]]
    separator: str = ""
    remarks: list[str] = []

    @property
    def decimal_mark(self) -> str:
        cells = set(itertools.chain(*self.rows[:200])) if self.separator else set()
        return "," if any(re.fullmatch(r"\W*\d+,\d\d?\W*", cell) for cell in cells) else "."


def read_tabs(data: bytes, encoding: str | None, most_text: int) -> list[Tab]:
    """The content decides the format, since files are often misnamed."""
    limits.check_size(len(data))
    if data.startswith((_ZIP, _OLD_EXCEL)):
        tabs = _workbook_tabs(data, most_text)
        release_memory()  # calamine's copy of the cells, whose room Python's objects cannot reuse
        return tabs
    return [_text_tab(data, encoding)]


def _damaged() -> Refusal:
    return Refusal(
        _("The file is damaged, or is not a CSV file or a workbook. Save it as .xlsx or as CSV in UTF-8.")
    )


def _text_tab(data: bytes, encoding: str | None) -> Tab:
    import charset_normalizer  # late, so that only a job process loads it

    encodings = [encoding] if encoding else _ENCODINGS
    # Best first, but an emoji or a symbol must not count against text that is valid UTF-8.
    matches = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=10)
    decoded = min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in data, default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        if encoding:
            raise Refusal(_("The file is not text in {encoding}.", encoding=quote(encoding)))
        raise _damaged()
    separator = max("\t;|,", key=lambda separator: _sense(text[:50_000], separator))
    rows: list[list[str]] = []
    texts: dict[str, str] = {}  # each is kept once, however many cells hold it
    cells = 0
    lines = io.StringIO(text + "\n\0", newline="")  # the end mark is swallowed by an unclosed quote
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            limits.check_cells((cells := cells + (len(row) or 1)) - 2)
            row[:] = map(texts.setdefault, row, row)
            rows.append(row)
    except csv.Error:
        rows.append([])
    if rows[-1] != ["\0"]:
        raise Refusal(
            _("Row {row} has a quotation mark that is never closed, or a far too long cell.", row=len(rows))
        )
    rows.pop()
    if "'" in text:
        rows = [
            [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row] for row in rows
        ]
    guessed = not encoding and decoded.encoding.startswith("cp") and not text.isascii()
    remark = _(
        "The text was read as {encoding}. If names look wrong, save the file as UTF-8.",
        encoding=decoded.encoding,
    )
    return Tab("", rows, separator, [remark] if guessed else [])


def _sense(text: str, separator: str) -> int:
    """How many numbers and known headings this separator sets free."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    cells = (cell for row in itertools.islice(rows, 60) if len(row) > 1 for cell in row)
    return sum(is_number(cell) or role(cell) is not None for cell in cells)


def _workbook_tabs(data: bytes, most_text: int) -> list[Tab]:
    import python_calamine as calamine  # late, so that only a job process loads it

    tabs, cells = [], 0
    as_text = lru_cache(maxsize=2**16, typed=True)(_as_text)
    try:
        if data.startswith(_ZIP):
            limits.check_archive(data, most_text)
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in workbook.sheets_metadata:
            if tab.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
                bottom, right = sheet.end or (0, 0)
                limits.check_cells(cells := cells + (bottom + 1) * (right + 1))
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                for row in rows:
                    row[:] = map(as_text, row)  # in place, as there may be two million cells
                tabs.append(Tab(tab.name, cast(list[list[str]], rows)))
    except calamine.PasswordError:
        raise Refusal(_("The workbook is protected by a password. Save a copy without one.")) from None
    except (calamine.CalamineError, *limits.UNREADABLE_ARCHIVE):
        raise _damaged() from None
    return tabs


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    return str(getattr(cell, "value", cell))  # an error cell's value is its text, such as #DIV/0!
