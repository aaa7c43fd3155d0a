"""Scores as they were found, whatever the layout, before they are sorted into tastings."""

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import is_blank, number, quote
from blindpour.storage.sheets.table import Table

_LARGEST_SCORE = 100_000


class Occasion(Struct, frozen=True, cache_hash=True):
    """What the sheet says about a score's tasting, as written. The fields are named after roles."""

    tasting: str = ""
    date: str = ""
    timestamp: str = ""
    tasting_number: str = ""
    scale: str = ""
    category: str = ""
    anonymous: str = ""


class Pour(Struct, frozen=True, cache_hash=True):
    """Likewise about its sample."""

    sample: str = ""
    glass: str = ""
    maker: str = ""
    vintage: str = ""
    style: str = ""
    origin: str = ""
    price: str = ""
    line: int = 0  # in a grid, tells apart two rows or columns of the same name


class Entry(Struct, gc=False):
    row: int
    occasion: Occasion
    pour: Pour
    taster: str
    cell: str
    score: float | None  # None keeps a sample that nobody scored
    note: str


Found = list[tuple[Table, list[Entry]]]


def score_at(table: Table, row: int, column: int) -> float | None:
    """The score in a cell that must hold one or be blank."""
    cell = table.rows[row][column]
    score = number(cell)
    if score is None and is_blank(cell):
        return None
    if score is None or abs(score) > _LARGEST_SCORE:
        raise Refusal(
            f"{table.where(row)}: {quote(cell)} under {table.describe(column)} is not a score. "
            "Write a number there, or leave the cell empty."
        )
    return score
