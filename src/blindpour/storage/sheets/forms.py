"""What the timestamps of a form's answers mean."""

import datetime
from collections.abc import Iterable

from blindpour.storage.names import name_key
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.entries import Entry

_A_NIGHT, _A_WEEK = datetime.timedelta(1), datetime.timedelta(7)


def may_be_one_night(timestamps: Iterable[str]) -> bool:
    """Whether they are, for some order of day and month."""
    found = [dates for cell in timestamps if (dates := readings(cell))]
    by_order = ([dates[order] for dates in found if order in dates] for order in ("day-first", "month-first"))
    return not found or any(days and max(days) - min(days) <= _A_NIGHT for days in by_order)


def rounds(days: set[datetime.date]) -> dict[datetime.date, datetime.date]:
    """Each day, to the first of its tasting. After a silent week, the form is being used again."""
    first_days: dict[datetime.date, datetime.date] = {}
    previous = None
    for day in sorted(days):
        first_days[day] = first_days[previous] if previous and day - previous < _A_WEEK else day
        previous = day
    return first_days


def last_answers(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries without the scores that a later answer corrects, and the tasters who gave those."""

    def key(entry: Entry) -> tuple[object, ...]:
        return name_key(entry.taster), name_key(entry.pour.sample), entry.pour.glass, entry.pour.line

    latest = {key(entry): entry for entry in entries if entry.score is not None}
    kept, corrected = [], []
    for entry in entries:
        if latest.get(key(entry), entry) is entry:
            kept.append(entry)
        elif entry.score is not None:
            corrected.append(entry.taster)
    return kept, list(dict.fromkeys(corrected))
