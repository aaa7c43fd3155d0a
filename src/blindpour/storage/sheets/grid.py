"""A table with tasters along one side and samples along the other."""

from blindpour.storage.names import name_key
from blindpour.storage.sheets import orientation
from blindpour.storage.sheets.cells import listing, number, quote, tidy
from blindpour.storage.sheets.choices import Choices, NoScores
from blindpour.storage.sheets.entries import Entry, Occasion, Pour, score_at
from blindpour.storage.sheets.grid_columns import GridColumns, grid_columns
from blindpour.storage.sheets.grid_rows import Facts, lift_facts, score_rows
from blindpour.storage.sheets.headings import is_aspect, role
from blindpour.storage.sheets.lines import Line, keep_scores
from blindpour.storage.sheets.table import Table, content, fill_down

Names = dict[int, str]  # of rows or columns, by index


def read_grid(table: Table, choices: Choices, known: set[str], *, alone: bool) -> list[Entry]:
    """`known` holds the name keys of the tasters in the file's other tables, unless this one is `alone`."""
    _check_headed(table)
    across = lift_facts(table)
    columns = grid_columns(table, choices)
    rows = _row_names(table, columns)
    if not any(role(name) not in ("summary", "score") for name in columns.scores.values()) or not rows:
        headings = listing([quote(heading) for heading in table.header if heading] or ["its first row"])
        in_percent = sum(cell.endswith("%") for cell in table.rows[0]) > 1 if table.rows else False
        raise NoScores(
            f"No scores were found under {headings}. A sheet needs taster, sample and score columns, "
            f"or a grid of tasters and samples.{' Write scores without the % sign.' * in_percent}"
        )
    if all(is_aspect(name) or role(name) == "summary" for name in columns.scores.values()):
        raise NoScores(
            f"{listing([quote(name) for name in columns.scores.values()])} name no tasters. "
            "Put everyone's scores in one table, with a column that says whose each row is."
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
    keeps_blanks = not by_row or not down.keys() & {"tasting", "date", "timestamp"}
    entries = []
    for row in rows:
        cells = table.rows[row]
        for column in names:
            taster, sample = (row, column) if by_row else (column, row)
            score = score_at(table, row, column)
            if taster in tasters and (score is not None or keeps_blanks):
                note = cells[columns.notes[column]] if column in columns.notes else ""
                occasion, pour = occasions[column if by_column else row], pours[sample]
                entry = Entry(table.numbers[row], occasion, pour, tasters[taster], cells[column], score, note)
                entries.append(entry)
    return entries


def _check_headed(table: Table) -> None:
    """Without a header, the first row's scores would be taken for names."""
    figures = [value for heading in table.header[1:] if (value := number(heading)) is not None]
    is_unlike_glasses = len(set(figures)) < len(figures) or any(value % 1 for value in figures)
    is_like_scores = (
        len(figures) == 1 and len(table.header) == 3 and content(table.column(1)) == "text"
    ) or (figures != sorted(figures) and max(figures) < 100)
    first = table.header[0]
    if first and not any(map(role, table.header)) and figures and (is_unlike_glasses or is_like_scores):
        raise NoScores(
            f"The scores have no row of headings above {quote(first)}. Add one: taster, sample and score, "
            "or the names along the top of a grid."
        )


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
    label = columns.label or 0
    band = table.above[-1][label + 1 :] if table.above else []
    headed = orientation.headed_sides([table.header[label], *table.header[:label]], band)
    facts = {"rows": set(columns.facts), "columns": set(across)}
    sides = orientation.likely_sides({"rows": down, "columns": over}, facts, headed, known)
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
    kept = [
        line for group in tastings.values() for line in keep_scores(table, group, choices, of_tasters=by_row)
    ]
    kept.sort(key=lambda line: line.index)
    return {line.index: line.label or line.shown.capitalize() for line in kept}, names


def _tell_tasters_apart(table: Table, tasters: Names, facts: Facts) -> Names:
    """The same name twice is two people, except in a form, where the same person may answer again."""
    people: dict[tuple[str, ...], list[object]] = {}
    renamed = {}
    for at, name in tasters.items():
        key = name_key(name), *(facts[fact][at] for fact in ("tasting", "date") if fact in facts)
        person = at if "timestamp" not in facts else facts["person"][at] if "person" in facts else None
        namesakes = people.setdefault(key, [])
        if person not in namesakes:
            namesakes.append(person)
        if nth := namesakes.index(person):
            renamed[at] = f"{name} ({nth + 1})"
    if renamed:
        names = listing([quote(name) for name in dict.fromkeys(renamed.values())])
        table.remarks.append(f"A name that is listed again was taken for another person: {names}.")
    return tasters | renamed
