"""A table with tasters along one side and samples along the other."""

from collections import Counter

from blindpour.storage.names import name_key
from blindpour.storage.sheets import orientation
from blindpour.storage.sheets.cells import listing, number, quote, tidy
from blindpour.storage.sheets.choices import Choices, NoScores
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.entries import Entry, Occasion, Pour, score_at
from blindpour.storage.sheets.grid_columns import GridColumns, grid_columns
from blindpour.storage.sheets.grid_rows import Facts, lift_facts, score_rows
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.lines import Line, keep_scores
from blindpour.storage.sheets.table import Table, fill_down

Names = dict[int, str]  # of rows or columns, by index


def read_grid(table: Table, choices: Choices, known: set[str], *, alone: bool) -> list[Entry]:
    """`known` holds the name keys of the tasters in the file's other tables, unless this one is `alone`."""
    across = lift_facts(table)
    columns = grid_columns(table, choices)
    rows = _row_names(table, columns)
    if not any(role(name) not in ("summary", "score") for name in columns.scores.values()) or not rows:
        headings = listing([quote(heading) for heading in table.header if heading] or ["its first row"])
        raise NoScores(
            f"No scores were found under {headings}. A sheet needs taster, sample and score columns, "
            "or a grid of tasters and samples."
        )
    down = {name: table.column(index) for name, index in columns.facts.items()}
    down |= {name: fill_down(down[name]) for name in ("tasting", "date") if name in down}
    by_row = _tasters_side(table, columns, rows, across, choices, known, alone) == "rows"
    rows, names = _keep_scores(table, columns, rows, down, choices, by_row)
    tasters, samples = (rows, names) if by_row else (names, rows)
    taster_facts, sample_facts = (down, across) if by_row else (across, down)
    tasters = _tell_tasters_apart(table, tasters, taster_facts)

    pours = {at: Pour(name, line=at, **_facts(Pour, sample_facts, at)) for at, name in samples.items()}
    by_column = bool(_facts(Occasion, across, 0))
    occasions = {
        at: Occasion(**_facts(Occasion, across if by_column else down, at))
        for at in (names if by_column else rows)
    }
    entries = []
    for row in rows:
        cells = table.rows[row]
        for column in names:
            taster, sample = (row, column) if by_row else (column, row)
            score = score_at(table, row, column)
            if taster in tasters and (
                score is not None or not by_row or not down.keys() & {"tasting", "date", "timestamp"}
            ):
                note = cells[columns.notes[column]] if column in columns.notes else ""
                occasion = occasions[column if by_column else row]
                entries.append(
                    Entry(
                        table.numbers[row],
                        occasion,
                        pours[sample],
                        tasters[taster],
                        cells[column],
                        score,
                        note,
                    )
                )
    return entries


def _facts(kind: type[Pour] | type[Occasion], facts: Facts, at: int) -> dict[str, str]:
    return {
        name: cells[at]
        for name, cells in facts.items()
        if name in kind.__struct_fields__ and name != "sample"
    }


def _row_names(table: Table, columns: GridColumns) -> Names:
    rows = score_rows(table, columns)
    if columns.label is None:
        return {row: f"Response {count}" for count, row in enumerate(rows, 1)}
    # The word Total is often typed in the first column, whichever one holds the names.
    summaries = {
        at: cell for at in rows for cell in table.rows[at][: columns.label] if role(cell) == "summary"
    }
    return {row: tidy(table.rows[row][columns.label]) or summaries.get(row, "") for row in rows}


def _tasters_side(
    table: Table,
    columns: GridColumns,
    rows: Names,
    across: Facts,
    choices: Choices,
    known: set[str],
    alone: bool,
) -> str:
    down, over = (
        [n for n in names.values() if n and role(n) != "summary"] for names in (rows, columns.scores)
    )
    sides = orientation.tasters_by_content(down, over, set(across), set(columns.facts), known)
    if not sides and columns.label is not None:
        band = table.above[-1][columns.label + 1 :] if table.above else []
        sides = orientation.tasters_by_headings(table.header[columns.label], band)
    # An answer about one tab must not turn round another that is plain.
    if choices.tasters and (alone or len(sides) != 1):
        return choices.tasters
    if len(sides) != 1:
        raise orientation.ask(down or ["the rows"], over or ["the columns"], table.tab)
    return sides.pop()


def _keep_scores(
    table: Table, columns: GridColumns, rows: Names, down: Facts, choices: Choices, by_row: bool
) -> tuple[Names, Names]:
    """The rows and columns that are left without summaries and facts."""
    plain = [table.rows[row] for row, name in rows.items() if name and role(name) != "summary"]
    lines = [
        Line(at, name, table.describe(at), [number(row[at]) for row in plain], at in columns.set_apart)
        for at, name in columns.scores.items()
    ]
    kept = keep_scores(table, lines, choices, of_tasters=not by_row)
    names = {line.index: line.label or line.shown.capitalize() for line in kept if line.label or line.numbers}

    tastings: dict[tuple[str, ...], list[Line]] = {}
    key: tuple[str, ...] = ()
    for row, name in rows.items():
        if name:  # a row without a name may be the summary of the tasting above it
            key = tuple(down[fact][row] for fact in ("tasting", "date") if fact in down)
        values = [number(table.rows[row][column]) for column in names]
        tastings.setdefault(key, []).append(
            Line(row, name, quote(name) if name else f"row {table.numbers[row]}", values)
        )
    before = len(table.remarks)
    kept = [
        line for group in tastings.values() for line in keep_scores(table, group, choices, of_tasters=by_row)
    ]
    table.remarks[before:] = dict.fromkeys(table.remarks[before:])
    return {
        line.index: line.label or line.shown.capitalize()
        for line in sorted(kept, key=lambda line: line.index)
    }, names


def _tell_tasters_apart(table: Table, tasters: Names, facts: Facts) -> Names:
    """The same name twice is two people, except in a form, where it is a correction."""

    def key(at: int) -> tuple[object, ...]:
        stamp = facts["timestamp"][at] if "timestamp" in facts else ""
        others = (facts[name][at] for name in ("tasting", "date", "person") if name in facts)
        return name_key(tasters[at]), *readings(stamp).values(), *others

    if "timestamp" in facts:
        latest = set({key(at): at for at in tasters}.values())
        table.left_out(
            "as replaced by a later answer", [quote(tasters[at]) for at in tasters if at not in latest]
        )
        return {at: name for at, name in tasters.items() if at in latest}
    seen: Counter[tuple[object, ...]] = Counter()
    renamed = {}
    for at, name in tasters.items():
        seen[key(at)] += 1
        if seen[key(at)] > 1:
            renamed[at] = f"{name} ({seen[key(at)]})"
            table.remarks.append(f"{quote(name)} is listed again, and was read as {quote(renamed[at])}.")
    return tasters | renamed
