"""Where the tasters and the samples are named: in two columns of a list, or one of them in a grid's headings.

Every way that the data bear out is listed. The one that the headings speak best for is taken if it has no
equal and rests on no guess. Otherwise the user is asked.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, number
from blindpour.storage.sheets.checking import repeats
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, NoScores, with_advice
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import GROUP, mentioned, speaks_of_scores, words
from blindpour.storage.sheets.proposing import roles
from blindpour.storage.sheets.proposing.orientation import are_people
from blindpour.storage.sheets.proposing.series import Series, read_series
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, cross

SIDES = ("taster", "sample")
SAYS_SO, SAYS_NAME, UNKNOWN, NUMBERED, DETAIL, AGAINST = 0, 1, 2, 3, 4, 9  # doubts, least first
STAND_INS = {"taster": ("person",), "sample": ("style", "maker", "origin")}
_NO_NAMES = ("timestamp", "score", "price", "fact", "scale", GROUP)
_ROWS_SEEN = 3000  # are enough to show how a table is laid out
_Said = dict[str, list[Column]]  # by side, the columns that the user gave


class Fit(NamedTuple):
    names: list[list[Column]]  # a list's tasters and samples, or only what names the rows of a grid
    doubt: tuple[int, ...]  # that of the headings, and then whatever may settle a tie
    is_guess: bool


def find(reading: Reading, choices: Choices) -> list[list[Column]]:
    """The `names` of the one fit."""
    table, said = reading.table, {}
    for side in SIDES:
        if f"{side}_column" in choices.layout:
            said[side] = roles.chosen(table, choices, f"{side}_column")
    used = [*itertools.chain(*said.values()), *reading.tasting]
    series = read_series(table, used, choices)
    if len(said) == 2 or (said and choices.tasters):
        return list(said.values())
    if series.is_listed:
        used += series.names
    labels = [column for column in label_columns(table, series) if column not in used]
    fits: list[Fit] = []
    if choices.tasters or (series.is_wide and not series.is_listed):
        fits += _grids(reading, labels, said, series, choices)
    if not choices.tasters:  # a grid's scores would cross its other columns by chance
        fits += _lists(reading, [one for one in labels if not (fits and is_bare_number(one))], said, series)
    least = min((fit.doubt for fit in fits), default=None)
    best = [fit for fit in fits if fit.doubt == least]
    if len(best) != 1 or best[0].is_guess:
        raise _question(table, labels, series, choices)
    return best[0].names


def label_columns(table: Table, series: Series) -> list[Column]:
    """The first columns of words, and the first of whole numbers."""
    headings = set(map(name_key, series.names.values())) - {""}
    text: list[Column] = []
    codes: list[Column] = []
    for column in table.columns:
        if column.kind == "text" and column.role not in _NO_NAMES:
            is_echo = {*column.keys[:50]} - {""} < headings  # which taster brought it, or which sample won
            if not (is_echo or column in series.names or "note" in mentioned(column.heading)):
                text.append(column)
        elif column.kind == "numbers" and column.role in (None, "name", "glass", *SIDES) and len(codes) < 10:
            is_whole = all((number(cell) or 0) % 1 == 0 for cell in set(column.cells))
            is_scored = speaks_of_scores(column.heading) or (series.is_sure and column in series.aspects)
            if is_whole and not is_scored:
                codes.append(column)
    return [*text[:14], *codes]


def is_bare_number(column: Column) -> bool:
    """Whether no heading says that its numbers are names."""
    return column.kind == "numbers" and (not column.role or "order" in words(column.heading))


def doubt(side: str, column: Column) -> int:
    """How much its heading leaves to doubt that the column names this side."""
    says = mentioned(column.heading).intersection(SIDES)
    if says and column.role in (None, "person", "glass", *SIDES):
        return SAYS_SO if side in says else AGAINST
    if column.role == "glass" and side == "sample":
        return NUMBERED
    if column.role in (None, "name", *STAND_INS[side]) and not readings(column.names[0]):
        return SAYS_NAME if "name" in mentioned(column.heading) else UNKNOWN
    return AGAINST


def doubt_in_grid(column: Column) -> int:
    """Likewise that it names a grid's rows. Beside a column of numbers there may be one of names."""
    least = min(doubt(side, column) for side in SIDES)
    if column.role == "glass" or (column.is_code and not column.heading):
        return NUMBERED
    if least <= SAYS_NAME:
        return UNKNOWN if column.is_code else least
    return (
        UNKNOWN if column.role in ("summary", "aside") or (least == UNKNOWN and not column.role) else DETAIL
    )


def _are_once(reading: Reading, columns: list[Column]) -> bool:
    """Whether most rows have a name in these columns that few others of their tasting have."""
    table, seen = reading.table, reading.rows[:_ROWS_SEEN]
    rows = [at for at in seen if all(one.keys[at] for one in columns)]
    occasion = [*reading.tasting, *table.having("date", "timestamp", "maker", "vintage")]
    is_full = len(rows) >= (0.8 if len(columns) > 1 else 0.5) * len(seen) or bool(table.having("timestamp"))
    return is_full and not repeats.are_many(repeats.count([*columns, *occasion], rows), len(rows))


def _lists(reading: Reading, labels: list[Column], said: _Said, series: Series) -> Iterator[Fit]:
    """Pairs of columns that are headed as the two sides, or whose names cross and meet about once."""
    may_be_a_grid = series.is_wide and len(series.names) > 1
    # Among a grid's scores, Guest or Coffee is a name like any other.
    inner = list(itertools.dropwhile(lambda one: one.role, series.names)) if may_be_a_grid else []
    night = [*reading.tasting, *reading.table.having("date", "timestamp")] if may_be_a_grid else []
    options = [[said[side]] if side in said else [[one] for one in labels] for side in SIDES]
    for taster, sample in itertools.product(*options):
        found = {side: one[0] for side, one in zip(SIDES, (taster, sample), strict=True) if side not in said}
        doubts = [doubt(side, column) for side, column in found.items()]
        bare = sum(map(is_bare_number, found.values()))
        if taster == sample or AGAINST in doubts or bare == 2:  # any two columns of scores cross
            continue
        is_headed = all(one.role == side and one not in inner for side, one in found.items())
        is_crossed = not taster or cross([*taster, *night], [*sample, *night], reading.rows[:_ROWS_SEEN])
        # A lone taster or sample crosses nothing, so there the headings have to do.
        is_lone = not bare and sum(doubts) <= SAYS_NAME and any(one.variety == 1 for one in taster + sample)
        is_once = not taster or ((is_crossed or is_lone) and _are_once(reading, taster + sample))
        if not (is_headed or is_once):
            continue
        stands_in = "sample" in found and found["sample"].role in STAND_INS["sample"]
        is_guess = (
            bare > 0
            or (max(doubts) > SAYS_NAME and (may_be_a_grid or not taster))
            or (may_be_a_grid and not is_crossed)
            or (stands_in and any(one.kind == "text" and not one.role for one in {*labels} - {*taster}))
        )
        codes = sum(one.is_code for one in found.values())
        yield Fit([taster, sample], (sum(doubts), not is_once, codes), is_guess)


def _grids(
    reading: Reading, labels: list[Column], said: _Said, series: Series, choices: Choices
) -> Iterator[Fit]:
    """Columns that name each row about once or, if none does and the user says that it is a grid, any."""
    is_form = bool(reading.table.having("timestamp"))
    headed = [one for one in labels if one.role in (*SIDES, "glass")]
    numbered = [one for one in labels if one.cells[:3] == ["1", "2", "3"] and not headed]
    labels = [one for one in labels if one.kind == "text" or one.role or not one.heading or one in numbered]
    may_be_a_list = len(series.names) == 1
    if said or (is_form and all(one in series.names for one in labels)):  # only a form does without names
        label = next(iter(said.values()), [])
        if not label or _are_once(reading, label):
            yield Fit([label], (UNKNOWN, 0, 0), may_be_a_list and bool(labels))
        return
    once = [one for one in labels if _are_once(reading, [one])]
    has_other_names = any(one not in once for one in headed + numbered)  # which come again, as in a list
    for column in once or (labels if choices.tasters else []):
        own = doubt("taster", column) if is_form else doubt_in_grid(column)
        follows_scores = any(not one.role and one.index < column.index for one in series.names)
        if own == AGAINST or (own > SAYS_NAME and follows_scores and not is_form and column not in numbered):
            continue
        is_guess = (
            bool(column.heading and is_bare_number(column))
            or (own > SAYS_SO and has_other_names)
            or (column.heading[-1:].isdigit() and len(once) > 1)  # "Beer 1" beside "Beer 2"
            or (may_be_a_list and any(not one.role for one in labels if one is not column))
            # In a form, a name that comes again would be taken for a correction.
            or (is_form and own > SAYS_NAME and column.variety < len(reading.rows))
        )
        # Nothing speaks for a grid's headings. Of two columns that are headed alike, the first is taken.
        yield Fit([[column]], (own + UNKNOWN, 0, 0 if own == UNKNOWN else column.index), is_guess)


def _question(table: Table, labels: list[Column], series: Series, choices: Choices) -> Exception:
    """Ask for the first side that is open, with every column and the headings on offer."""
    is_headed = not choices.sample_column and choices.tasters != "rows" and table.having("taster")
    side = "sample" if choices.taster_column or choices.tasters == "columns" or is_headed else "taster"
    if not choices.tasters:
        labels = [one for one in labels if one.role == side or one.role not in (*SIDES, "date")]
    labels = sorted(labels, key=lambda one: (is_bare_number(one), doubt(side, one) > SAYS_NAME, one.index))
    answers = [Answer(f"{side}_column", [table.handle(column)], column.shown) for column in labels]
    # Among a survey's many columns there may be a grid, whatever they are called.
    if not choices.tasters and len(series.names) > (0 if series.is_wide else 10):
        names, likely = examples(series.names.values()), sum(not is_bare_number(one) for one in labels)
        # A sheet that heads its samples in known words would head a column of tasters so too.
        if side == "taster" and table.having("sample") and series.is_wide and len(series.names) > 1:
            likely = sum(doubt(side, one) <= SAYS_NAME or are_people(one.names[:99], set()) for one in labels)
        if not choices.sample_column:
            label = _("The columns are samples ({names})", names=names)
            answers.insert(likely, Answer("tasters", ["rows"], label))
        if not choices.taster_column:
            label = _("The columns are tasters ({names})", names=names)
            answers.insert(likely, Answer("tasters", ["columns"], label))
    if side == "sample":
        if not answers:
            return NoScores(with_advice(_("There is no sample column.")))
        return Ambiguous(_("Which column holds the samples?"), answers)
    if not (answers or table.having("timestamp")):
        way_out = f"To count each row as a taster of its own, add --taster-column {NONE}."
        return NoScores(with_advice(_("There is no taster column.")), way_out)
    answers.append(Answer("taster_column", [NONE], _("None: each row is a taster of its own")))
    return Ambiguous(_("Which column holds the tasters?"), answers)
