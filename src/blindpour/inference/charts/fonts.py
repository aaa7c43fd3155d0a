"""Which of the fonts matplotlib draws each letter with."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from matplotlib.font_manager import get_font
from matplotlib.ft2font import FT2Font

from blindpour.inference.typefaces import JOINERS, all_fonts, main_font


@cache
def _open(path: Path) -> FT2Font:
    return FT2Font(path)


@lru_cache(4096)
def source(letter: str) -> Path | None:
    """The first font with the letter and all its accents: matplotlib cannot mix fonts within a letter."""
    codes = [ord(character) for character in letter if character not in JOINERS]
    return next((path for path in all_fonts() if all(map(_open(path).get_char_index, codes))), None)


def font_for(letters: Iterable[str], bold: bool) -> FT2Font:
    # Shaping starts again for each font in the chain, so it holds only those that this text needs.
    needed = set(map(source, letters))
    return get_font([main_font(bold), *(path for path in all_fonts()[1:] if path in needed)])
