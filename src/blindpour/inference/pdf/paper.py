"""What a table needs on paper: labels for the glasses, mats to stand them on, and ballots."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from blindpour.inference.pdf import typeset
from blindpour.inference.scale import Scale, format_number
from blindpour.inference.scoresheet import Scoresheet

PaperSize = Literal["A4", "Letter"]

LABEL_COLUMNS, LABEL_ROWS = 6, 10
ON_A_MAT = 12
ON_A_BALLOT = 16


class BallotWords(Struct, frozen=True):
    instruction: str
    boxes: list[tuple[str, str]]  # each column's heading, and the hint below it
    voided: str  # in the first box of a voided glass


class Printout(Struct, frozen=True):
    """What is printed for one flight."""

    title: str
    scoresheet: Scoresheet
    glasses: list[int]  # voided ones included, which keep their line on a ballot
    voided: list[int]
    ballots: list[tuple[str, list[int]]]  # a taster's name, empty on one to copy, and their glasses in order


class Print(Struct, frozen=True):
    size: PaperSize
    flights: list[Printout]


class _Page(Struct, tag_field="layout"):
    """Its tag names the function of `paper.typ` that lays it out."""

    title: str
    subtitle: str


class _Labels(_Page, tag="labels"):
    glasses: list[int]
    columns: int = LABEL_COLUMNS
    rows: int = LABEL_ROWS


class _Mat(_Page, tag="mat"):
    glasses: list[int]


class _Ballot(_Page, tag="ballot"):
    name: str
    boxes: list[tuple[str, str]]  # each column's heading, and the hint below it
    lines: list[tuple[int, str | None]]  # each glass, and what its first box says already
    glass_heading: str = "Glass"
    notes_heading: str = "Notes"


def _batches(glasses: list[int], most: int) -> Iterator[list[int]]:
    """Divide the glasses into as few pages as will do, of about the same size."""
    pages = math.ceil(len(glasses) / most)
    for page in range(pages):
        yield glasses[len(glasses) * page // pages : len(glasses) * (page + 1) // pages]


def _labels(title: str, glasses: list[int]) -> _Labels:
    """A page with as many whole sets of labels as fit."""
    sets = LABEL_COLUMNS * LABEL_ROWS // len(glasses)
    return _Labels(title, f"Labels: {sets} for each glass. Copy this page for more.", glasses * sets)


def _mats(title: str, name: str, glasses: list[int]) -> list[_Mat]:
    subtitle = f"Mat for {name}, in tasting order" if name else "Mat: one for each taster"
    return [_Mat(title, subtitle, some) for some in _batches(glasses, ON_A_MAT)]


def _range(scale: Scale) -> str:
    steps = "" if scale.step == 1 else f" by {format_number(scale.step)}"
    return f"{format_number(scale.low)}–{format_number(scale.high)}{steps}"


def _ballot_words(sheet: Scoresheet) -> tuple[str, list[tuple[str, str]], str]:
    """A ballot's instruction, its boxes, and what it says at a voided glass."""
    if sheet.kind == "ranking":
        how = "Ties are fine, and blanks share last place. Put an x where you skip."
        return how, [("Place", "1 is the best")], "voided: x"
    boxes = [(part.name, _range(part.scale)) for part in sheet.parts] or [("Score", _range(sheet.scale))]
    return "Higher is better. Put a dash where you skip a glass.", boxes, "voided: –"


def _ballot(printout: Printout, name: str, glasses: list[int]) -> Iterator[_Ballot]:
    how, boxes, voided = _ballot_words(printout.scoresheet)
    for some in _batches(glasses, ON_A_BALLOT):
        lines = [(glass, voided if glass in printout.voided else None) for glass in some]
        yield _Ballot(printout.title, f"Taste from the top down. {how}", f"Name: {name}", boxes, lines)


def _pages(printout: Printout) -> Iterator[_Page]:
    poured = [glass for glass in printout.glasses if glass not in printout.voided]
    yield _labels(printout.title, poured)
    yield from _mats(printout.title, "", poured)
    for name, glasses in printout.ballots:
        if name and len(glasses) <= ON_A_MAT:
            yield from _mats(printout.title, name, [glass for glass in glasses if glass in poured])
        yield from _ballot(printout, name, glasses)


def draw(job: Print) -> bytes:
    """Make the PDF: for each flight its labels and a mat, and then each person's own mat and ballot."""
    pages = [page for printout in job.flights for page in _pages(printout)]
    return typeset("paper.typ", {"size": job.size, "pages": pages})
