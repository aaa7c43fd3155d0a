"""A taster scores a sample about once, and a tasting compares samples."""

from collections.abc import Sequence

from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, ask
from blindpour.storage.sheets.headings import mentioned, speaks_of_scores, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, combinations
from blindpour.storage.sheets.vocabulary import REPEATS

ANSWERS = [
    Answer("repeats", ["keep"], "Count every row"),
    Answer("repeats", ["last"], "Count only the last, as a correction"),
]
_TELL_APART = ("timestamp", "glass", "maker", "vintage", "person")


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
    columns = [*names, *reading.occasion, *filter(None, map(reading.details.get, _TELL_APART))]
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
        reading.remarks += [
            f"Rows that differ in {one.shown} were taken for the same sample." for one in explaining
        ]
        return
    answers = []
    for column in explaining:
        for side in ("tasting", "sample", "taster"):
            if (own := getattr(reading, side)) or side == "tasting":
                handles = [reading.table.handle(one) for one in (column, *own)]
                answers.append(Answer(f"{side}_column", handles, f"{column.shown} tells {side}s apart"))
    titles = " and ".join(column.title for column in names)
    raise Ambiguous(f"{repeats:,} of {len(rows):,} rows repeat an earlier {titles}. Why?", answers + ANSWERS)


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
    labels = {NONE: "One tasting", reading.table.handle(column): f"A tasting for each {column.title}"}
    pours, doubt = combinations([*occasion, *sample], rows), ""
    recur = column.variety > 1 and pours >= 1.5 * combinations(sample, rows)
    if pours < 1.5 * tastings and (tastings > 3 or (reading.tasting and column.variety > 1)):
        doubt = "most tastings would have a single sample"
    elif taster and recur and _share_scored(reading) < 0.7:
        doubt = "the tastings would have the same samples, but each taster would have scored different ones"
    if doubt:
        raise ask(f"Split by {column.shown}, {doubt}. Is it all one tasting?", "tasting_column", labels)
    title = next(filter(None, column.names), "")
    if title and not column.names[0] and not any(map(str.isdigit, title)):  # Night Train may be a beer
        raise ask(f"Does another tasting begin at {quote(title)}?", "tasting_column", labels)


def _share_scored(reading: Reading) -> float:
    """Of all the pairs of a taster and a sample within a tasting, the share that have a row."""
    tastings: dict[tuple[str, ...], list[int]] = {}
    for at, key in enumerate(zip(*(column.keys for column in reading.occasion), strict=True)):
        tastings.setdefault(key, []).append(at)
    sides = reading.taster, reading.sample
    sizes = ([combinations(side, own) for side in sides] for own in tastings.values())
    return len(reading.rows) / sum(tasters * samples for tasters, samples in sizes)
