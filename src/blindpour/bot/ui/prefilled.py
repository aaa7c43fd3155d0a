"""Telling the boxes that someone edited from those that they left as the form showed them.

A form may lie open while what it shows is changed elsewhere. Saving an untouched box would undo that.
"""

import hashlib

from blindpour.bot.ui.context import Context
from blindpour.storage.limits import one_line
from blindpour.storage.tasting.forms import LinesChanged


def _digest(text: str | None) -> str:
    return hashlib.sha256(one_line(text or "").encode()).hexdigest()[:8]


def remember(*values: str | None) -> str:
    """A fingerprint, for a form's custom id, of what its text boxes hold from top to bottom."""
    return "-".join(map(_digest, values))


def edited(ctx: Context, remembered: str) -> dict[str, str]:
    """The text of each box that no longer holds what it did, by its key."""
    texts = {}
    for key, digest in zip(ctx.fields, remembered.split("-"), strict=False):
        if _digest(ctx.typed(key)) != digest:
            texts[key] = ctx.typed(key)
    return texts


def require_current(remembered: str, *values: str | None) -> None:
    """Refuse a form that is saved whole, unless it would still open with what it did."""
    if remember(*values) != remembered:
        raise LinesChanged
