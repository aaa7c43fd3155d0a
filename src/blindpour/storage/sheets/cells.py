"""What one cell says. Every cell is text here, whatever file it came from."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from blindpour.languages import _
from blindpour.languages.formats import listed

_NOTHING = re.compile(
    r"[\s\-–—−‒_./?:*]*|x+|#?n[./]? ?[ad]\.?|#(nv|div/0!)|k\. ?a\.?|n\.v\.t\.?|none|null|nil|dn[fst]|tb[ad]|"
    r"abs(ente?)?\.?|away|skip(ped)?|pass(ed)?|miss(ed|ing)|no score|not (tasted|scored|rated|tried)|"
    r"ausente|fehlt|nan|<na>|did(n['’]t| not) (taste|try)|\(blank\)",
    re.IGNORECASE,
)
_SCORE = re.compile(
    r"'?(?P<whole>[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)?\s*(?P<part>[½¼¾]|(?<=\s)1/2)?"
    r"(?:\s*(?:/|out of)\s*(?P<top>5|10|20|100)|\s*(?:stars?|points?|pts?\.?|[★⭐*%])"
    r"|\s+[-–=]\s+[^\W\d]\D*|\s*\([^\W\d]\D*\))?",  # a form's "4 - Good" or "4 (good)"
    re.IGNORECASE,
)
# Text that a spreadsheet would run or trim. Apostrophes before it count, so that adding one can be undone.
FORMULA = re.compile(r"'*[=+\-@\s]")
_STARS = re.compile(r"([★⭐]+)(½?)☆*")
_FRACTIONS = {None: 0, "½": 0.5, "1/2": 0.5, "¼": 0.25, "¾": 0.75}
_PRICE = re.compile(r"[^\d-]{0,4}?\s*(\d[\d.,'’\s]*|[.,]\d+)(?:[-–]|\s*[^\d\s]{1,6})?\s*[^\d\s]?")
_SIGNS = str.maketrans("−–．，", "--.,", "\ufe0f")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))


@lru_cache(maxsize=2**16)
def tidy(cell: str) -> str:
    """A name without stray spaces, line breaks and invisible characters."""
    return unicodedata.normalize("NFC", " ".join(cell.translate(_INVISIBLE).split()))


@lru_cache(maxsize=2**16)
def is_blank(cell: str) -> bool:
    """Empty, or one of the ways to write "no score"."""
    return bool(_NOTHING.fullmatch(tidy(cell)))


@lru_cache(maxsize=2**16)
def number(cell: str) -> float | None:
    """A score, as in 3.5, 3,5, 3½, 7/10, 85% or ★★★. No score is in the thousands, so 1,250 is 1.25."""
    if len(cell) > 60:
        return None
    text = tidy(cell).translate(_SIGNS)
    if stars := _STARS.fullmatch(text):
        return len(stars[1]) + 0.5 * len(stars[2])
    match = _SCORE.fullmatch(text)
    if not match or not (match["whole"] or match["part"]):
        return None
    whole = float((match["whole"] or "0").replace(",", "."))
    value = whole + math.copysign(_FRACTIONS[match["part"]], whole)
    return value if math.isfinite(value) else None


def out_of(cell: str) -> int | None:
    """The 10 of 7/10, and the 100 of 85%."""
    if cell.endswith("%"):
        return 100
    match = _SCORE.fullmatch(tidy(cell))
    return int(match["top"]) if match and match["top"] else None


def filled(row: list[str]) -> list[str]:
    return [cell for cell in map(tidy, row) if cell]


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_text(cell: str) -> bool:
    return number(cell) is None and not is_blank(cell)


def price(cell: str, decimal_mark: str) -> float | None:
    """An amount in any currency. Only the sheet's own decimal mark can tell 1,200 from 1.200."""
    if len(cell) > 40 or not (match := _PRICE.fullmatch(tidy(cell))):
        return None
    digits = re.sub(r"['’\s]", "", match[1]).rstrip(".,")
    *groups, last = re.split(r"[.,]", digits)
    marks = re.findall(r"[.,]", digits)
    if not marks or (len(last) == 3 and decimal_mark not in marks and groups[0].strip("0")):
        return float("".join([*groups, last]))
    return float(f"{''.join(groups)}.{last}")


def _short(cell: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in tidy(cell[:200]))
    return text if len(text) <= 40 else text[:39] + "…"


def quote(cell: str) -> str:
    """A cell, short and harmless enough to stand in a sentence."""
    return _("“{text}”", text=_short(cell))


def listing(things: Iterable[str]) -> str:
    return listed(list(things), most=6)


def examples(cells: Iterable[str]) -> str:
    """The first few different values."""
    values = list(dict.fromkeys(itertools.islice(filter(tidy, cells), 200)))
    return ", ".join(map(_short, values[:3])) + (", …" if len(values) > 3 else "")
