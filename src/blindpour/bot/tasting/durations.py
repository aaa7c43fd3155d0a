"""Lengths of time as people type them."""

import re

from blindpour.refusal import Refusal

_SECONDS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60}
_PART = re.compile(
    r"(\d{1,5}(?:[.,]\d{1,2})?) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)"
)
_IN_WORDS = {
    r"\b(an|one|1) hour and a half\b": "90m",
    r"^in |\band\b|,(?!\d)": " ",
    r"\bhalf an hour\b": "30m",
    r"\btomorrow\b": "1d",
    r"\b(an?|one) ": "1",
    r"(?<=\dh) ?(\d\d)$": r"\1m",  # 1h30
}


def parse_duration(text: str) -> int:
    """In seconds."""
    text = " ".join(text.lower().split())
    for words, figure in _IN_WORDS.items():
        text = re.sub(words, figure, text)
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text).strip():
        raise Refusal("Say how long from now, like `45 min`, `2h` or `3 days`, or add time with `+1h`.")
    return round(sum(float(amount.replace(",", ".")) * _SECONDS[unit[0]] for amount, unit in parts))
