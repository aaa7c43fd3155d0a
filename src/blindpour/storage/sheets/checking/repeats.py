"""A taster scores a sample about once, and a tasting compares samples."""

from collections.abc import Sequence

from blindpour.languages import N_, _
from blindpour.languages.formats import grouped
from blindpour.storage.sheets.cells import listing, quote
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, ask
from blindpour.storage.sheets.headings import mentioned, speaks_of_scores, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, combinations
from blindpour.storage.sheets.vocabulary import REPEATS

_TELLS_APART = {
    "tasting": N_("{column} tells tastings apart"),
    "sample": N_("{column} tells samples apart"),
    "taster": N_("{column} tells tasters apart"),
}
_DETAILS = ("timestamp", "glass", "maker", "vintage", "person")


def count(columns: list[Column], rows: Sequence[int]) -> int:
    """How many of the rows say the same in these columns as an earlier one."""
    return len(rows) - combinations(columns, rows)


def are_many(repeats: int, rows: int) -> bool:
    """Whether they are more than second pours and corrections would make."""
    return (repeats > 2 and 3 * repeats >= rows) or (repeats == 2 and rows == 4)


def check(reading: Reading, choices: Choices) -> None:
    """Ask if a spare column explains why names come again, or if many do."""
    names = [*reading.taster, *reading.sample]
    if choices.repeats or not (reading.sample if reading.across == "tasters" else reading.taster):
        return
    columns = [*names, *reading.occasion, *filter(None, map(reading.details.get, _DETAILS))]
    rows = [at for at in reading.rows if names[0].keys[at] and names[-1].keys[at]]
    if not (repeats := count(columns, rows)):
        return
    spare = [*reading.spare_columns()[:50], *reading.details.values()]
    spare = [one for one in spare if one.role != "tasting" or choices.tasting_column != (NONE,)]
    explaining = [one for one in spare if _may_explain(one, repeats, len(rows))]
    explaining = [one for one in explaining if count([*columns, one], rows) <= 0.1 * repeats][:3]
    is_replicated = any(REPEATS.intersection(words(column.heading)) for column in explaining)
    if is_replicated or not (explaining or are_many(repeats, len(rows))):
        return
    if choices.taster_column and choices.sample_column and choices.score_column:
        for one in explaining:
            reading.remarks.append(
                _("Rows that differ in {column} were taken for the same sample.", column=one.shown)
            )
        return
    answers = []
    for column in explaining:
        for side, label in _TELLS_APART.items():
            if (own := getattr(reading, side)) or side == "tasting":
                handles = [reading.table.handle(one) for one in (column, *own)]
                answers.append(Answer(f"{side}_column", handles, _(label, column=column.shown)))
    raise ask_why(repeats, len(rows), names, answers)


def ask_why(repeats: int, rows: int, names: list[Column], answers: list[Answer]) -> Ambiguous:
    question = _(
        "{repeats} of {rows} rows repeat an earlier {columns}. Why?",
        repeats=grouped(repeats),
        rows=grouped(rows),
        columns=listing(column.title for column in names),
    )
    keep = Answer("repeats", ["keep"], _("Count every row"))
    last = Answer("repeats", ["last"], _("Count only the last, as a correction"))
    return Ambiguous(question, [*answers, keep, last])


def _may_explain(column: Column, repeats: int, rows: int) -> bool:
    """Whether it would tell the repeats apart other than by chance, as a surname does even a single one."""
    if "note" in mentioned(column.heading) or column.role in ("price", "summary", "score"):
        return False
    if column.kind == "numbers" and not column.role:
        return are_many(repeats, rows) and column.variety <= 6 and not speaks_of_scores(column.heading)
    return column.role == "name" or (repeats > 1 and column.variety <= rows / 2)


def check_tastings(reading: Reading, choices: Choices) -> None:
    """Ask about a split that the data do not bear out."""
    occasion, taster, sample, rows = reading.occasion, reading.taster, reading.sample, reading.rows
    if choices.tasting_column or not (occasion and sample and rows):
        return
    column, tastings = occasion[0], combinations(occasion, rows)
    pours, title = combinations([*occasion, *sample], rows), next(filter(None, column.names), "")
    recur = column.variety > 1 and pours >= 1.5 * combinations(sample, rows)
    if pours < 1.5 * tastings and (tastings > 3 or (reading.tasting and column.variety > 1)):
        question = _(
            "Split by {column}, most tastings would have a single sample. Is it all one tasting?",
            column=column.shown,
        )
    elif taster and recur and _share_scored(reading) < 0.7:
        question = _(
            "Split by {column}, the tastings would have the same samples, but each taster would have "
            "scored different ones. Is it all one tasting?",
            column=column.shown,
        )
    elif title and not column.names[0] and not any(map(str.isdigit, title)):  # Night Train may be a beer
        question = _("Does another tasting begin at {title}?", title=quote(title))
    else:
        return
    each = _("A tasting for each {column}", column=column.title)
    raise ask(question, "tasting_column", {NONE: _("One tasting"), reading.table.handle(column): each})


def _share_scored(reading: Reading) -> float:
    """Of all the pairs of a taster and a sample within a tasting, the share that have a row."""
    tastings: dict[tuple[str, ...], list[int]] = {}
    for at, key in enumerate(zip(*(column.keys for column in reading.occasion), strict=True)):
        tastings.setdefault(key, []).append(at)
    sides = reading.taster, reading.sample
    sizes = ([combinations(side, own) for side in sides] for own in tastings.values())
    return len(reading.rows) / sum(tasters * samples for tasters, samples in sizes)
