"""Users' text as plain text, and lists that fit Discord's limits."""

import re
import unicodedata
from collections.abc import Iterable

from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.storage.limits import one_line

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
_OWN_MARKUP = re.compile(r"^(?:-#|#+|>|-) |\*|\u200b|\\(.)", re.MULTILINE)
_NO_BREAK = re.compile(r"(?<=\S)[\u00a0\u202f](?=\S)")  # as in « Orval » or 5 %, which stay on one line
# Escapes do not stop these from turning into links or mentions; a zero-width space does.
_LIVE = re.compile(r"(?<=:)(?=//)|(?<=@)(?=\S)|(?<=discord)(?=\.\w)|(?<=discordapp)(?=\.\w)", re.IGNORECASE)


def cut(text: str, limit: int) -> str:
    """Shorten text to `limit` characters, without escaping it: labels and options have no markdown."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def isolated(text: str) -> str:
    """Fence in text that runs from right to left, or the figures beside it would be reordered too."""
    if not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in set(text)):
        return f"\u2068{text}\u2069"
    return text


def _escaped(text: str) -> str:
    return isolated(_LIVE.sub("\u200b", _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))))


def plain(text: str, limit: int = 400) -> str:
    """Text that Discord shows as it was typed, in at most `limit` characters of a message."""
    text = cut("\u00a0".join(map(one_line, _NO_BREAK.split(text))), limit)
    while (excess := len(escaped := _escaped(text)) - limit) > 0 and len(text) > 1:
        text = cut(text, max(1, len(text) - (excess + 1) // 2))
    return escaped


def without_markup(text: str) -> str:
    """What Discord would show of the bot's own markdown, for a picture or a page."""
    return _OWN_MARKUP.sub(r"\1", text)


def file_stem(title: str) -> str:
    """A title in the few characters that Discord keeps of an attachment's name."""
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:40].rstrip("-") or "tasting"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def within(parts: Iterable[str], budget: int, separator: str = "\n") -> str:
    """Join as many parts as fit in `budget` characters, and say how many did not."""
    parts = list(parts)
    if len(whole := separator.join(parts)) <= budget:
        return whole
    kept: list[str] = []
    room = budget - len(_more(10_000))
    for part in parts:
        if (room := room - len(part) - len(separator)) < 0:
            break
        kept.append(part)
    return separator.join([*kept, _more(len(parts) - len(kept))])


def _more(left_out: int) -> str:
    return _("… and {number} more", number=grouped(left_out))
