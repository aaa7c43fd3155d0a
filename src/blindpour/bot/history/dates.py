"""When a past tasting was held, in words."""

import datetime

from blindpour.storage.club.archive import Past


def day(date: datetime.date | None) -> str:
    """Also for menus and suggestions, which cannot show a time in the reader's own zone."""
    return f"{date.day} {date:%b %Y}" if date else "no date"


def when(past: Past) -> str:
    """A sheet's date is the same everywhere, and an evening's is not."""
    return day(past.date) if past.import_id else f"<t:{past.held_at}:D>"
