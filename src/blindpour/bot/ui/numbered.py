"""Forms that take a whole flight at once, a line a glass."""

import re
from collections.abc import Mapping, Sequence

from blindpour.bot.ui.text import plain
from blindpour.inference.scale import format_number
from blindpour.refusal import Refusal
from blindpour.storage.limits import one_line

# "2. Pils", "Glass 2 Pils" and "2) 4.50" are numbered lines; "4.50", "12.-" and "1664" are not.
_NUMBERED = re.compile(
    r"(?:(?:glass ?|#)(?=\d\d?\b)|(?=\d\d?(?:[):]|\.(?![\d-])| [-–] )))(\d+)(?:[).:]| [-–] )? ?(.*)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[-–•*] ")
_NOTHING = re.compile(r"[-–?]*")
_PRICE = re.compile(
    r"[^\d\s.,+-]{0,3} ?(\d{1,7}|\d{0,7}[.,]\d{1,2})(?:[.,]-)? ?(?:[^\da-z\s.,]|[^\W\d]{2,5}\.?)?",
    re.IGNORECASE,
)


def as_typed(value: str | float | None) -> str:
    return format_number(value) if isinstance(value, float) else value or ""


def numbered(values: Mapping[int, str | float | None]) -> str:
    return "\n".join(f"{glass}. {as_typed(value)}" for glass, value in values.items())


def _without_bullets(lines: list[str]) -> list[str]:
    """Bullets, or a bare count from 1, are decoration only if every line has them."""
    if len(lines) > 1 and all(line.startswith(f"{number} ") for number, line in enumerate(lines, start=1)):
        return [line.partition(" ")[2] for line in lines]
    return [_BULLET.sub("", line) for line in lines] if all(map(_BULLET.match, lines)) else lines


def _value(line: str) -> str:
    return "" if _NOTHING.fullmatch(line) else line


def read_lines(text: str, glasses: Sequence[int]) -> dict[int, str]:
    """Numbered lines go to their glasses, and plain lines to the glasses in order."""
    typed = _without_bullets([one_line(line) for line in text.rstrip().splitlines()])
    matches = {index: _NUMBERED.fullmatch(line) for index, line in enumerate(typed) if line}
    # Most lines decide, and the first line breaks a tie.
    numbered_lines = [bool(match) for match in matches.values()]
    if 2 * sum(numbered_lines) + any(numbered_lines[:1]) <= len(numbered_lines):
        if len(typed) > len(glasses):  # blank lines were only spacing
            typed = list(filter(None, typed))
        if len(typed) > len(glasses):
            raise Refusal(
                f"That is {len(typed)} lines, but there is room for {len(glasses)}. Nothing was changed."
            )
        return dict(zip(glasses, map(_value, typed), strict=False))
    values: dict[int, str] = {}
    glass = 0
    for index, match in matches.items():
        # Someone who presses Enter in a numbered list means the next glass.
        glass, value = (int(match[1]), match[2]) if match else (glass + 1, typed[index])
        if glass not in glasses:
            raise Refusal(f"There is no number {glass} for “{plain(value, 60)}”. Nothing was changed.")
        if value and values.get(glass):
            raise Refusal(f"Number {glass} has two lines. Nothing was changed.")
        values[glass] = _value(value) or values.get(glass, "")
    return values


def read_price(text: str) -> float | None:
    if not text:
        return None
    if match := _PRICE.fullmatch(text):
        return float(match[1].replace(",", "."))
    raise Refusal(f"“{plain(text, 40)}” is not a price. Write it like 4.50 or 1200. Nothing was changed.")
