"""A table to its `Reading`: first where the names are, then the rows and scores, and then the checks."""

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import number, quote
from blindpour.storage.sheets.checking import lines, repeats
from blindpour.storage.sheets.choices import Choices, NoScores, Unreadable
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.proposing import roles, rows, scores, sides
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Table


def read_table(table: Table, choices: Choices, known: set[str]) -> Reading:
    """The one reading that fits. `known` holds the name keys of the tasters in the file's other tables."""
    _check_table(table, choices)
    if choices.tasters or sides.is_only_a_grid(table, choices):
        reading = _grid(table, choices, known)
    else:
        reading = _a_row_a_score(table, choices)
    repeats.check_tastings(reading, choices)
    said = " ".join(reading.left_out)
    reading.leave_out("as not used", [one.title for one in reading.spare_columns() if one.title not in said])
    return reading


def _grid(table: Table, choices: Choices, known: set[str]) -> Reading:
    table, column_details = rows.lift_details(table)
    label, series = sides.outline(table, choices)
    reading = Reading(table=table, tasting=roles.tasting_columns(table, choices))
    reading.column_details = column_details
    scores.of_grid(reading, series, choices)
    rows.of_grid(reading, label)
    sides.of_grid(reading, label, choices, known)
    roles.add_details(reading, choices, list(series.names))
    lines.keep_scores(reading, choices)
    repeats.check(reading, choices)
    return reading


def _a_row_a_score(table: Table, choices: Choices) -> Reading:
    reading = Reading(table=table, tasting=roles.tasting_columns(table, choices))
    sides.of_list(reading, choices)
    roles.add_details(reading, choices, roles.chosen(table, choices, "score_column"))
    rows.of_list(reading)
    repeats.check(reading, choices)  # before the scores, since whoever names every column is asked no more
    scores.of_list(reading, choices)
    lines.keep_tasters(reading, choices)
    return reading


def _check_table(table: Table, choices: Choices) -> None:
    """Refuse a table that is no table of scores, and choices that cannot all be obeyed."""
    given = roles.taken(table, choices)
    if not choices.score_column and _holds_guesses(table):
        raise NoScores("The table holds names, as guesses do, and no scores.")
    if _is_headless(table) and not choices.tasters and not given:
        raise NoScores(
            f"The scores have no row of headings above {quote(table.header[0])}. Add one: taster, sample "
            "and score, or the names along the top of a grid.",
            "If the numbers in that row are the headings, add --tasters rows or --tasters columns.",
        )
    scored = [column for name in choices.score_column for column in table.find(name)[:1]]
    if twice := [column for column in given if [*given, *scored].count(column) > 1]:
        raise Unreadable(f"{twice[0].title} is given two roles.", "Name it in one option only.")
    is_plain = all(map(table.having, ("taster", "sample", "score"))) and len(table.header) < 5
    across = choices.sample_column if choices.tasters == "rows" else choices.taster_column
    if choices.tasters and (across or is_plain):
        why = "a column was given for what its headings name" if across else "each row is one score"
        cause = f"The tasters cannot be the {choices.tasters} of a grid, because {why}."
        raise Unreadable(cause, "Leave out --tasters.")


def _holds_guesses(table: Table) -> bool:
    """Whether most cells name one of the headings."""
    headings = {name_key(heading) for heading in table.header} - {""}
    cells = [name_key(cell) for row in table.rows[:10] for cell in row[:50] if cell]
    return 2 * sum(cell in headings and not cell.isdigit() for cell in cells) > len(cells)


def _is_headless(table: Table) -> bool:
    """Without a header, the first row's scores would be taken for names."""
    bare = [heading for heading in table.header[1:] if not any(map(str.isalpha, heading))]
    figures = [value for value in map(number, bare) if value is not None]
    if not figures or not table.header[0] or any(map(role, table.header)):
        return False
    is_unlike_glasses = len(set(figures)) < len(figures) or any(value % 1 for value in figures)
    is_one_score = len(figures) == 1 and table.columns[1].kind == "text"
    return is_unlike_glasses or is_one_score or (figures != sorted(figures) and max(figures) < 100)
