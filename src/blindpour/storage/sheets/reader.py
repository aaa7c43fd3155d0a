"""A file of scores, however it is laid out, to its tastings."""

from collections.abc import Sequence
from pathlib import PurePath

from blindpour.inference.scale import Scale
from blindpour.storage.sheets import occasions
from blindpour.storage.sheets.assemble import assemble
from blindpour.storage.sheets.choices import Choices, NoScores
from blindpour.storage.sheets.dates import read_dates
from blindpour.storage.sheets.files import read_tabs
from blindpour.storage.sheets.long import long_columns, read_long
from blindpour.storage.sheets.tables import find_tables
from blindpour.storage.sheets.tasting import SheetTasting


def read_sheet(
    data: bytes,
    filename: str,
    *,
    scale: Scale | None = None,
    ignore: Sequence[str] = (),
    **answers: str | None,
) -> list[SheetTasting]:
    """The file's tastings, in its order. `answers` are those to earlier `Ambiguous` questions, by option.

    Raises `Refusal` for bad input. A large file takes seconds, so call it off the event loop.
    """
    choices = Choices(ignore=tuple(ignore), **answers)
    stem, tastings = PurePath(filename).stem, []
    for tab in read_tabs(data):
        for table in find_tables(tab):
            if columns := long_columns(table, choices):
                entries = read_long(table, columns)
                cells = occasions.date_cells(table, entries, stem)
                names = {entry.taster: entry.taster for entry in entries}
                for sitting in occasions.split(table, entries, stem, read_dates(cells, choices.dates), cells):
                    tastings.append(assemble(sitting, scale, names, tab.decimal_mark))
    if not tastings:
        raise NoScores("No scores were found in the file.")
    return tastings
