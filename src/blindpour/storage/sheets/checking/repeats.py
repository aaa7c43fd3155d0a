"""A taster scores a sample about once, and a tasting compares samples."""

import itertools
from collections.abc import Sequence

from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, ask
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import mentioned, speaks_of_scores, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, combinations
from blindpour.storage.sheets.vocabulary import REPEATS

_TELL_APART = ("date", "tasting_number", "glass", "maker", "vintage", "person")


def count(columns: list[Column], table: Table, rows: Sequence[int], named: list[Column]) -> int:
    """How many of the rows say the same in these columns as an earlier one. Those not `named` are skipped."""
    counted = [False] * len(table.rows)
    for at in rows:
        counted[at] = bool(named[0].keys[at])
    keys = [column.keys for column in columns]
    for column in table.having("timestamp")[:1]:  # a form is used again in a later month
        months = {
            cell: [day.month for day in readings(cell).values()] for cell in {c[:10] for c in column.cells}
        }
        keys.append([str(months[cell[:10]][:1]) for cell in column.cells])
    different = set(map(hash, itertools.compress(zip(*keys, strict=True), counted)))
    return sum(counted) - len(different)


def are_many(repeats: int, rows: int) -> bool:
    return (repeats > 2 and 3 * repeats >= rows) or (repeats == 2 and rows == 4)


def check(reading: Reading, choices: Choices) -> None:
    """Ask if a spare column explains why names come again, or if more come again than second pours would."""
    table, names = reading.table, [*reading.taster, *reading.sample]
    if choices.repeats or (not reading.taster and reading.across != "tasters") or not names:
        return
    columns = [*names, *reading.tasting]
    columns += [reading.details[role] for role in _TELL_APART if role in reading.details]
    if not (repeats := count(columns, table, reading.rows, names)):
        return
    explaining = []
    for column in table.columns[:50]:
        is_score = column.kind == "numbers" and (column.variety > 6 or speaks_of_scores(column.heading))
        is_in_grid = any(column in scores.columns for scores in reading.scores[1:])
        is_aside = "note" in mentioned(column.heading) or column.role in ("timestamp", "price", "summary")
        # With few repeats, or many different values, only a surname explains them other than by chance.
        is_telling = column.role == "name" or (repeats > 1 and column.variety <= len(reading.rows) / 2)
        if is_score or is_in_grid or is_aside or not is_telling:
            continue
        if count([*columns, column], table, reading.rows, names) <= 0.1 * repeats:
            explaining.append(column)
    if any(REPEATS.intersection(words(column.heading)) for column in explaining):
        return
    if not are_many(repeats, len(reading.rows)):  # a column of numbers explains a few by chance
        explaining = [column for column in explaining if column.kind == "text" or column.role]
        if not explaining:
            return
    if choices.taster_column and choices.sample_column and choices.score_column:
        for column in explaining[:1]:
            reading.remarks.append(f"Rows that differ in {column.shown} were taken for the same sample.")
        return
    raise _question(reading, repeats, explaining[:3])


def _question(reading: Reading, repeats: int, explaining: list[Column]) -> Ambiguous:
    table, answers = reading.table, []
    for column in explaining:
        for side, own in (
            ("tasting", reading.tasting),
            ("sample", reading.sample),
            ("taster", reading.taster),
        ):
            if own or side == "tasting":
                handles = [table.handle(one) for one in (column, *own)]
                answers.append(Answer(f"{side}_column", handles, f"{column.shown} tells {side}s apart"))
    answers.append(Answer("repeats", ["keep"], "Count every row"))
    answers.append(Answer("repeats", ["last"], "Count only the last, as a correction"))
    names = " and ".join(column.title for column in (*reading.taster, *reading.sample))
    return Ambiguous(f"{repeats:,} of {len(reading.rows):,} rows repeat an earlier {names}. Why?", answers)


def check_tastings(reading: Reading, choices: Choices) -> None:
    """Ask if most tastings would hold one sample, as when the date is that of each score."""
    splitting = reading.occasion
    if choices.tasting_column or not splitting or not reading.sample:
        return
    tastings = combinations(*splitting)
    if tastings > 3 and combinations(*splitting, *reading.sample) < 1.5 * tastings:
        column = splitting[0]
        raise ask(
            f"Split by {column.shown}, most tastings would have a single sample. Is it all one tasting?",
            "tasting_column",
            {
                NONE: "One tasting",
                reading.table.handle(column): f"A tasting for each {quote(column.heading)}",
            },
        )
