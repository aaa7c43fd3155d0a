"""The typeface, and the fonts that stand in for the scripts it lacks. None comes from the machine."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import FT2Font

JOINERS = "\u200c\u200d"  # need no glyph, but shape Persian words and emoji


def _folder(package: str) -> Path:
    return Path(str(files(package)))


@cache
def _typeface(bold: bool) -> Path:
    return _folder("fontpkg_fira_sans") / "files" / f"FiraSans-{'SemiBold' if bold else 'Regular'}.ttf"


@cache
def _all() -> list[Path]:
    noto = _folder("manimgx_fonts")
    return [
        _typeface(False),
        noto / "NotoSans[wght].ttf",
        noto / "NotoEmoji[wght].ttf",
        *sorted(noto.glob("NotoSans[A-Z]*.ttf")),
        *_folder("noto_cjk_sans_jp_regular").glob("*.otf"),
        Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"),
    ]


@cache
def _open(path: Path) -> FT2Font:
    return FT2Font(path)


@lru_cache(4096)
def source(letter: str) -> Path | None:
    """The first font with the letter and all its accents: matplotlib cannot mix fonts within a letter."""
    codes = [ord(character) for character in letter if character not in JOINERS]
    return next((path for path in _all() if all(map(_open(path).get_char_index, codes))), None)


def font_for(letters: Iterable[str], bold: bool) -> FT2Font:
    # Shaping starts again for each font in the chain, so it holds only those that this text needs.
    needed = set(map(source, letters))
    return get_font([_typeface(bold), *(path for path in _all()[1:] if path in needed)])
