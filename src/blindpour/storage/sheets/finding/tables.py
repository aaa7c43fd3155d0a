"""Finding the tables in a tab, among titles, empty rows and footnotes."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import filled, is_blank, is_number, is_text, number, quote, tidy
from blindpour.storage.sheets.finding.files import Tab
from blindpour.storage.sheets.headings import is_aspect, names_a_tasting, role
from blindpour.storage.sheets.table import Table

_Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells
_LABELS = ("taster", "sample", "name", "glass")


def find_tables(tab: Tab) -> Iterator[Table]:
    rows = [(at, row) for at, row in enumerate(tab.rows, 1) if not all(map(is_blank, row))]
    start, head = 0, next((at for at in range(len(rows) - 1) if _spans_those_below(rows, at)), len(rows))
    while head < len(rows) - 1:
        head += _is_subheading(rows[head + 1][1])
        end, next_head = _find_end(rows, head)
        table = _table(tab, [row for _at, row in rows[start:head]], rows[head], rows[head + 1 : end])
        yield from map(_with_sections, _side_by_side(table))
        start, head = end, next_head


def _is_caption(row: list[str]) -> bool:
    """Whether it is a title, a comment, or a line such as "Date:" with its value in the next cell."""
    cells = filled(row)
    if len(cells) < 2 or (cells[0].startswith("# ") and not (role(cells[0]) and role(cells[1]))):
        return True
    is_merged = len({*cells}) == 1 and is_text(cells[0]) and not is_aspect(cells[0])
    return is_merged or (cells[0].endswith(":") and (len(cells) == 2 or role(cells[0]) not in _LABELS))


def _has_number(row: list[str]) -> bool:
    return any(map(is_number, reversed(row)))


def _counts_up(row: list[str]) -> bool:
    figures = [figure for figure in map(number, row) if figure is not None]
    return len(figures) > 1 and figures == list(range(1, len(figures) + 1))


def _spans_those_below(rows: list[_Row], at: int) -> bool:
    """Whether this row heads most of the columns in use below it, and none of the next does so better."""
    row, below = rows[at][1], [filled(row) for _at, row in rows[at + 1 : at + 9] if not _is_caption(row)]
    if _is_caption(row) or not below:
        return False
    width = len(filled(row)) + (not tidy(row[0]))  # an empty corner counts
    if width < len(below[0]) and all(map(is_text, below[0])):
        return False
    if any(width < len(cells) and role(cells[0]) in _LABELS for cells in below[:2]):
        return False
    return width > 0.6 * statistics.median(map(len, below))


def _is_subheading(row: list[str]) -> bool:
    """Whether it goes round and round, as "Score, Notes, Score, Notes" does under the tasters' names."""
    cells = filled(row)
    times = Counter(cells)
    while cells and times[cells[-1]] == 1 and role(cells[-1]):  # such as the average of all
        cells.pop()
    period = sum(count > 1 for count in times.values())
    if not period or _has_number(cells) or cells[-period:] != cells[-2 * period : -period]:
        return False
    return is_aspect(cells[-1]) or (
        period > 1 and role(cells[0]) in (None, *_LABELS) and times[cells[0]] == 1
    )


def _find_end(rows: list[_Row], head: int) -> tuple[int, int]:
    """Where the next table's titles begin, and where its header is."""
    header, scored = rows[head][1], None  # the latest row of scores
    corner = next(index for index, cell in enumerate(header) if tidy(cell))
    for at in range(head + 1, len(rows) - 1):
        line, row = rows[at]
        follows_title = at - 1 != scored and _is_caption(rows[at - 1][1])
        is_apart = scored is not None and (line - rows[scored][0] > at - scored or follows_title)
        if scored is not None and _begins_a_table(row, rows[at + 1][1], header, corner, is_apart=is_apart):
            gaps = (one for one in range(scored + 1, at + 1) if rows[one][0] > rows[one - 1][0] + 1)
            return next(gaps, scored + 1), at
        if _has_number(row) and not (is_apart and _is_caption(row)) and (row[0] or not _counts_up(row)):
            scored = at
    return len(rows), len(rows)


def _begins_a_table(
    row: list[str], below: list[str], header: list[str], corner: int, *, is_apart: bool
) -> bool:
    """Whether it is another header: after a gap, or with the same corner, even an empty one."""
    is_alike = row[corner : corner + 1] == [header[corner]]
    has_empty_corner = corner == 1 and not row[0] and bool(below[0])
    if not (is_apart or is_alike or (has_empty_corner and {*filled(row)} & {*header})) or _is_caption(row):
        return False
    if row == header:  # it may only be repeated, as on a new page
        return is_apart
    is_words = not _has_number(row) or (_counts_up(row) and role(row[0] or "name") in _LABELS)
    if is_alike:
        return is_words or _has_number(header)
    if row[corner:][:1] == below[corner:][:1] != [""]:  # a name that goes on over several rows
        return False
    is_detail = role(filled(row)[0]) in ("style", "origin", "maker", "brought_by", "note", "aside")
    over_numbers = [over for over, cell in zip(row[1:], below[1:], strict=False) if is_number(cell)]
    heads_them = 2 * sum(map(is_blank, over_numbers)) < len(over_numbers)  # unlike a row that nobody scored
    return is_words and not is_detail and heads_them and len(filled(row)) >= len(filled(below)) - 1


def _table(tab: Tab, above: list[list[str]], head: _Row, body: list[_Row]) -> Table:
    top, header = head
    body = [line for line in body if line[1] != header]
    lengths = {len(row) for _at, row in body}
    if lengths == {len(header) + 1} and not any(map(role, header)) and all(row[-1] for _at, row in body):
        header = ["", *header]  # R writes no heading over the row names
    elif tab.separator == ",":
        _check_commas(header, body)
    width = max([len(header), *lengths])
    limits.check_cells(width * len(body))
    header = [tidy(cell) for cell in header] + [""] * (width - len(header))
    if above and filled(above[-1][1:]) and _is_subheading(header):  # a title stands in the first cell alone
        over, times = "", Counter(filter(None, header))
        for index, upper in enumerate([*map(tidy, above.pop()), *[""] * width][:width]):
            over, lower = upper or over, header[index]
            header[index] = f"{over} {lower}".strip() if times[lower] > 1 else lower or upper
    rows = [row if len(row) == width else row + [""] * (width - len(row)) for _at, row in body]
    return Table(tab.name, tab.decimal_mark, above, header, rows, [at for at, _row in body], top)


def _check_commas(header: list[str], body: list[_Row]) -> None:
    """Refuse an unquoted 3,5, which would be read as 3 and push the rest of its row along."""
    longer = [(at, row) for at, row in body if len(row) > len(header)]
    for at, row in longer:
        is_split = len(longer) < len(body) and re.search(r"\d,\d+(,|$)", ",".join(row))
        if is_split or (any(row[len(header) :]) and _has_number(row)):
            raise Refusal(
                _(
                    "Row {row} has {number} cells under {headings} headings: {cells}. "
                    "Put quotation marks around any name, note or score that holds a comma.",
                    row=at,
                    number=len(row),
                    headings=len(header),
                    cells=quote(",".join(row)),
                )
            )


def _side_by_side(table: Table) -> Iterator[Table]:
    """The table, cut wherever an empty column is followed by another that names samples or tasters."""
    header, first = table.header, next(filter(None, table.header), None)
    labels = {at for at, text in enumerate(header) if role(text) in _LABELS[:3]}
    labels = {at for at in labels if any(is_text(row[at]) for row in table.rows)}  # Guest may have scores
    labels |= {at for at, text in enumerate(header) if text == first}
    gaps = {at for at, text in enumerate(header) if not text and not any(row[at] for row in table.rows)}
    cuts = {gap + 1 for gap in gaps if gap + 1 not in gaps and {gap + 1, gap + 2} & labels}
    if not (cuts := {cut for cut in cuts if cut > min(labels) + 2}):
        yield table
    for left, right in itertools.pairwise([0, *sorted(cuts), len(header)] if cuts else []):
        above, rows = ([row[left:right] for row in block] for block in (table.above, table.rows))
        part = replace(table, above=[*filter(filled, above)], header=header[left:right], rows=rows, left=left)
        yield part.only([at for at, row in enumerate(rows) if filled(row)])


def _with_sections(table: Table) -> Table:
    """The table, with the titles that stand between its rows turned into a tasting column."""
    lone = {
        at: "".join(filled(row)) for at, row in enumerate(table.rows[:-1]) if row.count("") == len(row) - 1
    }
    titles = {at for at, title in lone.items() if names_a_tasting(title)}
    if 0 in lone and (apart := {at for at in lone if table.numbers[at] > table.numbers[at - 1] + 1}):
        titles |= {0, *apart}
    titles = {at for at in titles if at + 1 not in lone}
    if not titles or {"tasting", "date"} & set(map(role, table.header)):
        return table
    title = ""
    rows = [[*row, title := lone[at] if at in titles else title] for at, row in enumerate(table.rows)]
    table = replace(table, header=[*table.header, "tasting"], rows=rows)
    return table.only([at for at in range(len(rows)) if at not in titles])
