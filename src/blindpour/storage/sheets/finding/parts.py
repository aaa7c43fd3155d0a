"""Tables that are really several, and tabs that are really one table."""

import itertools
from dataclasses import replace

from blindpour.storage.names import name_key
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import filled
from blindpour.storage.sheets.headings import names_a_tasting, role
from blindpour.storage.sheets.table import Table


def side_by_side(table: Table) -> list[Table]:
    """The table, cut wherever an empty column is followed by another that names samples or tasters."""
    header, first = table.header, next(filter(None, table.header), None)
    labels = [
        at for at, text in enumerate(header) if text == first or role(text) in ("sample", "taster", "name")
    ]
    gaps = {at for at, text in enumerate(header) if not text and not any(row[at] for row in table.rows)}
    cuts = {gap for gap in gaps if labels and gap > labels[0] + 1 and {gap + 1, gap + 2} & {*labels}}
    if not cuts:
        return [table]
    parts = []
    for left, right in itertools.pairwise([0, *sorted(gap + 1 for gap in cuts if gap + 1 not in cuts), None]):
        above, rows = ([row[left:right] for row in block] for block in (table.above, table.rows))
        part = replace(table, above=list(filter(filled, above)), header=header[left:right], rows=rows)
        part.left = left or 0
        parts.append(part.only([at for at, row in enumerate(rows) if filled(row)]))
    return parts


def with_sections(table: Table) -> Table:
    """The table, with the titles that stand between its rows turned into a tasting column."""
    if {"tasting", "date"} & set(map(role, table.header)):
        return table
    lone = {}
    for at, row in enumerate(table.rows[:-1]):
        if row.count("") == len(row) - 1:
            lone[at] = "".join(filled(row))
    titles = {at: title for at, title in lone.items() if names_a_tasting(title)}
    after_gap = [at for at in lone if at and table.numbers[at] > table.numbers[at - 1] + 1]
    if 0 in lone and after_gap:
        titles |= {at: lone[at] for at in (0, *after_gap)}
    titles = {at: title for at, title in titles.items() if at + 1 not in lone}
    if not titles:
        return table
    title = ""
    rows = [[*row, title := titles.get(at, title)] for at, row in enumerate(table.rows)]
    table = replace(table, header=[*table.header, "tasting"], rows=rows)
    return table.only([at for at in range(len(rows)) if at not in titles])


def stack(tables: list[Table], heading: str) -> Table:
    """One table from a tab for each taster or sample, with the tabs' names in a last column."""
    headings = {name_key(text): text for table in tables for text in table.header}
    limits.check_cells(len(headings) * sum(len(table.rows) for table in tables))
    rows, numbers = [], []
    for table in tables:
        places = {name_key(text): index for index, text in reversed(list(enumerate(table.header)))}
        for row in table.rows:
            rows.append([*(row[places[key]] if key in places else "" for key in headings), table.tab])
        numbers += table.numbers
    header = [*headings.values(), heading]
    return Table("", tables[0].decimal_mark, [], header, rows, numbers, tables[0].top, is_stacked=True)
