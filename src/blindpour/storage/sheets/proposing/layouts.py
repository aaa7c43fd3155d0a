"""A table to its `Reading`. Each layout is a list of steps, which propose roles and check them."""

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import listing, number, quote
from blindpour.storage.sheets.checking import grid, repeats
from blindpour.storage.sheets.choices import Choices, NoScores, Unreadable
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.proposing import roles, rows, scores, sides
from blindpour.storage.sheets.proposing.orientation import orient
from blindpour.storage.sheets.proposing.series import read_series
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table


def read_table(table: Table, choices: Choices, known: set[str]) -> Reading:
    """The one reading that fits. `known` holds the name keys of the tasters in the file's other tables."""
    _check_choices(table, choices)
    if not choices.layout:
        _check_table(table)
    reading = Reading(table=table, rows=range(len(table.rows)), tasting=roles.tasting_columns(table, choices))
    match sides.find(reading, choices):
        case [taster, sample]:
            _read_list(reading, taster, sample, choices)
        case [label]:
            _read_grid(reading, label, choices, known)
    repeats.check_tastings(reading, choices)
    said = set().union(*reading.left_out.values())
    reading.leave_out("as not used", [one.title for one in reading.spare_columns() if one.title not in said])
    return reading


def _read_list(reading: Reading, taster: list[Column], sample: list[Column], choices: Choices) -> None:
    reading.taster, reading.sample = taster, sample
    roles.add_details(reading, choices, roles.chosen(reading.table, choices, "score_column"))
    repeats.check(reading, choices)  # before the scores, since whoever names every column is asked no more
    scores.of_list(reading, choices)
    rows.keep(reading, [*taster, *sample])


def _read_grid(reading: Reading, label: list[Column], choices: Choices, known: set[str]) -> None:
    series = read_series(reading.table, [*label, *reading.tasting], choices)
    scores.of_grid(reading, series, choices)
    rows.lift_details(reading, label)
    rows.keep(reading, label)
    orient(reading, label, choices, known)
    roles.add_details(reading, choices, list(series.names))
    grid.keep_scores(reading, choices)
    repeats.check(reading, choices)


def _check_choices(table: Table, choices: Choices) -> None:
    """Refuse choices that cannot all be obeyed."""
    given = roles.taken(table, choices)
    scored = [column for name in choices.score_column for column in table.find(name)[:1]]
    if twice := [column for column in given if [*given, *scored].count(column) > 1]:
        raise Unreadable(f"{twice[0].title} is given two roles.", "Name it in one option only.")
    if choices.tasters and (choices.sample_column if choices.tasters == "rows" else choices.taster_column):
        cause = f"The tasters cannot be the {choices.tasters} of a grid: a column was given for its headings."
        raise Unreadable(cause, "Leave out --tasters.")


def _check_table(table: Table) -> None:
    """Refuse a table without scores or without headings."""
    if not any(one.kind == "numbers" or one.role == "score" for one in table.columns):
        headings = listing([quote(heading) for heading in table.header if heading] or ["its first row"])
        raise NoScores(
            f"No scores were found under {headings}. A sheet needs taster, sample and score columns, "
            "or a grid of tasters and samples."
        )
    if _holds_guesses(table):
        raise NoScores("The table holds names, as guesses do, and no scores.")
    if _is_headless(table):
        raise NoScores(
            f"The scores have no row of headings above {quote(table.header[0])}. Add one: taster, sample "
            "and score, or the names along the top of a grid.",
            "If the numbers in that row are the headings, add --tasters rows or --tasters columns.",
        )


def _holds_guesses(table: Table) -> bool:
    """Whether most cells name one of the headings."""
    headings = {name_key(heading) for heading in table.header} - {""}
    cells = [name_key(cell) for row in table.rows[:10] for cell in row[:50] if cell]
    return 2 * sum(cell in headings and not cell.isdigit() for cell in cells) > len(cells)


def _is_headless(table: Table) -> bool:
    """Whether the first row has a name, no known heading, and numbers unlike those on glasses."""
    bare = [heading for heading in table.header[1:] if not any(map(str.isalpha, heading))]
    figures = [value for value in map(number, bare) if value is not None]
    if not figures or not table.header[0] or any(map(role, table.header)):
        return False
    are_glasses = len(set(figures)) == len(figures) > 1 and not any(value % 1 for value in figures)
    return not are_glasses or (figures != sorted(figures) and max(figures) < 100)
