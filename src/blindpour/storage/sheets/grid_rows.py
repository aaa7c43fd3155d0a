"""What each row of a grid holds: facts about the columns, scores, or neither."""

from blindpour.storage.sheets.cells import is_blank, is_text, number, quote, tidy
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.grid_columns import NUMERIC_FACTS, GridColumns
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.table import Table, content, fill_down

Facts = dict[str, list[str]]  # by role, the cells of a whole row or column


def lift_facts(table: Table) -> Facts:
    """Take out the rows that describe the columns, such as their prices, and put their names in the header."""
    facts = {}
    if (
        table.above
        and sum(
            bool(readings(cell) or role(cell.rstrip("0123456789 ")) == "tasting") for cell in table.above[-1]
        )
        > 1
    ):
        facts["tasting"] = fill_down([*table.above.pop(), *[""] * len(table.header)][: len(table.header)])
    corner = next((at for at in range(len(table.header)) if any(row[at] for row in table.rows[:20])), 0)
    kept, unused = [], []
    for at, row in enumerate(table.rows):
        found, cells = role(row[corner]), row[corner + 1 :]
        kind = content(cells) if found or not kept else "numbers"
        gives_names = found in ("sample", "taster", "name") or not (found or row[corner])
        if kind == "text" and not kept and gives_names and not any(map(number, cells)):
            facts[role(table.header[corner]) or "glass"] = table.header
            table.header = [tidy(cell) or above for cell, above in zip(row, table.header, strict=True)]
            table.header[corner] = "Taster" if found == "sample" else "Sample" if found == "taster" else ""
        elif found and (
            kind == "text" or (kind == "numbers" and found in NUMERIC_FACTS and _is_word(row[corner]))
        ):
            facts.setdefault(found, row)
            unused += [quote(row[corner])] if found == "fact" else []
        else:
            kept.append(at)
    table.keep_rows(kept)
    table.left_out("as not scores", unused)
    return {name: fill_down(row) if name in ("tasting", "date") else row for name, row in facts.items()}


def _is_word(label: str) -> bool:
    """Not somebody's initials, as PH or ML may be."""
    return len(label.strip()) != 2 or not label.isupper()


def score_rows(table: Table, columns: GridColumns) -> list[int]:
    """The rows of scores, with any unscored one that stands among them. Footnotes and sub-headings go."""
    cells = [[row[index] for index in columns.scores] for row in table.rows]
    scored = [at for at, row in enumerate(cells) if any(number(cell) is not None for cell in row)]
    if not scored:
        return []
    kept, unused = [], []
    for at, row in enumerate(table.rows):
        label = "" if columns.label is None else row[columns.label]
        if scored[0] <= at <= scored[-1]:
            is_kept = bool(tidy(label)) or not all(map(is_blank, cells[at]))
        else:
            adjoins = kept and kept[-1] == at - 1 and table.numbers[at] == table.numbers[at - 1] + 1
            is_row = len(label.split()) < 5 and ":" not in label and not label.startswith(("#", "*"))
            has_words = any(map(is_text, cells[at]))
            is_kept = bool(tidy(label) and (adjoins or at < scored[0]) and is_row and not has_words)
        if is_kept:
            kept.append(at)
        else:
            unused.append(quote(next(filter(tidy, [label, *row]), "")))
    table.left_out("as rows without scores", unused)
    return kept
