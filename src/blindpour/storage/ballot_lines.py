"""A paper ballot as one typed line: `Sam: 4 3 - 2`, in parts `Sam: 4 8 3 / - / 5 9 4`.

Brackets say which glasses the scores are for: `Sam [7 2 5]: 4 3 5`. In a ranking each glass gets its place:
there a gap comes last, as on a phone, and an x was not tasted.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from msgspec import Struct

from blindpour.inference.pdf.paper import BallotWords
from blindpour.inference.scale import format_number
from blindpour.inference.scoresheet import Part, Scoresheet, split_scores
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.scoring.marks import Mark

Marks = tuple[float | None, ...]  # one glass's score, parts or place; empty if it was skipped

_HEAD = re.compile(r"([^\[\]]+)(?:\[([0-9 ,]*)\])?")
_BLANK = ("-", "–", "—")


class Line(Struct, frozen=True):
    name: str
    glasses: list[int] | None
    marks: list[Marks]


def tidy_name(text: str) -> str:
    name = limits.one_line(text)
    if not name or len(name) > limits.DETAIL or re.search(r"[:\[\]]", name):
        raise Refusal(f"A name has 1 to {limits.DETAIL} characters, without a colon or square brackets.")
    return name


@dataclass
class Form(ABC):
    """What a kind of scoresheet must provide to be printed and keyed in."""

    sheet: Scoresheet

    skip = "-"  # what stands for a glass that was not tasted

    @abstractmethod
    def printed(self) -> BallotWords:
        """What its ballot says."""

    @abstractmethod
    def example(self, glasses: int) -> str:
        """What a gap means, and a line that shows the form."""

    @abstractmethod
    def read_marks(self, text: str) -> list[Marks]:
        """What follows a line's colon."""

    @abstractmethod
    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        """A whole ballot's marks, or a refusal if they do not go together."""

    @abstractmethod
    def read_back(self, marks: Marks) -> str:
        """One glass in a receipt, to hold against the paper."""

    def read(self, text: str) -> Line:
        head, _, marks = text.rpartition(":")
        if not (match := _HEAD.fullmatch(head.strip())):
            raise Refusal("Start the line with a name and a colon.")
        glasses = [int(number) for number in re.findall(r"[0-9]{1,9}", match[2])] if match[2] else None
        return Line(tidy_name(match[1]), glasses, self.read_marks(marks))

    def write(self, name: str, glasses: Sequence[int] | None, marks: Sequence[Marks]) -> str:
        listed = f" [{' '.join(map(str, glasses))}]" if glasses else ""
        return f"{name}{listed}: " + (" / " if self.sheet.parts else " ").join(map(self._written, marks))

    def _written(self, marks: Marks) -> str:
        return " ".join("-" if value is None else format_number(value) for value in marks) or self.skip


class ScoreForm(Form):
    @property
    def _boxes(self) -> tuple[Part, ...]:
        return self.sheet.parts or (Part("Score", self.sheet.scale),)

    def printed(self) -> BallotWords:
        boxes = []
        for box in self._boxes:
            low, high, step = map(format_number, (box.scale.low, box.scale.high, box.scale.step))
            boxes.append((box.name, f"{low}–{high}" if step == "1" else f"{low}–{high} by {step}"))
        return BallotWords("Higher is better. Put a dash where you skip a glass.", boxes, "voided: –")

    def example(self, glasses: int) -> str:
        scales = [box.scale.points for box in self._boxes]
        marks = [tuple(one[-2] for one in scales), (), tuple(one[len(one) // 2] for one in scales)]
        return f"- is a gap. {self.write('Sam', None, marks[:glasses])}{' …' if glasses > len(marks) else ''}"

    def read_marks(self, text: str) -> list[Marks]:
        groups = [[score] for score in split_scores(text)]
        if self.sheet.parts and groups:
            groups = [split_scores(group) for group in text.strip(" /").split("/")]
        return list(map(self._glass, groups))

    def _glass(self, typed: list[str]) -> Marks:
        if typed and all(text in _BLANK for text in typed):
            return ()
        if len(typed) != len(self._boxes):
            raise Refusal(f"Each glass takes {len(self._boxes)} scores, with a / before the next glass.")
        return tuple(map(self._score, typed, self._boxes))

    def _score(self, text: str, box: Part) -> float | None:
        try:
            return None if text in _BLANK else box.scale.parse_score(text)
        except Refusal:
            takes = f"`{box}`" if self.sheet.parts else f"the scale {box.scale}"
            raise Refusal(f"One of its scores does not fit {takes}.") from None

    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        return [Mark(_total(marks), marks if self.sheet.parts else ()) for marks in ballot]

    def read_back(self, marks: Marks) -> str:
        if None in marks:
            return f"{self._written(marks)} (unfinished)"
        total = f" = {format_number(_total(marks) or 0)}" if len(marks) > 1 else ""
        return self._written(marks) + total


def _total(marks: Marks) -> float | None:
    return None if not marks or None in marks else round(sum(filter(None, marks)), 6)


class PlaceForm(Form):
    skip = "x"

    def printed(self) -> BallotWords:
        instruction = "Ties are fine, and blanks share last place. Put an x where you skip."
        return BallotWords(instruction, [("Place", "1 is the best")], "voided: x")

    def example(self, glasses: int) -> str:
        return "Each glass's place: - shares last place, x was not tasted. Second glass best: Sam: 2 1 …"

    def read_marks(self, text: str) -> list[Marks]:
        typed = split_scores(text)
        given = {cell: float(cell) for cell in typed if re.fullmatch(r"[1-9][0-9]?", cell)}
        marks: list[Marks] = []
        for cell in typed:
            if cell in given:
                marks.append((given[cell],))
            elif cell in _BLANK and given:
                marks.append((max(given.values()) + 1,))
            elif cell.lower() in (self.skip, *_BLANK):
                marks.append(())
            else:
                raise Refusal("A place is a whole number, with 1 for the favourite.")
        return marks

    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        places = [marks[0] or 0 for marks in ballot if marks]
        if len(places) < 2 or max(places) > len(ballot):
            raise Refusal(f"Give two or more glasses a place from 1 to {len(ballot)}.")
        return [Mark(place=marks[0] if marks else None) for marks in ballot]

    def read_back(self, marks: Marks) -> str:
        return f"place {self._written(marks)}" if marks else "not tasted"


def form_for(sheet: Scoresheet) -> Form:
    match sheet.kind:
        case "score" | "parts":
            return ScoreForm(sheet)
        case "ranking":
            return PlaceForm(sheet)
        case "triangle":
            raise Refusal("This tasting takes no paper ballots. Nothing was changed.")
    assert_never(sheet.kind)
