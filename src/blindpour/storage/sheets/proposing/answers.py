"""A question offers only answers that lead somewhere, so each is tried out with those that would follow."""

from msgspec import structs

from blindpour.languages import _
from blindpour.storage.sheets.cells import is_number, is_text
from blindpour.storage.sheets.checking import repeats
from blindpour.storage.sheets.choices import Ambiguous, Choices, Unreadable, with_advice
from blindpour.storage.sheets.proposing.layouts import read_table
from blindpour.storage.sheets.proposing.orientation import are_people
from blindpour.storage.sheets.proposing.series import read_series
from blindpour.storage.sheets.proposing.sides import is_bare_number
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Table, combinations, cross

# How a reading turns out, best first. In a one-sided one, each taster or each sample has a single score.
# A strained one has many repeats, or leaves out most of a grid.
_CROSSED, _ONE_SIDED, _STRAINED, _UNSOUND = range(4)
_ROWS_TRIED, _CELLS_TRIED = 300, 3_000_000  # the rows at each end of a table, and the cells of all tries


def narrow(asked: Ambiguous, table: Table, choices: Choices, known: set[str]) -> Reading:
    """Ask with the sound answers, likeliest first. If the data leave only one, read the table so."""
    rows = range(len(table.rows))
    ends = table.only([*rows[:_ROWS_TRIED], *rows[_ROWS_TRIED:][-_ROWS_TRIED:]])
    tries = min(50, _CELLS_TRIED // (len(ends.rows) * len(ends.header) * len(asked.answers)))
    outcome = {one.typed: _best_outcome(ends, choices.adding(one), known, tries) for one in asked.answers}
    sound = [one for one in asked.answers if outcome[one.typed] < _UNSOUND]
    if {"repeats", "tasting_column"}.isdisjoint(one.option for one in sound):  # those are about repeats
        sound = [one for one in sound if outcome[one.typed] < _STRAINED or _CROSSED not in outcome.values()]
        sound.sort(key=lambda one: outcome[one.typed])
    if len(sound) > 1:
        raise Ambiguous(asked.question, sound)
    if not sound:
        raise Unreadable(with_advice(_("No way of reading the table gives tasters' scores of samples.")))
    # Numbers may be no scores however well they fit, and an order may be each taster's own.
    (only,) = sound
    is_order = any(one.role == "glass" for one in table.find(only.values[0]))
    if is_order or only.option == "score_column" or not (choices.layout or outcome[only.typed] == _CROSSED):
        cause = _("Only one answer fits, and it may be wrong: {answer}.", answer=only.label)
        raise Unreadable(with_advice(f"{asked.question} {cause}"), f"If it is right, add {only.typed}.")
    try:
        return read_table(table, choices := choices.adding(only), known)
    except Ambiguous as following:
        return narrow(following, table, choices, known)


def _best_outcome(table: Table, choices: Choices, known: set[str], tries: int) -> int:
    """The best that further answers can make of it. What there are too few tries to tell stays on offer."""
    best, waiting = _UNSOUND, [structs.replace(choices, doubtful=choices.doubtful or "keep")]
    while waiting and best != _CROSSED:
        if (tries := tries - 1) < 0:
            return _ONE_SIDED
        try:
            best = min(best, _outcome(read_table(table, tried := waiting.pop(), known)))
        except Ambiguous as asked:
            waiting += [tried.adding(one) for one in asked.answers[::-1] if not getattr(tried, one.option)]
        except Unreadable:
            continue
    return best


def _outcome(reading: Reading) -> int:
    """A few faulty cells leave a reading sound, so that whoever picks it is told where they are."""
    rows, names = reading.rows, [*reading.taster, *reading.sample]
    unnamed = sum(not any(one.keys[at] for one in reading.sample) for at in rows) if reading.sample else 0
    samples = len(reading.scores) if reading.across == "samples" else combinations(reading.sample, rows)
    summed = [column for one in reading.scores[:1] for column in one.columns]
    unfinished = sum(len({is_number(column.cells[at]) for column in summed}) > 1 for at in rows)
    is_words = 3 * reading.count_cells(is_text) >= reading.count_cells()
    if samples < 2 or is_words or 3 * unnamed > len(rows) or 2 * unfinished >= len(rows):
        return _UNSOUND
    series = read_series(reading.table, names, Choices())
    is_grid = (series.aspects and series.is_sure and series.is_wide) or are_people(
        [*series.names.values()], set()
    )
    if is_grid and not reading.across:
        return _STRAINED  # a list would leave out all but one of "Ann score", "Ben score" and so on
    if not (reading.taster or reading.across == "tasters"):
        return _ONE_SIDED
    if repeats.are_many(repeats.count([*names, *reading.occasion], rows), len(rows)):
        return _STRAINED
    # Numbers are hardly names where some come again, and columns of recurring words tell the rows apart.
    worded = [one for one in reading.table.columns if one.kind == "text" and 2 * one.variety <= len(rows)]
    sides = [*reading.taster[-1:], *reading.sample[-1:]]
    if any(map(is_bare_number, sides)) and repeats.count(sides, rows) and not repeats.count(worded, rows):
        return _STRAINED
    is_crossed = len(reading.scores) > 1 if reading.across else cross(reading.taster, reading.sample, rows)
    return _CROSSED if is_crossed else _ONE_SIDED
