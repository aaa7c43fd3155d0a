"""When a past tasting was held, in words."""

import datetime


def day(date: datetime.date | None) -> str:
    """Spell a date out. Discord's own timestamps would show each reader another day than the export has."""
    return f"{date.day} {date:%b %Y}" if date else "no date"
