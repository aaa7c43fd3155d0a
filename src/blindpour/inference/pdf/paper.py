"""What a table needs on paper: labels for the glasses, mats to stand them on, and ballots."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct, structs

from blindpour.inference.pdf import typeset
from blindpour.languages import _

T = TypeVar("T")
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
    words: BallotWords
    glasses: list[int]  # voided ones included, which keep their line on a ballot
    voided: list[int]
    ballots: list[tuple[str, list[int]]]  # a taster's name, empty on one to copy, and their glasses in order
    blank_lines: int = 0  # of a ballot without glass numbers, for whoever has no list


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
    lines: list[tuple[int | None, str | None]]  # each glass if known, and what its first box says already
    glass_heading: str
    notes_heading: str


def _batches(glasses: Sequence[T], most: int) -> Iterator[list[T]]:
    """Divide the glasses into as few pages as will do, of about the same size."""
    pages = math.ceil(len(glasses) / most)
    for page in range(pages):
        yield list(glasses[len(glasses) * page // pages : len(glasses) * (page + 1) // pages])


def _labels(title: str, glasses: list[int]) -> _Labels:
    """A page with as many whole sets of labels as fit."""
    sets = LABEL_COLUMNS * LABEL_ROWS // len(glasses)
    return _Labels(
        title, _("Labels: {sets} for each glass. Copy this page for more.", sets=sets), glasses * sets
    )


def _mats(title: str, name: str, glasses: list[int]) -> list[_Mat]:
    subtitle = _("Mat for {name}, in tasting order", name=name) if name else _("Mat: one for each taster")
    return [_Mat(title, subtitle, some) for some in _batches(glasses, ON_A_MAT)]


def _ballot(printout: Printout, name: str, glasses: Sequence[int | None], lead_in: str) -> Iterator[_Ballot]:
    how, boxes, voided = structs.astuple(printout.words)
    name_line = _("Name: {name}", name=name)
    for some in _batches(glasses, ON_A_BALLOT):
        lines = [(glass, voided if glass in printout.voided else None) for glass in some]
        yield _Ballot(printout.title, f"{lead_in} {how}", name_line, boxes, lines, _("Glass"), _("Notes"))


def _pages(printout: Printout) -> Iterator[_Page]:
    poured = [glass for glass in printout.glasses if glass not in printout.voided]
    yield _labels(printout.title, poured)
    yield from _mats(printout.title, "", poured)
    for name, glasses in printout.ballots:
        if name and len(glasses) <= ON_A_MAT:
            yield from _mats(printout.title, name, [glass for glass in glasses if glass in poured])
        yield from _ballot(printout, name, glasses, _("Taste from the top down."))
    yield from _ballot(printout, "", [None] * printout.blank_lines, _("Write in each glass's number."))


def draw(job: Print) -> bytes:
    """Make the PDF: for each flight its labels and a mat, and then the own mats and the ballots."""
    pages = [page for printout in job.flights for page in _pages(printout)]
    return typeset("paper.typ", {"size": job.size, "pages": pages})
