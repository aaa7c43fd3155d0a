"""Tables that are really several: side by side, or with titles between their rows."""

import itertools

from msgspec import structs

from blindpour.storage.sheets.cells import filled
from blindpour.storage.sheets.headings import names_a_tasting, role
from blindpour.storage.sheets.table import Table


def side_by_side(table: Table) -> list[Table]:
    """The table, cut wherever an empty column is followed by another that names samples or tasters."""
    header = table.header
    labels = [at for at, heading in enumerate(header) if role(heading) in ("sample", "taster", "name")]
    gaps = [at for at, heading in enumerate(header) if not heading and not filled(table.column(at))]
    cuts = [gap for gap in gaps if labels and gap > labels[0] + 1 and {gap + 1, gap + 2} & {*labels}]
    cuts = [gap for gap in cuts if gap + 1 not in cuts]
    if not cuts:
        return [table]
    parts = []
    for left, right in itertools.pairwise([0, *cuts, len(header)]):
        above, rows = ([row[left:right] for row in block] for block in (table.above, table.rows))
        part = structs.replace(
            table,
            above=list(filter(filled, above)),
            header=header[left:right],
            rows=rows,
            remarks=[*table.remarks],
        )
        part.keep_rows([at for at, row in enumerate(rows) if filled(row)])
        parts.append(part)
    return parts


def read_sections(table: Table) -> None:
    """Turn titles that stand between the rows into a tasting column."""
    if table.is_export or {"tasting", "date"} & set(map(role, table.header)):
        return
    lone = {at: cells[0] for at, row in enumerate(table.rows[:-1]) if len(cells := filled(row)) == 1}
    titles = {at: title for at, title in lone.items() if names_a_tasting(title)}
    after_gap = [at for at in lone if at and table.numbers[at] > table.numbers[at - 1] + 1]
    if 0 in lone and after_gap:
        titles |= {at: lone[at] for at in (0, *after_gap)}
    titles = {at: title for at, title in titles.items() if at + 1 not in lone}
    if titles:
        title = ""
        table.header.append("tasting")
        for at, row in enumerate(table.rows):
            row.append(title := titles.get(at, title))
        table.keep_rows([at for at in range(len(table.rows)) if at not in titles])
