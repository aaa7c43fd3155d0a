"""Sorting a table's scores into tastings, each with its name and date."""

import datetime
import itertools
import re

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, quote, tidy
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.entries import Entry, Occasion
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.tables import Table

_DEFAULT_TAB = re.compile(
    r"(sheet|tabelle|feuille?|hoja|foglio|blad|ark|planilha|лист|table|data|scores|form responses) ?\d*",
    re.IGNORECASE,
)
_A_WEEK = datetime.timedelta(7)

Dates = dict[str, datetime.date]


class Sitting(Struct):
    """The scores of one tasting."""

    table: Table
    name: str
    date: datetime.date | None
    entries: list[Entry]
    remarks: list[str] = []


def captions(table: Table) -> list[str]:
    """The lines over a table."""
    lines = (" ".join(dict.fromkeys(filter(None, map(tidy, row)))) for row in table.above)
    return [line.lstrip("# ") for line in lines if not line.startswith("sep=")]


def table_name(table: Table, filename: str, *, by_tab: bool) -> str:
    """Its tab's name where tabs tell tastings apart, else its title, else the file's name."""
    tab = "" if _DEFAULT_TAB.fullmatch(table.tab.name) else table.tab.name
    titles = [line for line in captions(table) if not role(line) and not role(line.partition(":")[0])]
    title = titles[0] if titles else ""
    return (tab or title or table.tab.name or filename) if by_tab else (title or tab or filename)


def date_cells(table: Table, entries: list[Entry], filename: str) -> list[str]:
    """Every cell that one of this table's tastings may take its date from."""
    occasions = dict.fromkeys(entry.occasion for entry in entries)
    cells = (cell for o in occasions for cell in (o.date or o.timestamp or o.tasting,))
    dated = [cell for cell in dict.fromkeys(cells) if readings(cell)]
    around = (cell for cell in (table.tab.name, *captions(table), filename) if readings(cell))
    return dated or list(itertools.islice(around, 1))


def split(table: Table, entries: list[Entry], name: str, dates: Dates, around: list[str]) -> list[Sitting]:
    """One tasting for each name and day in the tasting and date columns, in file order."""
    occasions = dict.fromkeys(entry.occasion for entry in entries)
    rounds = _rounds({dates[o.timestamp] for o in occasions if o.timestamp in dates})
    undated = not any(cell in dates for o in occasions for cell in (o.date, o.timestamp, o.tasting))
    table_date = dates.get(around[0]) if around and undated else None

    def key(occasion: Occasion) -> tuple[str, str, object]:
        day = dates.get(occasion.date) or name_key(re.sub(r"\d+:\d\d.*", "", occasion.date))
        if not (occasion.date or occasion.tasting) and occasion.timestamp in dates:
            day = rounds[dates[occasion.timestamp]]
        return occasion.tasting_number, name_key(tidy(occasion.tasting)), day

    keys = {occasion: key(occasion) for occasion in occasions}
    groups: dict[tuple[str, str, object], list[Entry]] = {}
    for entry in entries:
        groups.setdefault(keys[entry.occasion], []).append(entry)

    sittings: list[Sitting] = []
    latest: dict[tuple[str, str], Sitting] = {}
    for (tasting_number, tasting, _), group in groups.items():
        first = group[0].occasion
        earlier = latest.get((tasting_number, tasting))
        if earlier and (tasting or not first.date) and _are_latecomers(group, earlier.entries):
            earlier.entries += group
            continue
        date = dates.get(first.date or first.timestamp) or dates.get(first.tasting) or table_date
        title = first.tasting if table.is_export else tidy(first.tasting) or tidy(first.date)
        if not tasting and date and (first.date or (first.timestamp and len(groups) > 1)):
            title = date.isoformat()
        sitting = Sitting(table, title or name, None if table.is_export and not first.date else date, group)
        if not date and not is_blank(first.date):
            sitting.remarks.append(f"It has no date, because {quote(first.date)} is not clearly one day.")
        latest[tasting_number, tasting] = sitting
        sittings.append(sitting)
    return sittings


def _rounds(days: set[datetime.date]) -> dict[datetime.date, datetime.date]:
    """A form collects one tasting over several days. After a silent week it is being used again."""
    first_days: dict[datetime.date, datetime.date] = {}
    previous = None
    for day in sorted(days):
        first_days[day] = first_days[previous] if previous and day - previous < _A_WEEK else day
        previous = day
    return first_days


def _are_latecomers(group: list[Entry], earlier: list[Entry]) -> bool:
    """Other people scoring the same samples on another day belong to the same tasting."""
    samples = {name_key(entry.pour.sample) for entry in earlier}
    tasters = {name_key(entry.taster) for entry in earlier}
    return all(name_key(e.pour.sample) in samples and name_key(e.taster) not in tasters for e in group)
