"""Scores as they were found, whatever the layout, before they are sorted into tastings."""

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.sheets.cells import is_blank, number, quote

_LARGEST_SCORE = 100_000


class Occasion(Struct, frozen=True):
    """What a row says about its tasting, as written."""

    tasting: str = ""
    date: str = ""
    timestamp: str = ""
    tasting_number: str = ""
    scale: str = ""
    category: str = ""


class Pour(Struct, frozen=True):
    """What a row or column says about its sample, as written."""

    sample: str = ""
    glass: str = ""
    maker: str = ""
    style: str = ""
    origin: str = ""
    price: str = ""
    line: int = 0  # in a grid, tells two rows or columns of the same name apart


class Entry(Struct, gc=False):
    row: int
    occasion: Occasion
    pour: Pour
    taster: str
    cell: str
    score: float | None  # None keeps a sample that nobody scored
    note: str


def score_in(cell: str, place: str, row: int, heading: str) -> float | None:
    """The score in a cell that must hold one or be blank."""
    score = number(cell)
    if score is None and is_blank(cell):
        return None
    if score is None or abs(score) > _LARGEST_SCORE:
        raise Refusal(
            f"{place} {row}: {quote(cell)} under {quote(heading)} is not a score. "
            "Write a number there, or leave the cell empty."
        )
    return score
