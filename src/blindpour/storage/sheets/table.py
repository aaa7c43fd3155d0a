"""A header and the rows under it, and what its columns are like."""

import itertools
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, is_blank, is_number, number, quote, tidy
from blindpour.storage.sheets.choices import EACH, NONE
from blindpour.storage.sheets.headings import role, words
from blindpour.storage.sheets.vocabulary import NOTE_OR_SCORE


class Column:
    def __init__(self, table: "Table", index: int, start: int, *, is_form: bool) -> None:
        self.index, self.letter, self.heading = index, _letter(table.left + index), table.header[index]
        self.title = quote(self.heading) if self.heading else _("column {letter}", letter=self.letter)
        self.cells = list(map(operator.itemgetter(index), table.rows))
        self.kind = _kind(self.cells[start:]) or _kind(self.cells) or "empty"
        self.role = role(self.heading)
        if self.role in ("note", "score") and self.kind != "empty" and {*words(self.heading)} & NOTE_OR_SCORE:
            self.role = "score" if self.kind == "numbers" else "note"
        self._is_form = is_form

    @cached_property
    def names(self) -> list[str]:
        """The cells, with a merged one standing on each of its rows. A form's gap is only a gap."""
        return self.cells if self._is_form and self.role not in ("tasting", "date") else fill_down(self.cells)

    @cached_property
    def keys(self) -> list[str]:
        """Equal where names differ only in spelling, and where timestamps are of one day."""
        key = _day if self.role == "timestamp" else name_key
        keys = {name: key(tidy(name)) for name in set(self.names)}
        return list(map(keys.__getitem__, self.names))

    @cached_property
    def variety(self) -> int:
        return len(set(self.keys) - {""})

    @cached_property
    def is_code(self) -> bool:
        """Whether it holds numbers or letters, as on the glasses."""
        return all(re.fullmatch(r"#?[A-Za-z]?[\d.]*", tidy(cell)) or role(cell) for cell in set(self.cells))

    @property
    def counts_rows(self) -> bool:
        figures = [figure for figure in map(number, self.cells[:200]) if figure is not None]
        return len(figures) > 1 and figures in ([*range(len(figures))], [*range(1, len(figures) + 1)])

    @property
    def shown(self) -> str:
        return f"{self.title} ({examples(self.cells)})"


@dataclass(eq=False)
class Table:
    tab: str  # empty in a text file
    decimal_mark: str
    above: list[list[str]]  # titles, and bands of merged cells
    header: list[str]
    rows: list[list[str]]  # as wide as the header
    numbers: list[int]  # of the rows, as a spreadsheet shows them
    top: int  # likewise of the header
    left: int = 0  # how many columns lie to its left
    is_stacked: bool = False  # from several tabs, whose names are then its last column
    is_export: bool = False

    @cached_property
    def columns(self) -> list[Column]:
        is_form = "timestamp" in map(role, self.header)
        start = next((at for at, row in enumerate(self.rows) if not role(row[0])), 0)  # below Style and Price
        return [Column(self, index, start, is_form=is_form) for index in range(len(self.header))]

    @property
    def corner(self) -> str:
        """Where it begins, as in Main!A3."""
        return f"{self.tab}!{_letter(self.left)}{self.top}".removeprefix("!")

    @property
    def place(self) -> str:
        return quote(self.corner)

    @property
    def titles(self) -> list[str]:
        lines = (" ".join(dict.fromkeys(filter(None, map(tidy, row)))) for row in self.above)
        return [line.lstrip("# ") for line in lines if not line.startswith("sep=")]

    def at(self, row: int, fault: str) -> str:
        """A sentence, with the row that it is about."""
        tab = self.rows[row][-1] if self.is_stacked else self.tab
        if tab:
            return _("Tab {tab}, row {row}: {fault}", tab=quote(tab), row=self.numbers[row], fault=fault)
        # TRANSLATORS: {fault} is a whole sentence, such as "the score “3” has no taster."
        return _("Row {row}: {fault}", row=self.numbers[row], fault=fault)

    def find(self, name: str) -> list[Column]:
        """The column with this letter or, failing that, those with this heading."""
        return [column for column in self.columns if column.letter == name] or self.headed(name)

    def headed(self, name: str) -> list[Column]:
        return [column for column in self.columns if name_key(column.heading) == name_key(name)]

    def handle(self, column: Column) -> str:
        """What to type for a column: its heading if that is one plain word of its own, or else its letter."""
        is_plain = re.fullmatch(r"[A-Za-z][a-z]{3,15}", column.heading) and column.heading not in (NONE, EACH)
        return column.heading if is_plain and len(self.headed(column.heading)) == 1 else column.letter

    def having(self, *roles: str | None) -> list[Column]:
        """The filled columns whose headings have these roles, in the order of the roles."""
        return [one for role in roles for one in self.columns if one.role == role and one.kind != "empty"]

    def only(self, kept: Sequence[int]) -> "Table":
        return replace(self, rows=[self.rows[at] for at in kept], numbers=[self.numbers[at] for at in kept])


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _day(timestamp: str) -> str:
    return re.split(r"[ T]\d+:\d\d", timestamp)[0]


def _kind(cells: list[str]) -> str:
    """Whether the cells are mostly "numbers" or "text", if they hold anything."""
    filled = list(itertools.islice(itertools.filterfalse(is_blank, filter(None, cells)), 500))
    if not filled:  # X and None can be names
        return "text" if any(cell.isalpha() for cell in set(cells)) else ""
    return "numbers" if 2 * sum(map(is_number, filled)) >= len(filled) else "text"


def fill_down(cells: list[str]) -> list[str]:
    """Give merged cells and dittos their value, if values only ever stand on the first of their rows."""
    if 3 * sum(map(cells.count, ("", " ", '"'))) < len(cells):
        return cells
    if any(cell.strip() and cell == below != '"' for cell, below in itertools.pairwise(cells)):
        return cells
    above = ""
    return [above := above if cell.strip() in ("", '"') else cell for cell in cells]


def combinations(columns: Iterable[Column], rows: Sequence[int]) -> int:
    """How many different things these rows say in these columns."""
    return len(set(map(hash, zip(*(map(one.keys.__getitem__, rows) for one in columns), strict=True))))


def describes(detail: Column, columns: list[Column], rows: Sequence[int]) -> bool:
    """Whether the columns settle the detail, as a beer settles its style."""
    return combinations([detail, *columns], rows) == max(combinations(columns, rows), 1)


def cross(first: list[Column], second: list[Column], rows: Sequence[int]) -> bool:
    """Whether the names on each side meet several of the other's, as tasters meet samples."""
    most = max(combinations(first, rows), combinations(second, rows))
    return most <= 0.75 * combinations([*first, *second], rows)
