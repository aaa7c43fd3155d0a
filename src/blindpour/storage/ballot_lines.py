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
from blindpour.inference.scoresheet import Part, Scoresheet, split_scores
from blindpour.languages import _
from blindpour.languages.formats import number
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.scoring.marks import Mark

Marks = tuple[float | None, ...]  # one glass's score, parts or place; empty if it was skipped
Cell = list[str]  # what was typed for one glass

_HEAD = re.compile(r"([^\[\]]+)(?:\[([0-9 ,]*)\])?")
_BLANK = ("-", "–", "—")


class Line(Struct, frozen=True):
    name: str
    glasses: list[int] | None
    cells: list[Cell]


def tidy_name(text: str) -> str:
    name = limits.one_line(text)
    if not name or len(name) > limits.DETAIL or re.search(r"[:\[\]]", name):
        raise Refusal(
            _("A name has 1 to {most} characters, without a colon or square brackets.", most=limits.DETAIL)
        )
    return name


def _refuse_commas(glass: int, cell: Cell, is_whole: bool) -> None:
    """Refuse commas that stand between marks. One in a number may be a decimal point, unless `is_whole`."""
    if any(text.count(",") > (not is_whole) for text in cell):
        raise Refusal(
            _(
                "Glass {glass}: put spaces between the marks, as a comma is read as a decimal point.",
                glass=glass,
            )
        )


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
    def _read_cell(self, glass: int, cell: Cell) -> Marks:
        """One glass's marks, or a refusal that names it."""

    @abstractmethod
    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        """A whole ballot's marks."""

    @abstractmethod
    def read_back(self, marks: Marks) -> str:
        """One glass in a receipt, to hold against the paper."""

    def read(self, text: str) -> Line:
        head, _colon, marks = text.rpartition(":")
        if not (match := _HEAD.fullmatch(head.strip())):
            raise Refusal(_("Start the line with a name and a colon."))
        glasses = [int(digits) for digits in re.findall(r"[0-9]{1,9}", match[2])] if match[2] else None
        cells = [[mark] for mark in split_scores(marks)]
        if self.sheet.parts and cells:
            cells = [split_scores(group) for group in marks.strip(" /").split("/")]
        return Line(tidy_name(match[1]), glasses, cells)

    def read_marks(self, glasses: list[int], cells: list[Cell]) -> dict[int, Marks]:
        """The marks by glass, or a refusal that says where the first fault is."""
        marks = {glass: self._read_cell(glass, cell) for glass, cell in zip(glasses, cells, strict=False)}
        if len(cells) < len(glasses):
            raise Refusal(
                _(
                    "It ends before glass {glass}, with {given} of {due} glasses. "
                    "Type {mark} for one that was not tasted.",
                    glass=glasses[len(cells)],
                    given=len(cells),
                    due=len(glasses),
                    mark=self.skip,
                )
            )
        if len(cells) > len(glasses):
            raise Refusal(
                _(
                    "It goes on after glass {glass}, with {given} glasses in place of {due}.",
                    glass=glasses[-1],
                    given=len(cells),
                    due=len(glasses),
                )
            )
        if not any(any(mark is not None for mark in given) for given in marks.values()):
            # TRANSLATORS: "It" is a typed line with one ballot's marks
            raise Refusal(_("It has only gaps."))
        return marks

    def write(self, name: str, glasses: Sequence[int] | None, marks: Sequence[Marks]) -> str:
        listed = f" [{' '.join(map(str, glasses))}]" if glasses else ""
        return f"{name}{listed}: {self._all_written(marks)}"

    def _all_written(self, marks: Sequence[Marks]) -> str:
        return (" / " if self.sheet.parts else " ").join(map(self._written, marks))

    def _written(self, marks: Marks) -> str:
        return " ".join("-" if value is None else number(value) for value in marks) or self.skip


class ScoreForm(Form):
    @property
    def _boxes(self) -> tuple[Part, ...]:
        return self.sheet.parts or (Part(_("Score"), self.sheet.scale),)

    def printed(self) -> BallotWords:
        boxes = []
        for box in self._boxes:
            low, high, step = map(number, (box.scale.low, box.scale.high, box.scale.step))
            span = f"{low}–{high}"
            # TRANSLATORS: a scale and its step, in a narrow column: "1–5 by 0.5"
            hint = span if box.scale.step == 1 else _("{span} by {step}", span=span, step=step)
            boxes.append((box.label, hint))
        instruction = _("Higher is better. Put a dash where you skip a glass.")
        # TRANSLATORS: in a small box on a ballot, with the mark to key in for a voided glass
        return BallotWords(instruction, boxes, _("voided: {mark}", mark="–"))

    def example(self, glasses: int) -> str:
        scales = [box.scale.points for box in self._boxes]
        marks = [tuple(one[-2] for one in scales), (), tuple(one[len(one) // 2] for one in scales)]
        shown = self._all_written(marks[:glasses]) + (" …" if glasses > len(marks) else "")
        # TRANSLATORS: "Sam: …" is an example of a line to type
        return _("- is a gap. Sam: {marks}", marks=shown)

    def _read_cell(self, glass: int, cell: Cell) -> Marks:
        if cell and all(text in _BLANK for text in cell):
            return ()
        try:
            if len(cell) != len(self._boxes):
                raise Refusal(
                    _(
                        "Glass {glass} takes {due} scores and has {given}. "
                        "Type - for a missing one, and / before the next glass.",
                        glass=glass,
                        due=len(self._boxes),
                        given=len(cell),
                    )
                )
            return tuple(self._score(glass, text, box) for text, box in zip(cell, self._boxes, strict=True))
        except Refusal:
            _refuse_commas(glass, cell, is_whole=self.sheet.scale.step >= 1)
            raise

    def _score(self, glass: int, text: str, box: Part) -> float | None:
        try:
            return None if text in _BLANK else box.scale.parse_score(text)
        except Refusal:
            # TRANSLATORS: {scale} is such as "1 (worst) to 5 (best), in whole numbers"
            fault = _(
                "Glass {glass}: `{part}` takes {scale}.",
                glass=glass,
                part=box.label,
                scale=box.scale.describe(),
            )
            raise Refusal(fault) from None

    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        return [Mark(_total(marks), marks if self.sheet.parts else ()) for marks in ballot]

    def read_back(self, marks: Marks) -> str:
        if None in marks:
            return _("{marks} (unfinished)", marks=self._written(marks))
        total = f" = {number(_total(marks) or 0)}" if len(marks) > 1 else ""
        return self._written(marks) + total


def _total(marks: Marks) -> float | None:
    return None if not marks or None in marks else round(sum(filter(None, marks)), 6)


class PlaceForm(Form):
    skip = "x"

    def printed(self) -> BallotWords:
        instruction = _("Ties are fine, and blanks share last place. Put an x where you skip.")
        return BallotWords(
            instruction, [(_("Place"), _("1 is the best"))], _("voided: {mark}", mark=self.skip)
        )

    def example(self, glasses: int) -> str:
        return _("Each glass's place: - shares last place, x was not tasted. Second glass best: Sam: 2 1 …")

    def _read_cell(self, glass: int, cell: Cell) -> Marks:
        """A gap has no place until the whole line is known."""
        (text,) = cell
        if text in _BLANK:
            return (None,)
        if text.lower() == self.skip:
            return ()
        _refuse_commas(glass, cell, is_whole=True)
        if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
            raise Refusal(
                _("Glass {glass}: a place is a whole number, with 1 for the favourite.", glass=glass)
            )
        return (float(text),)

    def read_marks(self, glasses: list[int], cells: list[Cell]) -> dict[int, Marks]:
        marks, last = super().read_marks(glasses, cells), len(glasses)
        places = {glass: given[0] for glass, given in marks.items() if given and given[0]}
        lowest = max(places, key=places.__getitem__)
        gaps = [glass for glass, given in marks.items() if None in given]
        if places[lowest] > last:
            raise Refusal(_("Glass {glass}: places go from 1 to {last}.", glass=lowest, last=last))
        if gaps and places[lowest] == last:
            raise Refusal(
                _(
                    "Glass {glass}: a gap comes last, but glass {other} has the last place, {last}. "
                    "Give it a place, or x if it was not tasted.",
                    glass=gaps[0],
                    other=lowest,
                    last=last,
                )
            )
        if len(places) + len(gaps) < 2:
            raise Refusal(_("Only glass {glass} has a place, and a ranking needs two.", glass=lowest))
        return marks | dict.fromkeys(gaps, (places[lowest] + 1,))

    def to_store(self, ballot: list[Marks]) -> list[Mark]:
        return [Mark(place=marks[0] if marks else None) for marks in ballot]

    def read_back(self, marks: Marks) -> str:
        return _("place {place}", place=self._written(marks)) if marks else _("not tasted")


def form_for(sheet: Scoresheet) -> Form:
    match sheet.kind:
        case "score" | "parts":
            return ScoreForm(sheet)
        case "ranking":
            return PlaceForm(sheet)
        case "triangle":
            raise Unchanged(_("This tasting takes no paper ballots."))
    assert_never(sheet.kind)
