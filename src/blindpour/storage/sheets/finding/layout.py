"""Finding the tables in a tab, among titles, empty rows and footnotes."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Iterator

from blindpour.refusal import Refusal
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import filled, is_blank, is_text, number, quote, tidy
from blindpour.storage.sheets.finding.files import Tab
from blindpour.storage.sheets.finding.parts import side_by_side, with_sections
from blindpour.storage.sheets.headings import is_aspect, role
from blindpour.storage.sheets.table import Table

_Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells
_LABELS = ("taster", "sample", "name", "glass")


def find_tables(tab: Tab) -> Iterator[Table]:
    rows = [(at, row) for at, row in enumerate(tab.rows, 1) if not all(map(is_blank, row))]
    start = 0
    while (head := next((at for at in range(start, len(rows) - 1) if _heads(rows, at)), None)) is not None:
        end = _find_end(rows, head)
        table = _table(tab, [row for _, row in rows[start:head]], rows[head], rows[head + 1 : end])
        yield from map(with_sections, side_by_side(table))
        start = end


def _is_caption(row: list[str]) -> bool:
    """A title, a comment, or a line such as "Date:" with its value in the next cell."""
    cells = filled(row)
    if len(cells) < 2 or (cells[0].startswith("# ") and not (role(cells[0]) and role(cells[1]))):
        return True
    if len({*cells}) == 1:  # a merged title, written into each of its cells
        return is_text(cells[0]) and not is_aspect(cells[0])
    return cells[0].endswith(":") and (len(cells) == 2 or role(cells[0]) not in _LABELS)


def _has_number(row: list[str]) -> bool:
    return any(number(cell) is not None for cell in reversed(row))


def _heads(rows: list[_Row], at: int) -> bool:
    """Whether this row heads most of the columns in use below it, and is no band over the real header."""
    if _is_caption(rows[at][1]):
        return False
    cells = filled(rows[at][1])
    if {"taster", "sample", "score"} <= set(map(role, cells)) or _is_subheading(cells):
        return True
    below = [row for _, row in rows[at + 1 : at + 9] if not _is_caption(row)]
    if not below or _is_subheading(following := filled(below[0])):
        return False
    width = len(cells) + (_indent(rows[at][1]) > _indent(below[0]))  # an empty corner counts
    if width < len(following) and (role(following[0]) in _LABELS or all(map(is_text, following))):
        return False
    return width > 0.6 * statistics.median(len(filled(row)) for row in below)


def _indent(row: list[str]) -> int:
    return next(index for index, cell in enumerate(row) if tidy(cell))


def _is_subheading(cells: list[str]) -> bool:
    """As in "Score, Notes, Score, Notes" under the tasters' names."""
    if _has_number(cells):
        return False
    aspects = list(filter(is_aspect, cells))
    period = len({cell for cell, times in Counter(cells).items() if times > 1})
    is_periodic = period > 1 and cells[-period:] == cells[-2 * period : -period]
    is_of_aspects = len(aspects) >= max(2 * len({*aspects}), len(cells) / 2, 2)
    return is_of_aspects or (
        is_periodic and role(cells[0]) in (None, *_LABELS) and cells.count(cells[0]) == 1
    )


def _find_end(rows: list[_Row], head: int) -> int:
    """Where the next table, with its titles, begins."""
    header = rows[head][1]
    corner = _indent(header)
    scored = None  # the latest row with a number in it
    for at in range(head + 1, len(rows) - 1):
        row = rows[at][1]
        first, has_number = row[corner] if corner < len(row) else "", _has_number(row)
        if has_number and first and first != header[corner] and not _after_gap(rows, at):
            scored = at
        elif not _is_caption(row):
            if scored is not None and _begins(rows, at, header, scored):
                return _first_title(rows, at, scored, corner)
            scored = at if has_number and (first or not _counts_up(row)) else scored
    return len(rows)


def _after_gap(rows: list[_Row], at: int) -> bool:
    return rows[at][0] > rows[at - 1][0] + 1


def _begins(rows: list[_Row], at: int, header: list[str], scored: int) -> bool:
    """Whether this row is the header of another table."""
    row, corner = rows[at][1], _indent(header)
    apart = _after_gap(rows, at) or (at - 1 > scored and _is_caption(rows[at - 1][1]))
    if row == header:  # it may only be repeated, as on a new page
        return apart or (at - 1 > scored and _counts_up(rows[at - 1][1]))
    if row[corner : corner + 1] == [header[corner]]:
        return _has_number(header) or not _has_number(row) or _counts_up(row)
    return apart and _is_new_header(row, rows[at + 1][1])


def _first_title(rows: list[_Row], head: int, scored: int, corner: int) -> int:
    """The first of the titles and bands that belong to the header at `head`."""
    for at in range(head, max(head - 4, 0), -1):
        if _after_gap(rows, at):
            head = at
            break
        above = rows[at - 1][1]
        if any(above[corner : corner + 1]) and _has_number(above):
            break
    while head - 1 > scored and _is_caption(rows[head - 1][1]):
        head -= 1
    return head


def _is_new_header(row: list[str], below: list[str]) -> bool:
    cells = filled(row)
    if not cells or role(cells[0]) in ("style", "origin", "maker", "note", "aside"):
        return False
    is_numbered = _counts_up(row) and (not row[0] or role(row[0]) in _LABELS)
    is_wide = len(cells) >= len(filled(below)) - 1
    return (all(map(is_text, cells)) or is_numbered) and is_wide and _has_number(below[1:])


def _counts_up(row: list[str]) -> bool:
    figures = [figure for figure in map(number, row) if figure is not None]
    return len(figures) > 1 and figures == list(range(1, len(figures) + 1))


def _table(tab: Tab, above: list[list[str]], head: _Row, body: list[_Row]) -> Table:
    top, header = head
    body = [line for line in body if line[1] != header]
    lengths = {len(row) for _, row in body}
    if lengths == {len(header) + 1} and not any(map(role, header)) and all(row[-1] for _, row in body):
        header = ["", *header]  # R writes no heading over the row names
    elif tab.separator == ",":
        _check_commas(header, body)
    width = max([len(header), *lengths])
    limits.check_cells(width * len(body))
    header = [tidy(cell) for cell in header] + [""] * (width - len(header))
    if above and _is_subheading(filled(header)):
        header = _join(above.pop(), header)
    rows = [row if len(row) == width else row + [""] * (width - len(row)) for _, row in body]
    return Table(tab.name, tab.decimal_mark, above, header, rows, [at for at, _ in body], top)


def _check_commas(header: list[str], body: list[_Row]) -> None:
    """An unquoted 3,5 would be read as 3, and push the rest of its row along."""
    all_longer = all(len(row) > len(header) for _, row in body)
    for at, row in body:
        if len(row) <= len(header):
            continue
        split_number = re.search(r"\d,\d+(,|$)", ",".join(row))
        if (split_number and not all_longer) or (any(row[len(header) :]) and _has_number(row)):
            raise Refusal(
                f"Row {at} has {len(row)} cells under {len(header)} headings: {quote(','.join(row))}. "
                "Put quotation marks around any name, note or score that holds a comma."
            )


def _join(band: list[str], header: list[str]) -> list[str]:
    """Headings from two rows, where a merged cell of the upper one spans several columns."""
    joined, over, times = [], "", Counter(filter(None, header))
    for upper, lower in itertools.zip_longest(band[: len(header)], header, fillvalue=""):
        over = tidy(upper) or over
        joined.append(
            f"{over} {lower}".strip() if is_aspect(lower) or times[lower] > 1 else lower or tidy(upper)
        )
    return joined
