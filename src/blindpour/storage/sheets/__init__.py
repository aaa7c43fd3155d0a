"""Score sheets in and out: bytes to tastings and back. No SQL.

Reading has four steps, a folder each: finding the tables, proposing a `Reading` of each, checking that
against the data, and applying it. `reader.py` runs them.
"""

from blindpour.storage.sheets.choices import Ambiguous, Answer
from blindpour.storage.sheets.exports.writer import write_csv, write_workbook
from blindpour.storage.sheets.limits import check_size
from blindpour.storage.sheets.menus import role_menus
from blindpour.storage.sheets.reader import read_sheet
from blindpour.storage.sheets.tasting import SheetSample, SheetScore, SheetTasting, occasions

__all__ = [
    "Ambiguous",
    "Answer",
    "SheetSample",
    "SheetScore",
    "SheetTasting",
    "check_size",
    "occasions",
    "read_sheet",
    "role_menus",
    "write_csv",
    "write_workbook",
]
