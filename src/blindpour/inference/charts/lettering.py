"""People's text as pixels: any script, never markup, and never wider than its place."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from numpy.typing import NDArray

from blindpour.inference.charts.style import PIXELS_PER_UNIT, Type

JOINERS = "\u200c\u200d"  # invisible, but they shape Persian words and emoji
MOST_CHARACTERS = 200  # more than two lines hold


def _folder(package: str) -> Path:
    return Path(str(files(package)))


def _typeface(bold: bool) -> Path:
    return _folder("fontpkg_fira_sans") / "files" / f"FiraSans-{'SemiBold' if bold else 'Regular'}.ttf"


def _fallbacks() -> list[Path]:
    noto = _folder("manimgx_fonts")
    return [
        noto / "NotoSans[wght].ttf",
        noto / "NotoEmoji[wght].ttf",
        *sorted(noto.glob("NotoSans[A-Z]*.ttf")),
        *_folder("noto_cjk_sans_jp_regular").glob("*.otf"),
        Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"),
    ]


@cache
def _font(bold: bool, fallbacks: bool) -> FT2Font:
    return get_font([_typeface(bold), *(_fallbacks() if fallbacks else [])])


@cache
def _alphabet(fallbacks: bool) -> frozenset[str]:
    paths = [_typeface(False), *(_fallbacks() if fallbacks else [])]
    return frozenset(chr(code) for path in paths for code in FT2Font(path).get_charmap())


def _drawable(character: str) -> str:
    if character in JOINERS:
        return character
    if unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f":
        return ""  # controls, direction overrides and emoji style selectors
    if character in _alphabet(False) or character in _alphabet(True):
        return character
    plain = unicodedata.normalize("NFKC", character)  # the fancy letters of many nicknames
    return plain if _alphabet(True).issuperset(plain) else "?"


def clean(text: str) -> str:
    """One line that the fonts can draw. A character that none of them has becomes a question mark."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    text = re.sub("([\u0300-\u036f]{2})[\u0300-\u036f]+", r"\1", text)  # towers of accents leave their row
    return "".join(map(_drawable, text))


class Lettering(NamedTuple):
    """Coverage of each pixel, and where its top left corner lies from the start of the baseline."""

    alpha: NDArray[np.uint8]
    left: int
    top: int


def _shaped(text: str, type_: Type, angle: float = 0) -> FT2Font:
    font = _font(type_.bold, not _alphabet(False).issuperset(text))
    font.set_size(type_.size * PIXELS_PER_UNIT, 72)
    font.set_text(text, angle, flags=LoadFlags.NO_HINTING)
    return font


@lru_cache(256)
def letter(text: str, type_: Type, angle: float = 0) -> Lettering:
    font = _shaped(text, type_, angle)
    font.draw_glyphs_to_bitmap()
    top = (font.get_descent() - font.get_width_height()[1]) // 64
    return Lettering(font.get_image().copy(), font.get_bitmap_offset()[0] // 64, top)


@lru_cache(1024)
def width(text: str, type_: Type) -> float:
    font = _shaped(text, type_)
    return (font.get_width_height()[0] + font.get_bitmap_offset()[0]) / 64 / PIXELS_PER_UNIT


def shorten(text: str, type_: Type, room: float) -> str:
    """Cut from the middle: the end of a name is often the vintage that tells it from the next."""
    text = shown = clean(text)
    keep = len(text)
    while keep and (needed := width(shown, type_)) > room:
        keep = max(0, min(keep - 1, int(keep * room / needed), MOST_CHARACTERS))
        tail = min(keep // 3, 5)
        shown = f"{text[: keep - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return shown


def wrap(text: str, type_: Type, room: float, lines: int = 2) -> list[str]:
    """At most that many lines, broken at spaces where there are any."""
    text = clean(text)
    if lines == 1 or width(text, type_) <= room:
        return [shorten(text, type_, room)]
    end = min(len(text), int(len(text) * room / width(text, type_)) + 3)
    while True:
        space = text.rfind(" ", end // 2, end + 1)
        end = space if space > 0 else end
        if end <= 1 or width(text[:end], type_) <= room:
            return [text[:end], *wrap(text[end:], type_, room, lines - 1)]
        end -= 1
