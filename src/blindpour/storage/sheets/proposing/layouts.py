"""Which layout a table has. A layout is a function from a table to a `Reading`, which is then checked."""

import itertools

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, quote
from blindpour.storage.sheets.checking import lines, repeats
from blindpour.storage.sheets.choices import EACH, NONE, Answer, Choices, NoScores, Unreadable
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
    if choices.tasters and not _has_chosen_scores(grid.outline(table, choices)[1], choices):
        raise Unreadable("This grid has no scores to choose from.", "Leave out --tasters or --score-column.")


def _holds_guesses(table: Table) -> bool:
    """Whether most cells name one of the headings."""
    headings = {name_key(heading) for heading in table.header} - {""}
    cells = [name_key(cell) for row in table.rows[:10] for cell in row[:50] if cell]
    return 2 * sum(cell in headings and not cell.isdigit() for cell in cells) > len(cells)


def _may_be_a_grid(series: Series, choices: Choices) -> bool:
    """Whether its headings are like names, and the user's choices allow for that."""
    if choices.taster_column and choices.sample_column:
        return False
    return series.is_wide and _has_chosen_scores(series, choices)


def _has_chosen_scores(series: Series, choices: Choices) -> bool:
    """Whether the scores that the user chose, if any, can be meant of a grid."""
    if series.aspects or choices.score_column in ((), (EACH,)):
        return True
    return [name_key(name) for name in choices.score_column] == [name_key(series.suffix)]


def _is_only_a_grid(table: Table, choices: Choices, label: list[Column], series: Series) -> bool:
    """Whether the table fits a grid, and no reading with a row a score fits as well."""
    if not _may_be_a_grid(series, choices):
        return False
    tasting = roles.tasting_columns(table, choices)
    others = [column for column in roles.label_columns(table) if column not in (*label, *tasting)]
    words = [one for one in others if one.kind == "text" and one.role in (None, "name", "glass")]
    if any(_names_the_other_side(column, label, series) for column in others):
        return False
    if not label:  # only a form does without names, and then each answer covers all the samples
        if choices.taster_column == (NONE,):
            return bool(series.aspects) or not words
        has_glasses = any(one.role == "glass" and one.variety < len(table.rows) for one in others)
        return bool(table.having("timestamp")) and not has_glasses
    if len(series.names) == 1 and (words or (others and label[0].role == "taster")):
        return False  # one column of numbers beside two of names
    occasion = [*tasting, *table.having("date", "maker", "vintage")]
    again = repeats.count([*label, *occasion], table, range(len(table.rows)), named=label)
    if repeats.are_many(again, len(table.rows)) or (again > 1 and any(cross(label[0], one) for one in words)):
        return False  # a grid names each row once
    if label[0].role in ("taster", "sample", "name") or series.aspects or roles.taken(table, choices):
        return True
    return not _is_only_an_id(table, others)


def _names_the_other_side(column: Column, label: list[Column], series: Series) -> bool:
    """Whether the column holds tasters beside the rows' samples, or samples beside their tasters."""
    if column.role not in ("taster", "sample"):
        return False
    if column.kind == "numbers" and column.index > min(one.index for one in series.names):
        return False  # among the scores, Guest or Coffee is a name
    if {*column.keys} <= {"", *map(name_key, series.names.values())}:
        return False  # it says which of the tasters brought the bottle
    if label and (column.role == label[0].role or column.variety == label[0].variety):
        return cross(column, label[0])
    return True


def _is_only_an_id(table: Table, others: list[Column]) -> bool:
    """Whether a column that names each row may be a mere id, beside `others` that hold the real names."""
    if others and table.having("taster", "sample", "score"):
        return True
    pairs = itertools.combinations([one for one in others if one.kind == "text" or one.role], 2)
    return any(combinations(*pair) > 0.8 * len(table.rows) and cross(*pair) for pair in pairs)


def _grid_answers(choices: Choices, label: list[Column], series: Series) -> list[Answer]:
    """The answers that would read the table as a grid, if it could be one."""
    if len(series.names) < 2 or not _may_be_a_grid(series, choices):
        return []
    names, answers = list(series.names.values()), []
    if not choices.taster_column:
        answers.append(orientation.answer("columns", names))
    if not choices.sample_column:
        answers.append(Answer("tasters", ["rows"], f"The columns are samples ({examples(names)})"))
    return answers
