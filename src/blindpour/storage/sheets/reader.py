"""A file of scores, however it is laid out, to its tastings."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets import occasions, spellings
from blindpour.storage.sheets.assemble import Names, assemble
from blindpour.storage.sheets.cells import listing, quote
from blindpour.storage.sheets.choices import Choices, NoScores
from blindpour.storage.sheets.entries import Found
from blindpour.storage.sheets.exports import read_export
from blindpour.storage.sheets.files import read_tabs
from blindpour.storage.sheets.grid import read_grid
from blindpour.storage.sheets.layout import find_tables
from blindpour.storage.sheets.long import read_long
from blindpour.storage.sheets.long_columns import long_columns
from blindpour.storage.sheets.overviews import is_overview, settle_strays
from blindpour.storage.sheets.ranks import read_ranks
from blindpour.storage.sheets.table import Table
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

    `ignore` names columns, rows or tabs. Raises `Refusal` for bad input. A large file takes seconds, so call
    this off the event loop.
    """
    choices = Choices(**answers)
    tabs = read_tabs(data, choices.encoding)
    filled = [tab for tab in tabs if tab.rows and tab.name not in ignore]
    if len(filled) == 1:
        within = [name for name in ignore if all(name != tab.name for tab in tabs)]
        if exported := read_export(filled[0].rows, ignore=within, date_order=choices.dates):
            return exported
    tables = [table for tab in tabs for table in find_tables(tab)]
    for name in ignore:
        if any(table.tab == name for table in tables):
            tables = [table for table in tables if table.tab != name]
        elif not sum(table.ignore(name) for table in tables):
            raise Refusal(f"There is no column, row or tab {quote(name)} to ignore.")
    found = settle_strays(_read_tables(tables, choices), choices.doubtful)
    names = _names(found)
    sittings = occasions.find_sittings(found, PurePath(filename).stem, choices.dates)
    for sitting in sittings:
        if not (scale or sitting.entries[0].occasion.scale):  # a scale says that they are scores
            read_ranks(sitting, choices.ranks)
    return [assemble(sitting, scale, names) for sitting in sittings]


def _read_tables(tables: list[Table], choices: Choices) -> Found:
    found: Found = []
    skipped: list[tuple[Table, NoScores]] = []
    known: set[str] = set()
    for table in sorted(tables, key=lambda table: is_overview(table.tab)):
        try:
            if is_overview(table.tab) and found and not is_overview(found[0][0].tab):
                raise NoScores("The tab only looks back over the others.")
            if columns := long_columns(table, choices):
                entries = read_long(table, columns)
            else:
                entries = read_grid(table, choices, known, alone=len(tables) == 1)
            if all(entry.score is None for entry in entries):
                raise NoScores("No scores were found in the file: every score is blank.")
        except NoScores as reason:
            skipped.append((table, reason))
        else:
            found.append((table, entries))
            known.update(map(name_key, {entry.taster for entry in entries}))
    if not found:
        raise (
            skipped[0][1]
            if skipped
            else NoScores(
                "No scores were found in the file. It needs a row of headings with rows of scores under it."
            )
        )
    tabs_read = {table.tab for table, _ in found}
    places = [
        f"the table headed {listing([quote(heading) for heading in table.header if heading])}"
        if table.tab in tabs_read
        else f"the tab {quote(table.tab)}"
        for table, _ in skipped
    ]
    found[0][0].left_out("as holding no tasters' scores", places)
    return found


def _names(found: Found) -> Names:
    tasters = Counter(entry.taster for _, entries in found for entry in entries)
    pours = {entry.pour for _, entries in found for entry in entries}
    if all(table.is_export for table, _ in found):
        return Names({name: name for name in tasters}, {pour: pour.sample for pour in pours})
    return Names(spellings.taster_names(tasters), spellings.sample_names(pours))
