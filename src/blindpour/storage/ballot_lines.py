"""A paper ballot as one typed line: `Sam: 4 3 - 2`, in parts `Sam: 4 8 3 / - / 5 9 4`.

Brackets say which glasses the scores are for: `Sam [7 2 5]: 4 3 5`. In a ranking each glass gets its place:
there a gap comes last, as on a phone, and an x was not tasted.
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
NOT_TASTED = "x"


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


def _places(typed: list[str]) -> list[Marks]:
    given = {text: float(text) for text in typed if re.fullmatch(r"[1-9][0-9]?", text)}
    marks: list[Marks] = []
    for text in typed:
        if text in given:
            marks.append((given[text],))
        elif text in _BLANK and given:
            marks.append((max(given.values()) + 1,))
        elif text.lower() in (NOT_TASTED, *_BLANK):
            marks.append(())
        else:
            raise Refusal("A place is a whole number, with 1 for the favourite.")
    return marks


def read(text: str, sheet: Scoresheet) -> Line:
    head, _, scores = text.rpartition(":")
    if not (match := _HEAD.fullmatch(head.strip())):
        raise Refusal("Start the line with a name and a colon.")
    glasses = [int(number) for number in re.findall(r"[0-9]{1,9}", match[2])] if match[2] else None
    if sheet.kind == "ranking":
        return Line(tidy_name(match[1]), glasses, _places(split_scores(scores)))
    groups = [[score] for score in split_scores(scores)]
    if sheet.parts and groups:
        groups = [split_scores(group) for group in scores.strip(" /").split("/")]
    return Line(tidy_name(match[1]), glasses, [_marks(group, sheet) for group in groups])


def skipped(sheet: Scoresheet) -> str:
    """What stands for a glass that was not tasted."""
    return NOT_TASTED if sheet.kind == "ranking" else "-"


def write_marks(marks: Marks, sheet: Scoresheet) -> str:
    return " ".join("-" if value is None else format_number(value) for value in marks) or skipped(sheet)


def write(name: str, glasses: Sequence[int] | None, marks: Sequence[Marks], sheet: Scoresheet) -> str:
    listed = f" [{' '.join(map(str, glasses))}]" if glasses else ""
    return f"{name}{listed}: " + (" / " if sheet.parts else " ").join(
        write_marks(one, sheet) for one in marks
    )


def example(sheet: Scoresheet, glasses: int) -> str:
    """What a gap means, and a line that shows the form for up to three glasses."""
    if sheet.kind == "ranking":
        return "Each glass's place: - shares last place, x was not tasted. Second glass best: Sam: 2 1 …"
    scales = [part.scale for part in sheet.parts] or [sheet.scale]
    marks: list[Marks] = [tuple(scale.points[-2] for scale in scales), ()]
    marks.append(tuple(scale.points[len(scale.points) // 2] for scale in scales))
    return f"- is a gap. {write('Sam', None, marks[:glasses], sheet)}{' …' if glasses > len(marks) else ''}"
