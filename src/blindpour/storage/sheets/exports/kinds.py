"""The cells in which an export holds the marks of each kind of scoresheet."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import assert_never

from blindpour.inference.scale import MAX_POINTS, Scale
from blindpour.inference.scoresheet import Scoresheet
from blindpour.inference.triangle import Trial
from blindpour.languages import _, formats
from blindpour.storage.scoring.marks import Mark
from blindpour.storage.sheets.cells import is_blank, number
from blindpour.storage.sheets.exports.columns import COMMENT_COLUMNS, PART_COLUMNS, Row, Value
from blindpour.storage.sheets.tasting import ROUNDING

# Each code with its glass, as in "412=1 730=2 155=1".
_CUPS = re.compile(" ".join(["([1-9][0-9]{2})=([0-9]{1,6})"] * 3))
_PREFERS = {True: "pick", False: "others", None: None}


@dataclass
class Cells(ABC):
    sheet: Scoresheet

    @abstractmethod
    def write(self, mark: Mark) -> dict[str, Value]:
        """A mark's cells by column."""

    @abstractmethod
    def read(self, row: Row, glasses: set[int]) -> Mark:
        """The mark in a row, which may be empty, or a refusal that names the faulty cell."""

    def write_sheet(self) -> dict[str, Value]:
        """The cells that say in every row which scoresheet this is."""
        return {"scoresheet": self.sheet.kind}


class ScoreCells(Cells):
    def write_sheet(self) -> dict[str, Value]:
        return {"scale": self.sheet.scale, "parts": str(self.sheet) if self.sheet.parts else None}

    def write(self, mark: Mark) -> dict[str, Value]:
        cells: dict[str, Value] = {"score": mark.score}
        cells.update(zip(PART_COLUMNS, mark.parts, strict=False))
        cells.update(zip(COMMENT_COLUMNS, mark.comments, strict=False))
        return cells

    def read(self, row: Row, glasses: set[int]) -> Mark:
        points = [_score(row, PART_COLUMNS[at], part.scale) for at, part in enumerate(self.sheet.parts)]
        comments = tuple(row[column] or None for column in COMMENT_COLUMNS[: len(points)])
        score, given = _score(row, "score", self.sheet.scale), [one for one in points if one is not None]
        if score is not None and given and given == points and abs(sum(given) - score) > ROUNDING:
            raise row.faulty("score", _("The parts add up to {total}.", total=formats.number(sum(given))))
        return Mark(score, tuple(points) if given else (), comments if any(comments) else ())


def _score(row: Row, column: str, scale: Scale) -> float | None:
    score = number(cell := row[column])
    if not is_blank(cell) and (score is None or not scale.low <= score <= scale.high):
        raise row.faulty(column, _("It takes a score on the scale {scale}.", scale=scale.typed()))
    return score


class PlaceCells(Cells):
    def write(self, mark: Mark) -> dict[str, Value]:
        return {"place": mark.place}

    def read(self, row: Row, glasses: set[int]) -> Mark:
        place = number(row["place"])
        if row["place"] and (place is None or not 1 <= place <= MAX_POINTS):
            raise row.faulty("place")
        return Mark(place=place)


class CupCells(Cells):
    def write(self, mark: Mark) -> dict[str, Value]:
        if not (trial := mark.trial):
            return {}
        cups = " ".join(f"{code}={glass}" for code, glass in zip(trial.codes, trial.glasses, strict=True))
        return {"cups": cups, "pick": trial.pick, "prefers": _PREFERS[trial.prefers_pick]}

    def read(self, row: Row, glasses: set[int]) -> Mark:
        if not row["cups"]:
            return Mark()
        match, pick, prefers = _CUPS.fullmatch(row["cups"].strip()), row["pick"], row["prefers"]
        numbers = tuple(map(int, match.groups())) if match else ()
        codes, poured = numbers[::2], numbers[1::2]
        if len(set(codes)) != 3 or len(glasses) != 2 or set(poured) != glasses:
            raise row.faulty("cups", _("It takes three cups from the test's two glasses."))
        if pick not in map(str, codes):
            raise row.not_among("pick", map(str, codes))
        if prefers not in ("", "pick", "others"):
            raise row.not_among("prefers", ["pick", "others"])
        return Mark(trial=Trial(codes, poured, int(pick), prefers == "pick" if prefers else None))


def cells_for(sheet: Scoresheet) -> Cells:
    match sheet.kind:
        case "score" | "parts":
            return ScoreCells(sheet)
        case "ranking":
            return PlaceCells(sheet)
        case "triangle":
            return CupCells(sheet)
    assert_never(sheet.kind)
