"""Finding the tables in a tab, among titles, empty rows and footnotes."""

import re
from collections.abc import Iterator

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import is_blank, is_text, listing, number, quote, tidy
from blindpour.storage.sheets.files import Tab
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.writer import COLUMNS

_Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells


class Table(Struct):
    tab: Tab
    above: list[list[str]]  # the titles and bands over the header
    header: list[str]
    rows: list[list[str]]  # as wide as the header
    numbers: list[int]
    remarks: list[str] = []

    @property
    def place(self) -> str:
        """What goes before a row's number in a message."""
        return f"Tab {quote(self.tab.name)}, row" if self.tab.name else "Row"

    @property
    def is_export(self) -> bool:
        """Whether blindpour wrote it. Then every cell is meant as it stands: "n/a" and "Average" are names."""
        return set(COLUMNS) <= set(self.header)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def describe(self, index: int) -> str:
        return quote(self.header[index]) if self.header[index] else f"column {letter(index)}"

    def find(self, name: str) -> list[int]:
        """The columns with this heading or, failing that, this letter."""
        headed = [index for index, heading in enumerate(self.header) if name_key(heading) == name_key(name)]
        return headed or [index for index in range(len(self.header)) if letter(index) == name]

    def left_out(self, why: str, names: list[str]) -> None:
        if names:
            self.remarks.append(f"Left out {why}: {listing(list(dict.fromkeys(names)))}.")


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def find_tables(tab: Tab) -> Iterator[Table]:
    rows = [(at, row) for at, row in enumerate(tab.rows, 1) if not all(map(is_blank, row))]
    start = 0
    while (head := _find_header(rows, start)) is not None:
        end = _find_end(rows, head)
        yield _table(tab, [row for _, row in rows[start:head]], rows[head][1], rows[head + 1 : end])
        start = end


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if tidy(cell)]


def _is_caption(row: list[str]) -> bool:
    """A title, a comment, or a line such as "Date:, 3 May"."""
    cells = [tidy(cell) for cell in _filled(row)]
    if len({*cells}) < 2 or cells[0].startswith("# "):
        return True
    if cells[0].endswith(":") and not cells[1].endswith(":"):
        return role(cells[0]) not in ("taster", "sample", "name") or len(cells) == 2
    return False


def _find_header(rows: list[_Row], start: int) -> int | None:
    """The first row that heads most of the columns in use below it."""
    for at in range(start, len(rows) - 1):
        row = rows[at][1]
        if _is_caption(row):
            continue
        roles = {role(cell) for cell in row}
        if {"taster", "sample", "score"} <= roles:
            return at
        below = [cells for _, cells in rows[at + 1 : at + 6]]
        widths = sorted(len(_filled(cells)) for cells in below)
        width, following = len(_filled(row)), _filled(below[0])
        is_band = width < len(following) and role(following[0]) in ("taster", "sample", "name", "glass")
        is_band = is_band or (width < len(following) and all(map(is_text, following)) and width < 3)
        if width > 0.6 * widths[len(widths) // 2] and not is_band and not _is_subheading(below[0]):
            return at
        if _is_subheading(row) or (width >= widths[-1] and not _is_subheading(below[0])):
            return at
    return None


def _is_subheading(row: list[str]) -> bool:
    """As in "Score, Notes, Score, Notes" under the tasters' names."""
    cells = _filled(row)
    return len(cells) >= 4 and len({*cells}) <= len(cells) / 2 + 1 and all(map(_is_aspect, cells[-4:]))


def _is_aspect(cell: str) -> bool:
    from blindpour.storage.sheets.vocabulary import ASPECTS, VERDICTS

    return role(cell) in ("score", "note", "summary") or name_key(cell) in f"{ASPECTS} {VERDICTS}".split()


def _find_end(rows: list[_Row], head: int) -> int:
    """Where the next table, with its titles, begins."""
    header = rows[head][1]
    if set(COLUMNS) <= set(header):
        return len(rows)
    corner = next(index for index, cell in enumerate(header) if tidy(cell))
    scored = None  # the latest row with a number in it
    for at in range(head + 1, len(rows) - 1):
        row = rows[at][1]
        if scored is not None:
            apart = rows[at][0] > rows[scored][0] + 1
            again = row[corner : corner + 1] == header[corner : corner + 1] and role(header[corner])
            if again or (apart and (row == header or _looks_like_header(row, rows[at + 1][1]))):
                titled = at - 1 > scored and _is_caption(rows[at - 1][1])
                if not _is_caption(row) and (row != header or titled or apart):
                    return next(title for title in range(scored + 1, at + 1) if _titles(rows[title:at]))
        if any(number(cell) is not None for cell in reversed(row)) and not _is_caption(row):
            scored = at
    return len(rows)


def _titles(rows: list[_Row]) -> bool:
    return all(_is_caption(row) for _, row in rows)


def _looks_like_header(row: list[str], below: list[str]) -> bool:
    cells = _filled(row)
    wordy = len(cells) > 1 and all(map(is_text, cells)) and len(cells) >= len(_filled(below)) - 1
    return wordy and any(number(cell) is not None for cell in below[1:])


def _table(tab: Tab, above: list[list[str]], header: list[str], body: list[_Row]) -> Table:
    body = [(at, row) for at, row in body if row != header]
    lengths = {len(row) for _, row in body}
    if lengths == {len(header) + 1} and not any(map(role, header)) and all(row[-1] for _, row in body):
        header = ["", *header]  # R writes no heading over the row names
    elif tab.separator == ",":
        _check_commas(header, body)
    width = max([len(header), *lengths])
    limits.check_cells(width * len(body))
    header = [tidy(cell) for cell in header] + [""] * (width - len(header))
    if above and _is_subheading(header):
        header = _join(above.pop(), header)
    rows = [row if len(row) == width else row + [""] * (width - len(row)) for _, row in body]
    return Table(tab, above, header, rows, [at for at, _ in body])


def _check_commas(header: list[str], body: list[_Row]) -> None:
    """An unquoted 3,5 would be read as 3, and push the rest of its row along."""
    ragged = len({len(row) for _, row in body}) > 1
    for at, row in body:
        spills = len(row) > len(header) and (ragged or any(row[len(header) :]))
        if spills and (ragged and any(row[len(header) :])) | bool(re.search(r"\d,\d+(,|$)", ",".join(row))):
            raise Refusal(
                f"Row {at} has {len(row)} cells under {len(header)} headings: {quote(','.join(row))}. "
                "Put quotation marks around any name, note or score that holds a comma."
            )


def _join(band: list[str], header: list[str]) -> list[str]:
    """Headings from two rows, where a merged cell of the upper one spans several columns."""
    joined, over = [], ""
    for upper, lower in zip([*band, *[""] * len(header)], header, strict=False):
        over = tidy(upper) or over
        joined.append(f"{over} {lower}".strip() if _is_aspect(lower) else lower or tidy(upper))
    return joined
