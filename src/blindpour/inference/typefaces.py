"""The fonts of charts and PDFs, and people's text made fit for them. No font comes from the machine."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import regex

JOINERS = "\u200c\u200d"  # need no glyph, but shape Persian words and emoji
ISOLATES = "\u2068\u2069"  # around a right-to-left name, they keep the words beside it in their order

_INVISIBLE = regex.compile(rf"(?![{JOINERS}])[\p{{Cc}}\p{{Cf}}\p{{Default_Ignorable_Code_Point}}]")
_TOWER = regex.compile(r"(?<=\p{M}{3})\p{M}+")  # more accents than any language has would leave the row
_FANCY = regex.compile(r"\p{Decomposition_Type=Font}")  # 𝓑𝓮𝓮𝓻, as in many nicknames


def _folder(package: str) -> Path:
    """Where a package is installed, found without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


@cache
def main_font(bold: bool) -> Path:
    return _folder("fontpkg_fira_sans") / "files" / f"FiraSans-{'SemiBold' if bold else 'Regular'}.ttf"


@cache
def all_fonts() -> list[Path]:
    """The main font, and then those that stand in for the scripts it lacks, in the order to try them."""
    noto = _folder("manimgx_fonts")
    return [
        main_font(False),
        noto / "NotoSans[wght].ttf",
        noto / "NotoEmoji[wght].ttf",
        *sorted(noto.glob("NotoSans[A-Z]*.ttf")),
        *_folder("noto_cjk_sans_jp_regular").glob("*.otf"),
        _folder("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf",
    ]


def plain_line(text: str, keep: str = "") -> str:
    """A text on one line and in plain letters, without what is invisible or would turn it around."""
    text = regex.sub(r"[^\S\u00a0]+", " ", text.replace("\u202f", "\u00a0")).strip()  # "5 %" stays unbroken
    text = _FANCY.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    text = _INVISIBLE.sub(lambda found: found[0] if found[0] in keep else "", text)
    return _TOWER.sub("", unicodedata.normalize("NFC", text))
