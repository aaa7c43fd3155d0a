"""Forms that take a whole flight at once, a line a glass.

A line that starts with a label, as in "3: Pils", is for that number. Any other line is for the number
after the line above, and is taken whole: "1. FC Kölsch", "12 - Year Malt", "#9" and "3.30" are values.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from blindpour.bot.ui.screen import TEXT_LIMIT
from blindpour.bot.ui.text import plain
from blindpour.languages import _, formats, local_number, pgettext
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.limits import one_line

_LIKE_A_RATIO = re.compile(r"[0-9]+:[0-9]")
_BULLET = re.compile(r"^[-–•*] ")
_NOTHING = re.compile(r"[-–?]*")
_PRICE = re.compile(
    r"[^\d\s.,+-]{0,3} ?(\d{1,7}|\d{0,7}[.,]\d{1,2})(?:[.,]-)? ?(?:[^\da-z\s.,]|[^\W\d]{2,5}\.?)?",
    re.IGNORECASE,
)


def _voided() -> str:
    # TRANSLATORS: marks a glass's line in a form, as in "3 (voided): Stout"
    return pgettext("a glass", "voided")


def _glass_word() -> str:
    """A pattern for what may stand before a line's number."""
    word = pgettext("typed before its number", "glass")
    return f"(?:glass|{re.escape(word)}) ?"


def _labelled(line: str) -> re.Match[str] | None:
    voided = rf" \((?:voided|{re.escape(_voided())})\)"
    return re.fullmatch(rf"(?:{_glass_word()})?([0-9]{{1,4}})(?:{voided})? ?: ?(.*)", line, re.IGNORECASE)


def _counted(line: str) -> re.Match[str] | None:
    """Match how a list from elsewhere counts: "2. Pils", "2) Pils", "2 - Pils" or "Glass 2 Pils"."""
    pattern = rf"({_glass_word()}|#)?([0-9]{{1,2}})(?:\)|\.(?![\d-])| [-–] |(?(1) |(?!))) ?(.*)"
    return re.fullmatch(pattern, line, re.IGNORECASE)


def as_typed(value: str | float | None) -> str:
    return formats.number(value) if isinstance(value, float) else value or ""


def numbered(values: Mapping[int, str | float | None], voided: Collection[int] = ()) -> str:
    """A labelled line for each value. Voided glasses are marked, unless that would overfill the box."""
    mark = f" ({_voided()})"
    text = "\n".join(
        f"{number}{mark if number in voided else ''}: {as_typed(value)}" for number, value in values.items()
    )
    return numbered(values) if voided and len(text) > TEXT_LIMIT else text


def read_lines(
    text: str, numbers: Sequence[int], voided: Collection[int] = (), own: Collection[int] = ()
) -> dict[int, str]:
    """What the text holds for each of the numbers. One that has no line is empty.

    `own` are the glasses of the flight that the form was opened from. If the form begins before them, a short
    list without labels is for those, and the other numbers are left out.
    """
    typed = [one_line(line) for line in text.rstrip().splitlines()]
    if any(map(_labelled, typed)):
        found = _read_labelled(list(filter(None, typed)), numbers)
    else:
        numbers = _meant(typed, numbers, [number for number in numbers if number in own])
        found = _read_in_order(typed, numbers, voided)
    return dict.fromkeys(numbers, "") | found


def _meant(typed: list[str], numbers: Sequence[int], own: list[int]) -> Sequence[int]:
    """The numbers that a list without labels is for."""
    if not typed or not own or own[0] == numbers[0] or sum(map(bool, typed)) >= len(numbers):
        return numbers
    counts = {int(count[2]) for line in typed if (count := _counted(line))}
    if len(typed) > len(own) or counts.intersection(numbers).difference(own):
        raise Unchanged(
            _(
                "This form begins with an earlier flight, so it is not clear which line is for which glass. "
                "Start each with its number and a colon, as in `{number}:`.",
                number=own[0],
            )
        )
    return own


def _value(line: str) -> str:
    return "" if _NOTHING.fullmatch(line) else line


def _read_labelled(typed: list[str], numbers: Sequence[int]) -> dict[int, str]:
    if not all(map(_labelled, typed)):
        for line in filter(_LIKE_A_RATIO.match, typed):
            raise _unclear(line, numbers)
    following = dict(zip([0, *numbers], numbers, strict=False))
    values: dict[int, str] = {}
    number = 0
    for line in typed:
        if label := _labelled(line):
            number, value = int(label[1]), _value(label[2])
        else:
            number, value = following.get(number, number + 1), _value(line)
        if not value:
            continue
        if number not in numbers:
            raise Unchanged(
                _("There is no number {number} for “{text}”.", number=number, text=plain(value, 60))
            )
        if number in values:
            raise Unchanged(_("Number {number} has two lines.", number=number))
        values[number] = value
    return values


def _read_in_order(typed: list[str], numbers: Sequence[int], voided: Collection[int]) -> dict[int, str]:
    filled = list(filter(None, typed))
    if len(filled) >= len(numbers):  # blank lines were only spacing
        typed = filled
    if len(typed) > len(numbers):
        raise Unchanged(
            _("That is {lines} lines, but there is room for {room}.", lines=len(typed), room=len(numbers))
        )
    lines = dict(zip(numbers, typed, strict=False))
    counts = [count for line in filled if (count := _counted(line)) and int(count[2]) in numbers]
    if counts and len(counts) == len(filled):
        # Only where the count and the order agree is a line's place the same on either reading.
        if len(counts) == 1 or [int(count[2]) for count in counts] != list(numbers[: len(counts)]):
            raise _unclear(filled[0], numbers)
        return {int(count[2]): _value(count[3]) for count in counts}
    if len(typed) < len(numbers) and (skipped := [number for number in lines if number in voided]):
        raise Unchanged(
            _(
                "Glass {glass} is voided, so it is not clear which line is for which glass. "
                "Start each with its number and a colon, as in `{number}:`.",
                glass=skipped[0],
                number=numbers[0],
            )
        )
    if len(filled) > 1 and all(map(_BULLET.match, filled)):
        lines = {number: _BULLET.sub("", line) for number, line in lines.items()}
    return {number: _value(line) for number, line in lines.items()}


def _unclear(line: str, numbers: Sequence[int]) -> Refusal:
    return Unchanged(
        _(
            "In “{text}”, the number may be the line's or part of what you typed. Start each line "
            "with its number and a colon, as in `{number}:`, and the rest is kept.",
            text=plain(line, 60),
            number=numbers[0],
        )
    )


def read_price(text: str) -> float | None:
    if not text:
        return None
    # Only the language's own mark for thousands will do, as the other could be its decimal mark.
    mark = local_number(",")
    thousands = rf"(?<![\d.,])[1-9]\d{{0,2}}([{mark}\s]\d{{3}})+(?!\d)"
    if match := _PRICE.fullmatch(re.sub(thousands, lambda whole: re.sub(r"\D", "", whole[0]), text)):
        return float(match[1].replace(",", "."))
    raise Unchanged(_("“{text}” is not a price. Write it like 4.50 or 1200.", text=plain(text, 40)))
