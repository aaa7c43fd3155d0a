"""What each row holds: scores, details of a grid's columns, or neither."""

from dataclasses import replace

from blindpour.storage.sheets.cells import filled, is_blank, is_text, number, quote, tidy
from blindpour.storage.sheets.headings import is_initials, names_a_tasting, role
from blindpour.storage.sheets.proposing.series import NUMERIC_FACTS
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, content, fill_down, is_code


def lift_details(table: Table) -> tuple[Table, dict[str, list[str]]]:
    """The table without the rows that describe its columns, and those by role. One may become the header."""
    header = table.header
    corner = next((column.index for column in table.columns if any(column.cells[:20])), 0)
    details, above = {}, []
    for band in table.above:
        row = [*band, *[""] * len(header)][: len(header)]
        cells = list(filter(tidy, row[corner + 1 :]))
        found = role(row[corner]) if row[corner] else "tasting" if all(map(names_a_tasting, cells)) else None
        if found in ("tasting", "date") and len(cells) > 1 and not any(map(role, cells)):
            details[found] = row
        else:
            above.append(band)

    plain = (at for at, row in reversed(list(enumerate(table.rows))) if not role(row[corner]))
    last_plain = next((at for at in plain if content(table.rows[at][corner + 1 :]) == "numbers"), 0)
    kept: list[int] = []
    for at, row in enumerate(table.rows):
        found, cells = role(row[corner]), row[corner + 1 :]
        kind = content(cells) if found or not kept else "numbers"
        gives_names = found in ("sample", "taster", "name") or (not row[corner] and is_code(header))
        is_figure = found in NUMERIC_FACTS - {"measure"} and not is_initials(row[corner])
        is_figure = is_figure and not (kept and at < last_plain)  # among the scores, Vintage is a name
        if kind == "text" and not kept and gives_names and 2 * sum(map(is_text, cells)) > len(cells):
            details[role(header[corner]) or "glass"] = header
            header = [tidy(cell) or over for cell, over in zip(row, header, strict=True)]
            header[corner] = {"sample": "Taster", "taster": "Sample"}.get(found or "", "")
        elif found and (is_figure if kind == "numbers" else found != "sample"):
            details.setdefault(found, row)
        else:
            kept.append(at)
    if details:
        table = replace(table, header=header, above=above).only(kept)
    return table, {
        name: fill_down(row) if name in ("tasting", "date") else row for name, row in details.items()
    }


def of_grid(reading: Reading, label: list[Column]) -> None:
    """Keep the rows of scores, and any unscored one among them. Footnotes and sub-headings go."""
    table = reading.table
    indexes = [column.index for one in reading.scores for column in one.columns]
    labels = label[0].cells if label else [""] * len(table.rows)

    def is_scored(at: int) -> bool:
        return any(number(table.rows[at][index]) is not None for index in indexes)

    first = next(filter(is_scored, range(len(table.rows))), 0)
    last = next(filter(is_scored, reversed(range(len(table.rows)))), 0)
    names = {*table.header, *map(tidy, labels)} - {""}
    unused = []
    for at, name in enumerate(map(tidy, labels)):
        cells = (table.rows[at][index] for index in indexes)
        if first <= at <= last:
            is_kept = bool(name) or not all(map(is_blank, cells))
        else:
            adjoins = reading.rows[-1:] == [at - 1] and table.numbers[at] == table.numbers[at - 1] + 1
            is_name = len(name.split()) < 5 and not {":", "?"} & {*name} and name[:1].isalnum()
            # Words straight under the scores may be somebody's scores, which is a fault to point out.
            texts = set(map(tidy, filter(is_text, cells)))
            is_kept = is_name and (adjoins and not texts & names if at > last else not texts)
        if is_kept:
            reading.rows.append(at)
        else:
            unused.append(quote(next(filter(tidy, [name, *table.rows[at]]), "")))
    reading.leave_out("as rows without scores", unused)


def of_list(reading: Reading) -> None:
    """Keep all rows but summaries and footnotes, in a table with a row a score."""
    table, columns = reading.table, [*reading.taster, *reading.sample]
    names = {name for column in columns for name in set(column.cells)}
    totals = {name for name in names if _is_total(name, names)}
    suspects = totals.union(filter(is_blank, names))
    summaries = []
    for at, own in enumerate(zip(*(column.cells for column in columns), strict=True)):
        if not suspects.isdisjoint(own):
            cells = filled(table.rows[at])
            beside = [] if all(map(tidy, own)) else [cell for cell in cells if role(cell) == "summary"]
            if said := [*totals.intersection(own), *beside]:
                summaries.append(quote(min(said)))
                continue
            if len(cells) < 2 and number("".join(cells)) is None:
                continue
        reading.rows.append(at)
    reading.leave_out("as summaries", summaries)


def _is_total(name: str, names: set[str]) -> bool:
    """As "Average" is, and the "Ann Total" that a spreadsheet puts under Ann's rows."""
    start, _, end = name.rpartition(" ")
    return role(name) == "summary" or (bool(start) and start in names and role(end) == "summary")
