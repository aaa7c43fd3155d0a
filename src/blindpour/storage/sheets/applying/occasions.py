"""Sorting a file's scores into tastings, each with its name and date."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.storage.names import name_key
from blindpour.storage.sheets.applying.entries import Entry, Found, Occasion
from blindpour.storage.sheets.cells import is_blank, listing, quote, tidy
from blindpour.storage.sheets.checking import repeats
from blindpour.storage.sheets.choices import Answer, Choices
from blindpour.storage.sheets.dates import no_date, read_dates, readings
from blindpour.storage.sheets.headings import is_default_tab, role
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Table

_ABOUT_THE_FILE = re.compile(
    "export|generated|created|printed|updated|download|saved|erstellt|gedruckt|imprim|impres", re.IGNORECASE
)
_A_NIGHT, _A_WEEK = datetime.timedelta(1), datetime.timedelta(7)
_Dates = dict[str, datetime.date]


class Sitting(Struct, eq=False):
    """The scores of one tasting."""

    reading: Reading
    name: str
    date: datetime.date | None
    entries: list[Entry]
    remarks: list[str] = []
    scale: Scale = Scale(0, 1, 1)  # until its own is found
    ranks: Literal["points", "places", None] = None  # what its scores are, if the sheet has ranks


def find_sittings(found: Found, filename: str, choices: Choices) -> list[Sitting]:
    """The tastings that have scores, in file order."""
    occasions = [list(dict.fromkeys(entry.occasion for entry in entries)) for _reading, entries in found]
    cells = [_date_cells(pair[0].table, own, filename) for pair, own in zip(found, occasions, strict=True)]
    order = choices.dates
    timestamps = {one.timestamp for own in occasions for one in own if not one.date}
    if order == "skip" and not choices.tasting_column and not _may_be_one_night(timestamps):
        order = None  # these dates decide which answers belong together
    dates = read_dates((cell for own, around in cells for cell in (*own, around)), order)
    tabs = Counter(reading.table.tab for reading, _entries in found)
    sittings: list[Sitting] = []
    names: Counter[str] = Counter()
    for (reading, entries), own, (_cells, around) in zip(found, occasions, cells, strict=True):
        table = reading.table
        tab = "" if is_default_tab(table.tab) else table.tab
        by_tab = len(tabs) > 1 and tabs[table.tab] == 1
        name = (by_tab and tab) or _title(table) or tab or (len(tabs) > 1 and table.tab) or filename
        names[name] += 1
        name = name if names[name] == 1 else f"{name} ({names[name]})"
        groups = _group(entries, own, dates, by_week=not choices.tasting_column)
        sittings += _sittings(reading, groups, name, dates, dates.get(around))
    for sitting in sittings:
        if choices.repeats == "last" or (sitting.entries[0].occasion.timestamp and not choices.repeats):
            _keep_last_answers(sitting, choices)
    sittings = [one for one in sittings if any(entry.score is not None for entry in one.entries)]
    for reading, _entries in found if len(sittings) > 1 else ():
        reading.remarks.insert(0, _split_remark(reading, len(sittings), len(found)))
    return sittings


def _split_remark(reading: Reading, tastings: int, tables: int) -> str:
    number, columns = grouped(tastings), listing(one.title for one in reading.occasion)
    if columns:
        return _("The file was split into {number} tastings by {columns}.", number=number, columns=columns)
    if tables > 1:
        return _("The file was split into {number} tastings by its tables or tabs.", number=number)
    return _("The file was split into {number} tastings by the dates in it.", number=number)


def _title(table: Table) -> str:
    lines = [line.partition(": ") for line in table.titles]
    stated = [value for label, _colon, value in lines if role(label) in ("tasting", "name") and value]
    return next(iter(stated or ["".join(line) for line in lines if not role(line[0])]), "")[:100]


def _date_cells(table: Table, occasions: list[Occasion], filename: str) -> tuple[list[str], str]:
    """The table's cells with dates in them or, failing those, the title, tab or file name with one."""
    own = list(filter(readings, dict.fromkeys(o.date or o.timestamp or o.tasting for o in occasions)))
    titles = [line for line in table.titles if not _ABOUT_THE_FILE.search(line)]
    return own, "" if own else next(filter(readings, (*titles, table.tab, filename)), "")


def _may_be_one_night(timestamps: Iterable[str]) -> bool:
    """Whether they are, for some order of day and month."""
    found = [dates for cell in timestamps if (dates := readings(cell))]
    by_order = ([dates[order] for dates in found if order in dates] for order in ("day-first", "month-first"))
    return not found or any(days and max(days) - min(days) <= _A_NIGHT for days in by_order)


def _group(
    entries: list[Entry], occasions: list[Occasion], dates: _Dates, *, by_week: bool
) -> dict[tuple[str, str, object], list[Entry]]:
    """The entries by their tasting's number, name and day. After a silent week, a form is in use again."""
    first_days: dict[datetime.date, datetime.date] = {}
    previous = None
    for day in sorted({dates[one.timestamp] for one in occasions if one.timestamp in dates}):
        first_days[day] = (
            first_days[previous] if previous and (day - previous < _A_WEEK or not by_week) else day
        )
        previous = day
    groups: dict[tuple[str, str, object], list[Entry]] = {}
    group_of = {}
    for one in occasions:
        when = dates.get(one.date) or name_key(re.sub(r"\d+:\d\d.*", "", one.date))
        if not one.date and one.timestamp in dates:
            when = first_days[dates[one.timestamp]]
        group_of[one] = groups.setdefault((one.tasting_number, name_key(one.tasting), when), [])
    for entry in entries:
        group_of[entry.occasion].append(entry)
    return groups


def _sittings(
    reading: Reading,
    groups: dict[tuple[str, str, object], list[Entry]],
    name: str,
    dates: _Dates,
    table_date: datetime.date | None,
) -> list[Sitting]:
    sittings: list[Sitting] = []
    latest: dict[tuple[str, str], Sitting] = {}
    for (tasting_number, tasting, day), group in groups.items():
        first, earlier = group[0].occasion, latest.get((tasting_number, tasting))
        if earlier and (tasting or not first.date) and ((tasting and not day) or _are_late(group, earlier)):
            earlier.entries += group
            continue
        date = dates.get(first.date or first.timestamp or first.tasting, table_date)
        title = tidy(first.tasting or first.date)
        if date and not tasting and (first.date or (first.timestamp and earlier)):
            title = date.isoformat()
        sitting = latest[tasting_number, tasting] = Sitting(reading, title or name, date, group)
        latest["", tasting] = sitting  # for rows that were added to an export, without its number
        if not date and not is_blank(first.date):
            sitting.remarks.append(no_date(first.date))
        sittings.append(sitting)
    return sittings


def _are_late(group: list[Entry], earlier: Sitting) -> bool:
    """Other people scoring the same samples on another day belong to the same tasting."""
    if not (earlier.reading.taster or earlier.reading.across == "tasters"):  # nothing shows who is new
        return False
    samples = {name_key(name) for name in {entry.pour.sample for entry in earlier.entries}}
    tasters = {entry.taster for entry in earlier.entries}
    return all(entry.taster not in tasters and name_key(entry.pour.sample) in samples for entry in group)


def _keep_last_answers(sitting: Sitting, choices: Choices) -> None:
    """Drop the scores that a later row corrects. If they are many, the form may have been used again."""
    pours = {entry.pour for entry in sitting.entries}
    glass = {one: (name_key(one.sample), one.glass, one.maker, one.vintage) for one in pours}
    latest = {(one.taster, glass[one.pour]): one.row for one in sitting.entries if one.score is not None}
    kept, corrected = [], set()
    for entry in sitting.entries:
        if entry.score is None or latest[entry.taster, glass[entry.pour]] == entry.row:
            kept.append(entry)
        else:
            corrected.add(quote(entry.taster))
    rows, timestamp = len({entry.row for entry in sitting.entries}), sitting.reading.details.get("timestamp")
    again = rows - len({entry.row for entry in kept})
    if timestamp and not choices.repeats and len(corrected) > 1 and repeats.are_many(again, rows):
        by_day = Answer(
            "tasting_column", [sitting.reading.table.handle(timestamp)], _("Each day is a tasting")
        )
        raise repeats.ask_why(again, rows, [*sitting.reading.taster, *sitting.reading.sample], [by_day])
    sitting.entries = kept
    if corrected:
        remark = _(
            "Answered more than once, so the last score counts: {names}.", names=listing(sorted(corrected))
        )
        sitting.remarks.append(remark)
