"""People's text as pixels: any script, never markup, and never wider than its place."""

import unicodedata
from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex
from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image

from blindpour.inference.charts import fonts
from blindpour.inference.charts.style import PIXELS_PER_UNIT, Type
from blindpour.inference.typefaces import JOINERS, plain_line

# What the shaper keeps in one piece: a letter with all its marks, or emoji and whatever they are joined to.
_LETTER = regex.compile(r"\X(?:(?=\p{M})\X|(?<=\u200d)(?=\p{Extended_Pictographic})\X)*")
_ENDING = regex.compile(r" \S+$|\d+$")
_NAMESAKE = regex.compile(r" \(\d{1,4}\)$")  # the number of a second Alex


def _can_draw(text: str) -> bool:
    # An accent with no letter of its own would cling to a neighbour, whose font may lack it.
    letters = _LETTER.findall(f"|{text}|")
    return letters[0] == letters[-1] == "|" and all(map(fonts.source, letters))


@lru_cache(1024)
def _drawable(letter: str) -> str:
    plain = unicodedata.normalize("NFKC", letter)
    return next(filter(_can_draw, (letter, plain, letter[0])), "?")


def clean(text: str) -> str:
    """Make a text one line that the fonts can draw. A letter that they lack becomes a question mark."""
    return "".join(map(_drawable, _LETTER.findall(plain_line(text))))


def _shaped(text: str, type_: Type, angle: float = 0) -> FT2Font:
    font = fonts.font_for(_LETTER.findall(text), type_.bold)
    font.set_size(type_.size * PIXELS_PER_UNIT, 72)
    font.set_text(text, angle, flags=LoadFlags.NO_HINTING)
    return font


class Stencil(NamedTuple):
    """A line's ink, and the pixels from the start of its baseline to its top left corner."""

    mask: Image.Image
    left: int
    top: int


@lru_cache(256)
def stencil(text: str, type_: Type, angle: float) -> Stencil:
    font = _shaped(text, type_, angle)
    font.draw_glyphs_to_bitmap()
    top = (font.get_descent() - font.get_width_height()[1]) // 64
    return Stencil(Image.fromarray(font.get_image().copy()), font.get_bitmap_offset()[0] // 64, top)


@lru_cache(4096)
def _advance(letter: str, type_: Type) -> float:
    # Between two bars, so that the blank space beside a letter counts too.
    spaced, bars = (_shaped(text, type_).get_width_height()[0] for text in (f"|{letter}|", "||"))
    return (spaced - bars) / 64 / PIXELS_PER_UNIT


def width(text: str, type_: Type) -> float:
    """The width of a line, in the page's units."""
    # Letter by letter: far quicker than shaping each candidate line, and nearly the same.
    return sum(_advance(letter, type_) for letter in _LETTER.findall(text))


def _start_that_fits(text: str, type_: Type, room: float) -> str:
    letters = _LETTER.findall(text)
    return "".join(letters[: bisect_right(list(accumulate(_advance(one, type_) for one in letters)), room)])


def _end_that_fits(text: str, type_: Type, room: float) -> str:
    ending = ""
    for letter in reversed(_LETTER.findall(text)):
        if (room := room - _advance(letter, type_)) < 0:
            break
        ending = letter + ending
    return ending


def shorten(text: str, type_: Type, room: float) -> str:
    """Cut a text to fit, but keep a short last word: it is often the vintage that tells names apart."""
    text = clean(text)
    if width(text, type_) <= room:
        return text
    ending = _ENDING.search(text)
    share = 1 / 2 if _NAMESAKE.search(text) else 1 / 3
    return _abridge(
        text, ending[0] if ending and width(ending[0], type_) <= room * share else "", type_, room
    )


def _abridge(text: str, ending: str, type_: Type, room: float) -> str:
    tail = f"…{ending}"
    return clean(_start_that_fits(text, type_, room - width(tail, type_)).rstrip(f" {JOINERS}") + tail)


def shorten_apart(names: list[str], type_: Type, room: float) -> list[str]:
    """Shorten each name. Those that would then read the same keep their end as well as their start."""
    shortened = [shorten(name, type_, room) for name in names]
    times = Counter(shortened)
    for index, name in enumerate(map(clean, names)):
        if times[shortened[index]] > 1 and shortened[index] != name:
            shortened[index] = _abridge(name, _end_that_fits(name, type_, room / 2), type_, room)
    return shortened


def wrap(text: str, type_: Type, room: float, lines: int = 2) -> list[str]:
    """Break a text into at most that many lines, at spaces where there are any."""
    text = clean(text)
    first = _start_that_fits(text, type_, room)
    if lines == 1 or first == text:
        return [shorten(text, type_, room)]
    end = text.rfind(" ", 0, len(first) + 1)
    next_word = text[end + 1 :].partition(" ")[0]
    if end <= 0 or (end < len(first) // 2 and width(next_word, type_) > room):
        end = len(first)  # that word would have to be broken anyway
    return [text[:end], *wrap(text[end:], type_, room, lines - 1)]
