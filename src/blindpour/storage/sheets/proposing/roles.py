"""What every layout needs: the columns that the user or a heading names, and the details beside them."""

import itertools

from blindpour.storage.sheets.cells import is_text, number, quote
from blindpour.storage.sheets.choices import NONE, Choices, NoScores
from blindpour.storage.sheets.headings import mentioned, speaks_of_scores, words
from blindpour.storage.sheets.proposing.series import NUMERIC_FACTS, counts_rows
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, combinations, describes
from blindpour.storage.sheets.vocabulary import REPEATS

OCCASION = ("date", "timestamp", "tasting_number")
_DETAILS = (
    *(*OCCASION, "scale", "category", "anonymous", "note", "person"),
    *("maker", "vintage", "style", "origin", "price", "brought_by"),
)
_NEVER_NAMES = {*OCCASION, "note", "price", "fact", "measure", "score", "summary", "scale", "anonymous"}


def chosen(table: Table, choices: Choices, option: str) -> list[Column]:
    """The columns that the user gave for an option."""
    columns = []
    names = getattr(choices, option)
    if names == (NONE,) and option in ("taster_column", "tasting_column"):
        return []
    for name in names:
        if not (found := table.find(name)):
            headings = ", ".join(f"{one.letter} {one.title}" for one in table.columns[:20] if one.heading)
            way_out = f"--{option.replace('_', '-')} takes a heading or a letter: {headings}."
            raise NoScores(f"There is no column {quote(name)}.", way_out)
        columns.append(found[0])
    return list(dict.fromkeys(columns))


def taken(table: Table, choices: Choices) -> list[Column]:
    """The columns that the user gave for names."""
    options = ("taster_column", "sample_column", "tasting_column")
    return [column for option in options for column in chosen(table, choices, option)]


def named(table: Table, choices: Choices, role: str) -> list[Column]:
    """The tasters' or samples' columns, if the user or a heading leaves no doubt."""
    if getattr(choices, f"{role}_column"):
        return chosen(table, choices, f"{role}_column")
    given = taken(table, choices)
    headed = [column for column in table.having(role) if column not in given]
    if len(headed) < 2:
        return headed
    best = max(headed, key=lambda column: (not column.is_code, column.variety))
    # Beside twelve numbered samples, a column "Wine" of red and white is not their name.
    finer = [one for one in headed if 2 * best.variety <= one.variety < len(table.rows)]
    return [] if finer else [best]


def tasting_columns(table: Table, choices: Choices) -> list[Column]:
    if choices.tasting_column:
        return chosen(table, choices, "tasting_column")
    return [column for column in table.having("tasting") if column not in taken(table, choices)][:1]


def label_columns(table: Table) -> list[Column]:
    """The columns that could name tasters, samples or tastings: words, then whole numbers that recur."""
    text: list[Column] = []
    codes: list[Column] = []
    for column in table.columns:
        if column.kind == "empty" or column.role in _NEVER_NAMES:
            continue
        if column.kind == "text":
            if "note" not in mentioned(column.heading):
                text.append(column)
        elif len(codes) < 8 and not speaks_of_scores(column.heading):
            is_whole = all((number(cell) or 0) % 1 == 0 for cell in set(column.cells))
            if is_whole and (column.role or 1 < column.variety < len(table.rows) or counts_rows(column)):
                codes.append(column)
    return [*text[:12], *codes]


def numeric(table: Table, used: list[Column]) -> list[Column]:
    """The columns that could hold the scores, in a table with a row a score."""
    found = []
    for column in table.columns:
        if column in used or column.role in (*NUMERIC_FACTS, "taster", "sample", "tasting", "tasting_number"):
            continue
        if column.kind == "numbers" and is_text(column.heading) and not REPEATS & {*words(column.heading)}:
            found.append(column)
        elif column.role == "score" and (column.kind == "text" or not found):
            found.append(column)  # so that the refusal points at its words or its blanks
    return found or [one for one in table.columns[-1:] if one.kind == "numbers" and not one.heading]


def _given(detail: Column, columns: list[Column]) -> int:
    """How many different rows the columns make, among those where the detail is filled in."""
    return len(set(itertools.compress(zip(*(one.keys for one in columns), strict=True), detail.keys)))


def add_details(reading: Reading, choices: Choices, scored: list[Column]) -> None:
    """Give roles to the spare columns that say more about a row."""
    table, found, tasting = reading.table, reading.details, reading.tasting
    spare = set(reading.spare_columns()).difference(scored)
    for column in table.having(*_DETAILS):
        if column in spare and column.role and not (column.role == "note" and reading.across):
            found.setdefault(column.role, column)
    if "maker" in found and "brewer" in words(found["maker"].heading):
        found.setdefault("brought_by", found["maker"])
    for role in found.keys() & {"date", "tasting_number"} if choices.tasting_column else ():
        if combinations(found[role], *tasting) > max(combinations(*tasting), 1):
            del found[role]  # only what the user named may split the tastings
    if not reading.sample:
        return
    pour = [*reading.sample, *reading.occasion]
    for role in found.keys() & {"style", "origin", "price", "brought_by"}:
        if _given(found[role], [found[role], *pour]) > 1.5 * _given(found[role], pour):
            del found[role]  # the rows of one sample disagree, so these are the tasters' guesses
    for column in table.having("glass", "sample"):
        # Neither a row number nor a serving order of each taster's own names a glass.
        is_code = column in spare and column.is_code and (reading.across or column.variety < len(table.rows))
        if is_code and all(describes(name, column, *reading.occasion) for name in reading.sample):
            found.setdefault("glass", column)
