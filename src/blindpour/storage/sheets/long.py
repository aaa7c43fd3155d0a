"""A table with a row a score."""

import itertools
from collections.abc import Iterator
from typing import TypeVar

from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import is_blank, quote, tidy
from blindpour.storage.sheets.entries import Entry, Occasion, Pour, score_at
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.table import Table, fill_down

_Facts = TypeVar("_Facts", Occasion, Pour)
_MERGED = ("tasting", "date", "taster", "sample")


def read_long(table: Table, columns: dict[str, int]) -> list[Entry]:
    """`columns` gives the index of each role."""
    cells = {name: table.column(index) for name, index in columns.items()}
    if not table.is_export:
        cells |= {name: fill_down(cells[name]) for name in _MERGED if name in cells}
    rows = zip(
        _facts(Occasion, cells),
        _facts(Pour, cells),
        cells["taster"],
        cells["score"],
        cells.get("note", itertools.repeat("")),
        strict=False,
    )
    entries, summaries = [], []
    for row, (occasion, pour, taster, cell, note) in enumerate(rows):
        labels = (taster, pour.sample) if taster and pour.sample else table.rows[row]
        if not (table.is_export and taster) and "summary" in map(role, labels):
            summaries.append(next(label for label in labels if role(label) == "summary"))
            continue
        score = score_at(table, row, columns["score"])
        lacks = "taster" if not tidy(taster) else "" if tidy(pour.sample) or pour.glass else "sample"
        if lacks and score is not None:
            raise Refusal(f"{table.where(row)}: the score {quote(cell)} has no {lacks}.")
        is_footnote = score is None and sum(not is_blank(text) for text in table.rows[row]) < 2
        if not lacks and not is_footnote:
            entries.append(Entry(table.numbers[row], occasion, pour, taster, cell, score, note))
    table.left_out("as summaries", [quote(name) for name in summaries])
    return entries


def _facts(kind: type[_Facts], cells: dict[str, list[str]]) -> Iterator[_Facts]:
    """One a row. Rows that say the same share an object, which keeps a large file small and quick."""
    fields = [field for field in kind.__struct_fields__ if field in cells]
    seen: dict[tuple[str, ...], _Facts] = {}
    for values in zip(*(cells[field] for field in fields), strict=True) if fields else itertools.repeat(()):
        if values not in seen:
            seen[values] = kind(**dict(zip(fields, values, strict=True)))
        yield seen[values]
