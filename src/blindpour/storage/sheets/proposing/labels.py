"""The columns that could name tasters or samples, and how well their headings speak for that."""

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import number
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import mentioned, speaks_of_scores, words
from blindpour.storage.sheets.proposing.series import Series
from blindpour.storage.sheets.table import Column, Table

SIDES = ("taster", "sample")
SAYS_SO, SAYS_NAME, UNKNOWN, NUMBERED, DETAIL, AGAINST = 0, 1, 2, 3, 4, 9  # doubts, least first
STAND_INS = {"taster": ("person",), "sample": ("style", "maker", "origin")}


def label_columns(table: Table, series: Series) -> list[Column]:
    """The first columns of words, and the first of whole numbers."""
    headings = set(map(name_key, series.names.values())) - {""}
    text: list[Column] = []
    codes: list[Column] = []
    for column in table.columns:
        if column.kind == "text" and column.role not in ("timestamp", "score", "price", "fact", "scale"):
            is_echo = {*column.keys[:50]} - {""} < headings  # which taster brought it, or which sample won
            if not (is_echo or column in series.names or "note" in mentioned(column.heading)):
                text.append(column)
        elif column.kind == "numbers" and column.role in (None, "name", "glass", *SIDES) and len(codes) < 10:
            is_whole = all((number(cell) or 0) % 1 == 0 for cell in set(column.cells))
            if is_whole and not speaks_of_scores(column.heading):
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
