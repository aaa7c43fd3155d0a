"""What several of the history's screens share."""

import datetime
from collections.abc import Callable

from blindpour.bot.ui.screen import Button, button
from blindpour.storage.club.archive import Past


def day(date: datetime.date | None) -> str:
    """Also for menus and suggestions, which cannot show a time in the reader's own zone."""
    return f"{date.day} {date:%b %Y}" if date else "no date"


def when(past: Past) -> str:
    """A sheet's date is the same everywhere, and an evening's is not."""
    return day(past.date) if past.import_id else f"<t:{past.held_at}:D>"


def clamp(start: int, size: int, total: int) -> int:
    """The first place of a page that exists, however the list has changed since its button was made."""
    return max(0, min(start, total - 1) // size * size)


def turn(
    route: Callable[[int], str], start: int, size: int, total: int, labels: tuple[str, str]
) -> list[Button | None]:
    """The buttons to the pages before and after."""
    return [
        button(labels[0], route(start - size)) if start else None,
        button(labels[1], route(start + size)) if start + size < total else None,
    ]


def span(start: int, size: int, total: int) -> str:
    return f"{start + 1:,}–{min(start + size, total):,} of {total:,}"
