"""Which layout a table has. A layout is a function from a table to a `Reading`, which is then checked."""

import itertools

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, quote
from blindpour.storage.sheets.checking import lines, repeats
from blindpour.storage.sheets.choices import EACH, NONE, Answer, Choices, NoScores, Unreadable
from blindpour.storage.sheets.headings import is_aspect
from blindpour.storage.sheets.proposing import grid, long, orientation, roles
from blindpour.storage.sheets.proposing.series import Series
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, combinations, cross


def read_table(table: Table, choices: Choices, known: set[str]) -> Reading:
    """The one reading that fits. `known` holds the name keys of the tasters in the file's other tables."""
    _check_choices(table, choices)
    label, series = grid.outline(table, choices)
    if choices.tasters or _is_only_a_grid(table, choices, label, series):
        reading = grid.propose(table, choices, known)
        lines.keep_scores(reading, choices)
        repeats.check(reading, choices)
    else:
        as_grid = _grid_answers(choices, label, series)
        reading = long.propose(table, choices, as_grid)
        # Before the scores are asked for, since the user who names every column is asked no more.
        repeats.check(reading, choices)
        long.add_scores(reading, choices, as_grid)
    repeats.check_tastings(reading, choices)
    said = " ".join(reading.left_out)
    reading.leave_out("as not used", [one.title for one in reading.spare_columns() if one.title not in said])
    return reading


def _check_choices(table: Table, choices: Choices) -> None:
    """Refuse a table that is no table of scores, and choices that cannot all be obeyed."""
    if not choices.score_column and _holds_guesses(table):
        raise NoScores("The table holds names, as guesses do, and no scores.")
    if grid.is_headless(table) and not choices.tasters and not roles.taken(table, choices):
        raise NoScores(
            f"The scores have no row of headings above {quote(table.header[0])}. Add one: taster, sample "
            "and score, or the names along the top of a grid.",
            "If the numbers in that row are the headings, add --tasters rows or --tasters columns.",
        )
    given = roles.taken(table, choices)
    scores = [column for name in choices.score_column for column in table.find(name)[:1]]
    if twice := [column for column in given if [*given, *scores].count(column) > 1]:
        raise Unreadable(f"{twice[0].title} is given two roles.", "Name it in one option only.")
    is_plain = all(table.having(role) for role in ("taster", "sample", "score")) and len(table.header) < 5
    across = choices.sample_column if choices.tasters == "rows" else choices.taster_column
    if choices.tasters and (across or is_plain):
        cause = f"The tasters cannot be the {choices.tasters} of a grid, because each row is one score."
        raise Unreadable(cause, "Leave out --tasters.")
    if choices.tasters and not _has_aspects(grid.outline(table, choices)[1], choices):
        raise Unreadable("This grid has no scores to choose from.", "Leave out --tasters or --score-column.")


def _holds_guesses(table: Table) -> bool:
    """Whether most cells name one of the headings."""
    headings = {name_key(heading) for heading in table.header} - {""}
    cells = [name_key(cell) for row in table.rows[:10] for cell in row[:50] if cell]
    return 2 * sum(cell in headings and not cell.isdigit() for cell in cells) > len(cells)


def _has_aspects(series: Series, choices: Choices) -> bool:
    """Whether the scores that the user chose, if any, can be meant of a grid."""
    if series.aspects or choices.score_column in ((), (EACH,)):
        return True
    name = choices.score_column[0].lower()  # as "score" is of "Ann score" and "Bo score"
    return (
        is_aspect(name)
        and sum(name in column.heading.lower() for column in series.names) > max(len(series.names) / 2, 1)
        and series.is_wide
    )


def _is_only_a_grid(table: Table, choices: Choices, label: list[Column], series: Series) -> bool:
    """Whether the table fits a grid, and no reading with a row a score fits as well."""
    if not series.is_wide or not _has_aspects(series, choices):
        return False
    if choices.taster_column and choices.sample_column:
        return False
    names = {name_key(name) for name in series.names.values()}
    others = [column for column in roles.label_columns(table) if column not in label]
    others = [one for one in others if one not in roles.tasting_columns(table, choices)]
    start = min(column.index for column in series.names)
    # A second column of tasters or samples stands before the scores. Who brought a bottle is no taster.
    for column in others:
        if column.role in ("taster", "sample") and (column.kind == "text" or column.index <= start):
            is_same_side = label and (column.role == label[0].role or column.variety == label[0].variety)
            is_second = not is_same_side and not {*column.keys} - {""} <= names
            if is_second or (label and cross(column, label[0]) and not {*column.keys} - {""} <= names):
                return False
    words = [one for one in others if one.kind == "text" and one.role in (None, "name", "glass")]
    if len(names) == 1 and (words or (table.having("style", "maker") and label[0].role == "taster")):
        return False
    if not label:
        if choices.taster_column == (NONE,):
            return bool(series.aspects) or not words
        has_glasses = any(one.role == "glass" and one.variety < len(table.rows) for one in others)
        return bool(table.having("timestamp")) and not has_glasses
    occasion = [*roles.tasting_columns(table, choices), *table.having("date", "maker", "vintage")]
    again = repeats.count([*label, *occasion], table, range(len(table.rows)), named=label)
    if repeats.are_many(again, len(table.rows)) or (again > 1 and any(cross(label[0], one) for one in words)):
        return False
    if label[0].role in ("taster", "sample", "name") or series.aspects or roles.taken(table, choices):
        return True
    if others and table.having("taster", "sample", "score"):
        return False
    pairs = itertools.combinations([one for one in others if one.kind == "text" or one.role], 2)
    return not any(combinations(*pair) > 0.8 * len(table.rows) and cross(*pair) for pair in pairs)


def _grid_answers(choices: Choices, label: list[Column], series: Series) -> list[Answer]:
    """The answers that would read the table as a grid, if it could be one."""
    if not series.is_wide or len(series.names) < 2 or not _has_aspects(series, choices):
        return []
    names, answers = list(series.names.values()), []
    if not choices.taster_column:
        answers.append(orientation.answer("columns", names))
    if not choices.sample_column:
        answers.append(Answer("tasters", ["rows"], f"The columns are samples ({examples(names)})"))
    return answers
