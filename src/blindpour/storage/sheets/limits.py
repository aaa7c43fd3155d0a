"""How large a sheet may be. A workbook is measured before it is opened, since a small one can unpack huge."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import itemgetter

from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_CELLS = 2_000_000
MAX_UNPACKED_BYTES = 100 * MAX_CELLS
UNREADABLE_ARCHIVE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)

_TAG = re.compile(rb"<[^<>]*>")
_FILLED_CELL = re.compile(rb'r="([A-Z]+)(\d+)"[^>/]*>')  # an empty cell's tag closes itself
_SHARED_TEXT = re.compile(rb't="s"[^>]*><(?:\w+:)?v>(\d+)')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(\s[^>]*|/?)>")
_ODS_REPEAT = re.compile(rb'-repeated="(\d+)"')


def check_size(size: int) -> None:
    """Refuse a file by its size in bytes, which is known before it is fetched."""
    if size > MAX_BYTES:
        raise Refusal(_("The file is larger than the limit of 10 MB. Split it into smaller files."))


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Refusal(
            _(
                "The file spans more than the limit of {cells} cells. Split it into smaller files, "
                "or delete stray cells far from the scores.",
                cells=grouped(MAX_CELLS),
            )
        )


def check_archive(data: bytes, most_text: int) -> None:
    """Refuse an .xlsx or .ods file that would not fit the limits once open. `most_text` is in bytes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        _check_unpacked([unpacked], MAX_UNPACKED_BYTES)
        if unpacked > most_text:
            _check_unpacked(_text_between_tags(archive), most_text)
        if "xl/workbook.bin" in archive.namelist():
            raise Refusal(_("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx."))
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    if "content.xml" in parts:
        check_cells(_ods_area(parts["content.xml"]))
        return
    sheets = [xml for xml in parts.values() if b"sheetData" in xml]
    cells = sum(xml.count(b"</c>") for xml in sheets)
    check_cells(cells)
    check_cells(sum(map(_xlsx_area, sheets)))
    # A text is stored once, however many cells show it.
    lengths = [len(_TAG.sub(b"", text)) for text in parts.get("xl/sharedStrings.xml", b"").split(b"</si>")]
    if max(lengths) * cells > most_text:
        shown = (int(index) for xml in sheets for index in _SHARED_TEXT.findall(xml))
        _check_unpacked((lengths[index] for index in shown if index < len(lengths)), most_text)


def _text_between_tags(archive: zipfile.ZipFile) -> Iterator[int]:
    """The sizes of the workbook's text, a piece at a time, so that none of it is held."""
    for name in archive.namelist():
        with archive.open(name) as part:
            while name.endswith(".xml") and (piece := part.read(2**20)):
                yield len(_TAG.sub(b"", piece))


def _check_unpacked(sizes: Iterable[int], most: int) -> None:
    if any(total > most for total in accumulate(sizes)):
        raise Refusal(
            _("The workbook unpacks to more than the limit of {size} MB. Split it up.", size=most // 10**6)
        )


def _xlsx_area(xml: bytes) -> int:
    """The cells from A1 to the furthest filled one, all of which opening the tab would allocate."""
    letters: set[bytes] = set()
    height = start = 0
    while start < len(xml):  # a piece at a time, since the list of all cells would be large
        end = xml.find(b">", start + 2**20) + 1 or len(xml)
        if cells := _FILLED_CELL.findall(xml, start, end):
            letters.update(map(itemgetter(0), cells))
            height = max(height, *map(int, set(map(itemgetter(1), cells))))
        start = end
    width = 0
    for letter in max(letters, key=lambda column: (len(column), column), default=b""):
        width = width * 26 + letter - ord("A") + 1
    return width * height


def _ods_area(xml: bytes) -> int:
    """The same for an OpenDocument file, where one tag can stand for a million rows."""
    earlier_tabs = width = height = row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        kind, attributes = tag.groups()
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
        if kind == b"-row":
            row, column = row + times, 0
        elif kind == b"-cell":
            column += times
            if b"value" in attributes:
                width, height = max(width, column), row
        else:
            earlier_tabs += width * height
            width = height = row = 0
    return earlier_tabs + width * height
