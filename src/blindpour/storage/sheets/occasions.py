"""Sorting a file's scores into tastings, each with its name and date."""

import datetime
import re
from collections import Counter

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets import forms
from blindpour.storage.sheets.cells import is_blank, listing, quote, tidy
from blindpour.storage.sheets.dates import read_dates, readings
from blindpour.storage.sheets.entries import Entry, Found, Occasion
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.table import Table

_DEFAULT_TAB = re.compile(
    r"(sheet|tabelle|feuil|feuille|hoja|foglio|blad|ark|planilha|лист|data|scores|form responses)? ?\d?",
    re.IGNORECASE,
)
_ABOUT_THE_FILE = re.compile("export|generated|created|printed|updated|download|saved", re.IGNORECASE)

_Dates = dict[str, datetime.date]


class Sitting(Struct):
    """The scores of one tasting."""

    table: Table
    name: str
    date: datetime.date | None
    entries: list[Entry]
    remarks: list[str] = []


def find_sittings(found: Found, filename: str, order: str | None) -> list[Sitting]:
    """The tastings that have scores, in file order. `order` is that of day and month, if it was chosen."""
    cells = [_date_cells(table, entries, filename) for table, entries in found]
    timestamps = {e.occasion.timestamp for _, entries in found for e in entries if not e.occasion.date}
    if order == "skip" and not forms.may_be_one_night(timestamps):
        order = None  # these dates decide which answers belong together
    dates = read_dates((cell for own, around in cells for cell in (*own, around)), order)
    tabs = Counter(table.tab for table, _ in found)
    sittings: list[Sitting] = []
    names: Counter[str] = Counter()
    for (table, entries), (_, around) in zip(found, cells, strict=True):
        tab = "" if _DEFAULT_TAB.fullmatch(table.tab) else table.tab
        by_tab = len(tabs) > 1 and tabs[table.tab] == 1
        name = (by_tab and tab) or _title(table) or tab or (len(tabs) > 1 and table.tab) or filename
        names[name] += 1
        name = name if names[name] == 1 else f"{name} ({names[name]})"
        sittings += _split(table, entries, name, dates, dates.get(around))
    for sitting in sittings:
        if sitting.entries[0].occasion.timestamp:
            sitting.entries, tasters = forms.last_answers(sitting.entries)
            if tasters:
                who = listing([quote(taster) for taster in tasters])
                sitting.remarks.append(f"{who} answered more than once, and the last score counts.")
    return [sitting for sitting in sittings if any(entry.score is not None for entry in sitting.entries)]


def _captions(table: Table) -> list[str]:
    lines = (" ".join(dict.fromkeys(filter(None, map(tidy, row)))) for row in table.above)
    return [line.lstrip("# ") for line in lines if not line.startswith("sep=")]


def _title(table: Table) -> str:
    lines = [line.partition(": ") for line in _captions(table)]
    stated = [value for label, _, value in lines if role(label) in ("tasting", "name") and value]
    return next(iter(stated or ["".join(line) for line in lines if not role(line[0])]), "")[:100]


def _date_cells(table: Table, entries: list[Entry], filename: str) -> tuple[list[str], str]:
    """The table's cells with dates in them or, failing those, the title, tab or file name with one."""
    occasions = dict.fromkeys(entry.occasion for entry in entries)
    cells = dict.fromkeys(o.date or o.timestamp or o.tasting for o in occasions)
    if table.is_export:
        return [occasion.date for occasion in occasions], ""
    captions = [line for line in _captions(table) if not _ABOUT_THE_FILE.search(line)]
    own = list(filter(readings, cells))
    return own, "" if own else next(filter(readings, (*captions, table.tab, filename)), "")


def _split(
    table: Table, entries: list[Entry], name: str, dates: _Dates, table_date: datetime.date | None
) -> list[Sitting]:
    """One tasting for each name and day in the tasting and date columns."""
    occasions = dict.fromkeys(entry.occasion for entry in entries)
    rounds = forms.rounds({dates[o.timestamp] for o in occasions if o.timestamp in dates})

    def key(occasion: Occasion) -> tuple[str, str, object]:
        day = dates.get(occasion.date) or name_key(re.sub(r"\d+:\d\d.*", "", occasion.date))
        if not occasion.date and occasion.timestamp in dates:
            day = rounds[dates[occasion.timestamp]]
        return occasion.tasting_number, name_key(tidy(occasion.tasting)), day

    keys = {occasion: key(occasion) for occasion in occasions}
    groups: dict[tuple[str, str, object], list[Entry]] = {}
    for entry in entries:
        groups.setdefault(keys[entry.occasion], []).append(entry)

    sittings: list[Sitting] = []
    latest: dict[tuple[str, str], Sitting] = {}
    for (tasting_number, tasting, day), group in groups.items():
        first, earlier = group[0].occasion, latest.get((tasting_number, tasting))
        if earlier and (tasting or not first.date) and ((tasting and not day) or _are_late(group, earlier)):
            earlier.entries += group
            continue
        date = dates.get(
            first.date or first.timestamp or ("" if table.is_export else first.tasting), table_date
        )
        title = first.tasting if table.is_export else tidy(first.tasting or first.date)
        if date and not tasting and (first.date or (first.timestamp and earlier)):
            title = date.isoformat()
        sitting = latest[tasting_number, tasting] = Sitting(table, title or name, date, group)
        if not date and not is_blank(first.date):
            sitting.remarks.append(f"It has no date, because {quote(first.date)} is not clearly one day.")
        sittings.append(sitting)
    return sittings


def _are_late(group: list[Entry], earlier: Sitting) -> bool:
    """Other people scoring the same samples on another day belong to the same tasting."""
    samples = {name_key(name) for name in {entry.pour.sample for entry in earlier.entries}}
    tasters = {name_key(name) for name in {entry.taster for entry in earlier.entries}}
    return all(name_key(e.pour.sample) in samples and name_key(e.taster) not in tasters for e in group)
