"""A header and the rows under it."""

import itertools
import re
from collections.abc import Iterable

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, is_text, listing, number, quote, tidy
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.writer import REQUIRED_COLUMNS


class Table(Struct):
    tab: str  # empty in a text file
    decimal_mark: str
    above: list[list[str]]  # titles, and bands of merged cells
    header: list[str]
    rows: list[list[str]]  # as wide as the header
    numbers: list[int]  # of the rows, as a spreadsheet shows them
    is_export: bool = False  # then each cell is meant as it stands: "n/a" and "Average" are names
    remarks: list[str] = []

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def place(self, number: int) -> str:
        return f"Tab {quote(self.tab)}, row {number}" if self.tab else f"Row {number}"

    def where(self, row: int) -> str:
        return self.place(self.numbers[row])

    def describe(self, column: int) -> str:
        return quote(self.header[column]) if self.header[column] else f"column {letter(column)}"

    def find(self, name: str) -> list[int]:
        """The columns with this heading or, failing that, this letter."""
        headed = [index for index, heading in enumerate(self.header) if name_key(heading) == name_key(name)]
        return headed or [index for index in range(len(self.header)) if letter(index) == name]

    def ignore(self, name: str) -> bool:
        """Empty the columns, or else the rows, of this name. False if there are none."""
        columns, key = self.find(name), name_key(name)
        for row in [self.header, *self.rows]:
            for column in columns:
                row[column] = ""
        named = {cell for cell in set(itertools.chain(*self.rows)) if name_key(cell) == key and is_text(cell)}
        kept = [index for index, row in enumerate(self.rows) if named.isdisjoint(row)]
        self.keep_rows(kept)
        return bool(columns or named)

    def keep_rows(self, kept: list[int]) -> None:
        self.rows, self.numbers = (
            [self.rows[index] for index in kept],
            [self.numbers[index] for index in kept],
        )

    def left_out(self, why: str, names: list[str]) -> None:
        if names:
            self.remarks.append(f"Left out {why}: {listing(list(dict.fromkeys(names)))}.")


def is_export(header: list[str]) -> bool:
    return set(REQUIRED_COLUMNS) <= set(header)


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def content(cells: list[str]) -> str:
    """Whether a row or column is "empty", or mostly "numbers" or "text"."""
    filled = list(itertools.islice(itertools.filterfalse(is_blank, cells), 500))
    if not filled:  # X and None can be names
        return "text" if any(cell.isalpha() for cell in cells) else "empty"
    return "numbers" if 2 * sum(number(cell) is not None for cell in filled) >= len(filled) else "text"


def is_code(cells: Iterable[str]) -> bool:
    """Numbers or letters, as on the glasses."""
    return all(re.fullmatch(r"#?[A-Za-z]?[\d.]*", tidy(cell)) or role(cell) for cell in set(cells))


def fill_down(cells: list[str]) -> list[str]:
    """Give merged cells and dittos their value, if values only ever stand on the first of their rows."""
    written_out = any(cell and cell == below != '"' for cell, below in itertools.pairwise(cells))
    if written_out or 3 * sum(cell.strip() in ("", '"') for cell in cells) < len(cells):
        return cells
    above = ""
    return [above := above if cell.strip() in ("", '"') else cell for cell in cells]
