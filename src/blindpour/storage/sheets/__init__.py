"""Score sheets in and out: bytes to tastings and back. No SQL."""

from blindpour.storage.sheets.choices import Ambiguous
from blindpour.storage.sheets.limits import check_size
from blindpour.storage.sheets.reader import read_sheet
from blindpour.storage.sheets.tasting import SheetSample, SheetScore, SheetTasting
from blindpour.storage.sheets.writer import write_csv, write_workbook

__all__ = [
    "Ambiguous",
    "SheetSample",
    "SheetScore",
    "SheetTasting",
    "check_size",
    "read_sheet",
    "write_csv",
    "write_workbook",
]
