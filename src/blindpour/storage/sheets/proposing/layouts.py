"""A table to its `Reading`. Each layout is a list of steps, which propose roles and check them."""

from blindpour.languages import N_, _
from blindpour.storage.sheets.checking import grid, repeats, shapes
from blindpour.storage.sheets.choices import Choices, Unreadable
from blindpour.storage.sheets.proposing import roles, rows, scores, sides
from blindpour.storage.sheets.proposing.orientation import orient
from blindpour.storage.sheets.proposing.series import read_series
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table


def read_table(table: Table, choices: Choices, known: set[str]) -> Reading:
    """The one reading that fits. `known` holds the name keys of the tasters in the file's other tables."""
    _check_choices(table, choices)
    if not choices.layout:
        shapes.check(table)
    reading = Reading(table=table, rows=range(len(table.rows)), tasting=roles.tasting_columns(table, choices))
    match sides.find(reading, choices):
        case [taster, sample]:
            _read_list(reading, taster, sample, choices)
        case [label]:
            _read_grid(reading, label, choices, known)
    repeats.check_tastings(reading, choices)
    said = set().union(*reading.left_out.values())
    unused = [one.title for one in reading.spare_columns() if one.title not in said]
    reading.leave_out(N_("Left out as not used: {names}."), unused)
    return reading


def _read_list(reading: Reading, taster: list[Column], sample: list[Column], choices: Choices) -> None:
    reading.taster, reading.sample = taster, sample
    roles.add_details(reading, choices, roles.chosen(reading.table, choices, "score_column"))
    repeats.check(reading, choices)  # before the scores, since whoever names every column is asked no more
    scores.find_in_list(reading, choices)
    rows.keep(reading, [*taster, *sample])


def _read_grid(reading: Reading, label: list[Column], choices: Choices, known: set[str]) -> None:
    series = read_series(reading.table, [*label, *reading.tasting], choices)
    scores.find_in_grid(reading, series, choices)
    rows.lift_details(reading, label, choices)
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
        raise Unreadable(
            _("{column} is given two roles.", column=twice[0].title), "Name it in one option only."
        )
    if choices.tasters and (choices.sample_column if choices.tasters == "rows" else choices.taster_column):
        cause = _("A grid's headings and a column cannot both hold the same names.")
        raise Unreadable(cause, "Leave out --tasters.")
