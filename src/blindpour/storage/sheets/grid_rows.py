"""What each row of a grid holds: facts about the columns, scores, or neither."""

from blindpour.storage.sheets.cells import is_blank, is_text, number, quote, tidy
from blindpour.storage.sheets.grid_columns import NUMERIC_FACTS, GridColumns
from blindpour.storage.sheets.headings import is_initials, names_a_tasting, role
from blindpour.storage.sheets.table import Table, content, fill_down, is_code

Facts = dict[str, list[str]]  # by role, the cells of a whole row or column


def lift_facts(table: Table) -> Facts:
    """Take out the rows that describe the columns. One that names them becomes the header."""
    corner = next((at for at in range(len(table.header)) if any(row[at] for row in table.rows[:20])), 0)
    facts = _lift_bands(table, corner)
    plain = (at for at, row in reversed(list(enumerate(table.rows))) if not role(row[corner]))
    last_plain = next((at for at in plain if content(table.rows[at][corner + 1 :]) == "numbers"), 0)
    kept: list[int] = []
    unused = []
    for at, row in enumerate(table.rows):
        found, cells = role(row[corner]), row[corner + 1 :]
        kind = content(cells) if found or not kept else "numbers"
        gives_names = found in ("sample", "taster", "name") or (not row[corner] and is_code(table.header))
        is_figure = found in NUMERIC_FACTS - {"measure"} and not is_initials(row[corner])
        is_figure = is_figure and not (kept and at < last_plain)  # among the scores, Vintage is a name
        if kind == "text" and not kept and gives_names and 2 * sum(map(is_text, cells)) > len(cells):
            facts[role(table.header[corner]) or "glass"] = table.header
            table.header = [tidy(cell) or above for cell, above in zip(row, table.header, strict=True)]
            table.header[corner] = {"sample": "Taster", "taster": "Sample"}.get(found or "", "")
        elif found and ((kind != "numbers" and found != "sample") or (kind == "numbers" and is_figure)):
            facts.setdefault(found, row)
            unused += [quote(row[corner])] if found == "fact" else []
        else:
            kept.append(at)
    table.keep_rows(kept)
    table.left_out("as not scores", unused)
    return {name: fill_down(row) if name in ("tasting", "date") else row for name, row in facts.items()}


def _lift_bands(table: Table, corner: int) -> Facts:
    """The rows over the header that say which columns belong to which tasting."""
    facts = {}
    for band in list(table.above):
        row = [*band, *[""] * len(table.header)][: len(table.header)]
        cells = list(filter(tidy, row[corner + 1 :]))
        names_tastings = all(map(names_a_tasting, cells))
        found = role(row[corner]) if row[corner] else "tasting" if names_tastings else None
        if found in ("tasting", "date") and len(cells) > 1 and not any(map(role, cells)):
            facts[found] = row
            table.above.remove(band)
    return facts


def score_rows(table: Table, columns: GridColumns) -> list[int]:
    """The rows of scores, with any unscored one that stands among them. Footnotes and sub-headings go."""
    cells = [[row[index] for index in columns.scores] for row in table.rows]
    scored = [at for at, row in enumerate(cells) if any(number(cell) is not None for cell in row)]
    if not scored:
        return []
    names = {*table.header, *(() if columns.label is None else map(tidy, table.column(columns.label)))} - {""}
    kept: list[int] = []
    unused = []
    for at, row in enumerate(table.rows):
        label = "" if columns.label is None else row[columns.label]
        if scored[0] <= at <= scored[-1]:
            is_kept = bool(tidy(label)) or not all(map(is_blank, cells[at]))
        else:
            adjoins = kept and kept[-1] == at - 1 and table.numbers[at] == table.numbers[at - 1] + 1
            is_row = len(label.split()) < 5 and not {":", "?"} & {*label} and label.strip()[:1].isalnum()
            # Words straight under the scores may be somebody's scores, which is a fault to point out.
            may_be_scores = at > scored[-1] and not any(cell in names for cell in map(tidy, cells[at]))
            has_words = any(map(is_text, cells[at])) and not may_be_scores
            is_kept = bool(tidy(label) and (adjoins or at < scored[0]) and is_row and not has_words)
        if is_kept:
            kept.append(at)
        else:
            unused.append(quote(next(filter(tidy, [label, *row]), "")))
    table.left_out("as rows without scores", unused)
    return kept
