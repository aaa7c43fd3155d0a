"""Where the tasters and the samples are named: each in a column, or one of them in a grid's headings."""

import itertools

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, listing, quote
from blindpour.storage.sheets.checking import repeats
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, NoScores
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import mentioned
from blindpour.storage.sheets.proposing import orientation, roles
from blindpour.storage.sheets.proposing.series import Series, read_series
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, combinations, cross

_SIDES = ("taster", "sample")
_NAMING = (*_SIDES, "name")
_STANDS_IN = {"taster": ("person",), "sample": ("glass", "style", "maker", "origin")}
# How well a heading speaks for a column of names, best first.
_SAYS_SO, _SAYS_NAME, _UNKNOWN, _DETAIL, _AGAINST = 0, 1, 2, 3, 9


def outline(table: Table, choices: Choices) -> tuple[list[Column], Series]:
    """The table as a grid: the columns that would name its rows, and those that would hold its scores."""
    given = roles.taken(table, choices)
    if choices.taster_column or choices.sample_column:
        label = roles.chosen(table, choices, "taster_column" if choices.taster_column else "sample_column")
    else:
        label = _find_label(table, [*given, *roles.tasting_columns(table, choices)])
    return label, read_series(table, [*label, *given], choices)


def _find_label(table: Table, used: list[Column]) -> list[Column]:
    """The column that names the most rows, and the most plainly. A form may have none."""
    numbers = [column.index for column in table.having(None) if column.kind == "numbers" and column.heading]
    labels = []
    for column in roles.label_columns(table):
        is_before = column.index < min(numbers, default=len(table.header))
        is_named = column.kind == "text" and column.role in _NAMING
        if column not in used and (is_named or (is_before and (column.role or column.kind == "text"))):
            labels.append(column)
    if table.having("timestamp"):
        people = [one for one in labels if one.kind == "text" and one.role in (*_NAMING, "person", None)]
        return sorted(people, key=lambda one: _doubt("taster", one))[:1]
    most = max((column.variety for column in labels), default=0)

    def plainness(column: Column) -> tuple[bool, ...]:
        is_detail = column.role not in (*_NAMING, "glass", None)
        is_few = column.variety < 0.7 * most
        is_named = column.role in _NAMING and not column.is_code and 3 * column.variety > most
        return not is_named, is_detail, is_few, column.is_code, column.kind != "text"

    first = [column for column in table.columns if column.kind != "empty" and column not in used][:1]
    labels = [one for one in labels if one.role in (*_NAMING, "glass", None) or _names_each_row(one)]
    return sorted(labels, key=plainness)[:1] or list(filter(_names_each_row, first))


def _names_each_row(column: Column) -> bool:
    return column.variety > 0.7 * len(column.cells)


def _doubt(side: str, column: Column) -> int:
    says = mentioned(column.heading).intersection(_SIDES)
    if says and column.role in (None, "person", "glass", *_SIDES):
        return _SAYS_SO if side in says else _AGAINST
    if column.role in ("name", None):
        return _SAYS_NAME if "name" in mentioned(column.heading) else _UNKNOWN
    return _DETAIL if column.role in _STANDS_IN[side] else _AGAINST


def is_only_a_grid(table: Table, choices: Choices) -> bool:
    """Whether the table fits a grid, and no reading with a row a score fits as well."""
    label, series = outline(table, choices)
    if (choices.taster_column and choices.sample_column) or not (series.is_wide and series.offers(choices)):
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
    is_crossed = again > 1 and any(cross(label[0], one) for one in words)
    return not repeats.are_many(again, len(table.rows)) and not is_crossed  # a grid names each row once


def _names_the_other_side(column: Column, label: list[Column], series: Series) -> bool:
    """Whether the column holds tasters beside the rows' samples, or samples beside their tasters."""
    if column.role not in _SIDES:
        return False
    if column.kind == "numbers" and column.index > min(one.index for one in series.names):
        return False  # among the scores, Guest or Coffee is a name
    if {*column.keys} <= {"", *map(name_key, series.names.values())}:
        return False  # it says which of the tasters brought the bottle
    if label and (column.role == label[0].role or column.variety == label[0].variety):
        return cross(column, label[0])
    return True


def of_grid(reading: Reading, label: list[Column], choices: Choices, known: set[str]) -> None:
    """Give the rows' names to one side and the headings to the other."""
    table = reading.table
    rivals = [] if choices.taster_column or choices.sample_column else _rivals(reading, label)
    if choices.tasters or choices.taster_column or choices.sample_column or not label:
        tasters = choices.tasters or ("columns" if choices.sample_column else "rows")
    elif not (tasters := orientation.find_tasters(reading, label[0], known)):
        if rivals:
            raise _question(table, "taster", rivals, choices)
        raise Ambiguous(
            "Who are the tasters: the rows or the columns?", orientation.answers(reading, label[0])
        )
    side = "taster" if tasters == "rows" else "sample"
    if rivals or (not label and side == "sample"):
        raise _question(table, side, rivals, None)
    reading.across = "samples" if side == "taster" else "tasters"
    setattr(reading, side, label)


def _rivals(reading: Reading, label: list[Column]) -> list[Column]:
    """The columns to ask about, if no heading says which names the rows and the data leave it open."""
    table = reading.table
    if label and (label[0].role or _doubt("taster", label[0]) <= _SAYS_NAME):
        return []
    others = [one for one in roles.label_columns(table) if one not in label and one.heading]
    others = [one for one in others if one.role in (None, *_NAMING)]
    others = [one for one in others if one.kind == "text" or one.role or one.cells[:3] == ["1", "2", "3"]]
    if table.having("timestamp"):  # a name that comes again would be taken for a correction
        return [*label, *others] if label and label[0].variety < len(reading.rows) else []
    tasting = table.having("tasting", "date")
    is_open = not label or (label[0].kind == "numbers" and bool(label[0].heading))
    is_open |= any(combinations(one, *tasting) >= 0.7 * combinations(*label, *tasting) for one in others)
    is_open |= any(cross(*pair) for pair in itertools.combinations(others, 2))
    return [*label, *others] if is_open else []


def of_list(reading: Reading, choices: Choices) -> None:
    """Find a column for each side, in a table with a row a score."""
    table = reading.table
    may_be_a_grid = outline(table, choices)[1].may_be_a_grid(choices)
    if not (choices.score_column or may_be_a_grid or roles.numeric(table, [])):
        headings = listing([quote(heading) for heading in table.header if heading] or ["its first row"])
        raise NoScores(
            f"No scores were found under {headings}. A sheet needs taster, sample and score columns, "
            "or a grid of tasters and samples."
        )
    found = {side: roles.named(table, choices, side) for side in _SIDES}
    if missing := [side for side in _SIDES if not found[side] and not getattr(choices, f"{side}_column")]:
        used = [*found["taster"], *found["sample"], *roles.chosen(table, choices, "score_column")]
        if len(numeric := roles.numeric(table, used)) == 1 and not choices.score_column:
            used += numeric
        labels = [column for column in roles.label_columns(table) if column not in used]
        pair = None if choices.taster_column == (NONE,) else _only_pair(reading, found, labels)
        if not pair or (may_be_a_grid and any(_doubt(side, pair[side][0]) > _SAYS_NAME for side in missing)):
            raise _question(table, missing[0], labels, choices)
        found = pair
    reading.taster, reading.sample = found["taster"], found["sample"]


def _only_pair(
    reading: Reading, found: dict[str, list[Column]], labels: list[Column]
) -> dict[str, list[Column]] | None:
    """The columns whose headings speak best for them, if just one such pair meets about once."""
    table = reading.table
    occasion = [*reading.tasting, *table.having("date")[:1]]
    free = [[one] for one in labels if one not in occasion and not readings(one.names[0])]
    doubts = []
    for taster, sample in itertools.product(*([found[side]] if found[side] else free for side in _SIDES)):
        pair = {"taster": taster, "sample": sample}
        if taster != sample:
            doubts.append((sum(_doubt(side, pair[side][0]) for side in _SIDES if not found[side]), pair))
    least = min((doubt for doubt, _ in doubts), default=_AGAINST)
    fitting = []
    for doubt, pair in doubts:
        columns = [*pair["taster"], *pair["sample"]]
        if doubt == least < _AGAINST and combinations(*columns, *occasion) >= 0.8 * len(table.rows):
            is_small = least <= _SAYS_NAME and min(one.variety for one in columns) == 1
            if is_small or cross(pair["taster"][0], pair["sample"][0]):
                fitting.append(pair)
    if len(fitting) != 1:
        return None
    guessed = [fitting[0][side][0] for side in _SIDES if not found[side]]
    return None if any(one.kind == "numbers" and not one.role for one in guessed) else fitting[0]


def _question(table: Table, side: str, labels: list[Column], or_grid: Choices | None) -> Exception:
    """Ask for a side's column. With `or_grid`, the headings are on offer too, where those choices allow."""
    labels = sorted(labels, key=lambda one: (_doubt(side, one) > _SAYS_NAME, one.index))
    answers = [Answer(f"{side}_column", [table.handle(column)], column.shown) for column in labels]
    if or_grid and (series := outline(table, or_grid)[1]).may_be_a_grid(or_grid):
        names = examples(series.names.values())
        if not or_grid.taster_column:
            answers.append(Answer("tasters", ["columns"], f"The columns are tasters ({names})"))
        if not or_grid.sample_column:
            answers.append(Answer("tasters", ["rows"], f"The columns are samples ({names})"))
    if not answers and (side == "sample" or not table.having("timestamp")):
        way_out = f"To count each row as a taster of its own, add --taster-column {NONE}."
        cause = f"There is no {side} column. The headings should be taster, sample and score."
        return NoScores(cause, way_out if side == "taster" else "")
    if side == "taster":
        answers.append(Answer("taster_column", [NONE], "None: each row is a taster of its own"))
    return Ambiguous(f"Which column holds the {side}s?", answers)
