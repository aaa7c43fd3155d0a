"""A paper ballot as one typed line: `Sam: 4 3 - 2`, in parts `Sam: 4 8 3 / - / 5 9 4`.

Brackets say which glasses the scores are for: `Sam [7 2 5]: 4 3 5`. In a ranking each glass gets its place.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from blindpour.inference.scale import format_number
from blindpour.inference.scoresheet import Scoresheet, split_scores
from blindpour.refusal import Refusal
from blindpour.storage import limits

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


def _score(text: str, sheet: Scoresheet, part: int) -> float | None:
    if text in _BLANK:
        return None
    if sheet.kind == "ranking":
        if not re.fullmatch(r"[1-9][0-9]?", text):
            raise Refusal("A place is a whole number, with 1 for the favourite.")
        return float(text)
    try:
        return (sheet.parts[part].scale if sheet.parts else sheet.scale).parse_score(text)
    except Refusal:
        takes = f"`{sheet.parts[part]}`" if sheet.parts else f"the scale {sheet.scale}"
        raise Refusal(f"One of its scores does not fit {takes}.") from None


def _marks(typed: list[str], sheet: Scoresheet) -> Marks:
    if typed and all(text in _BLANK for text in typed):
        return ()
    if sheet.parts and len(typed) != len(sheet.parts):
        raise Refusal(f"Each glass takes {len(sheet.parts)} scores, with a / before the next glass.")
    return tuple(_score(text, sheet, part) for part, text in enumerate(typed))


def read(text: str, sheet: Scoresheet) -> Line:
    head, _, scores = text.rpartition(":")
    if not (match := _HEAD.fullmatch(head.strip())):
        raise Refusal("Start the line with a name and a colon.")
    glasses = [int(number) for number in re.findall(r"[0-9]{1,9}", match[2])] if match[2] else None
    groups = [[score] for score in split_scores(scores)]
    if sheet.parts and groups:
        groups = [split_scores(group) for group in scores.strip(" /").split("/")]
    return Line(tidy_name(match[1]), glasses, [_marks(group, sheet) for group in groups])


def write_marks(marks: Marks) -> str:
    return " ".join("-" if value is None else format_number(value) for value in marks) or "-"


def write(name: str, glasses: Sequence[int] | None, marks: Sequence[Marks], sheet: Scoresheet) -> str:
    listed = f" [{' '.join(map(str, glasses))}]" if glasses else ""
    return f"{name}{listed}: " + (" / " if sheet.parts else " ").join(map(write_marks, marks))


def example(sheet: Scoresheet, glasses: int) -> str:
    """A line that shows the form, for up to three glasses."""
    if sheet.kind == "ranking":
        return "Type each glass's place, not the glasses' order. Glass 2 first: Sam: 2 1 …"
    scales = [part.scale for part in sheet.parts] or [sheet.scale]
    marks: list[Marks] = [tuple(scale.points[-2] for scale in scales), ()]
    marks.append(tuple(scale.points[len(scale.points) // 2] for scale in scales))
    return write("Sam", None, marks[:glasses], sheet) + (" …" if glasses > len(marks) else "")
