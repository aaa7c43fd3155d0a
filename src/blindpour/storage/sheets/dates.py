"""Dates as people and spreadsheets write them. A date is only ever taken from a cell that spells one out."""

import datetime
import re
from collections.abc import Iterable
from functools import cache

from babel.dates import get_month_names

from blindpour.languages import _, current_language
from blindpour.languages.formats import day
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import quote, tidy
from blindpour.storage.sheets.choices import ask

_LOCALES = ("en", "de", "de_AT", "fr", "es", "es_PE", "pt", "it", "nl", "sv")  # whose months are always known
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)|^(\d{4})(\d\d)(\d\d)$")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_DAY, _WORD, _YEAR = (
    r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.?[º°])?",
    r"(?P<month>[^\W\d]{3,})",
    r"(?P<year>\d{4}|\d\d)",
)
_SPELLED = (
    re.compile(rf"\b{_DAY}[-/. ]*(?:of |de )?{_WORD}[-/., ]*(?:del? )?{_YEAR}\b"),
    re.compile(rf"\b{_WORD}[-. ]+{_DAY}[-, ]+{_YEAR}\b"),
    re.compile(rf"\b{_WORD}[-/., ]+(?:del? )?(?P<year>\d{{4}})\b(?P<day>)"),
)
_EXCEL_DAY = re.compile(r"([345]\d{4})(?:[.,]\d+)?")


def readings(cell: str) -> dict[str, datetime.date]:
    """The date in a cell, by each order of day and month in which it is one."""
    text = tidy(cell[:200])
    if match := _YEAR_FIRST.search(text):
        return _either_order(_date(*map(int, filter(None, match.groups()))))
    if match := _YEAR_LAST.search(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        day_first, month_first = _date(year, second, first), _date(year, first, second)
        if match[2] == ".":  # nobody who puts the month first writes full stops
            return _either_order(day_first or month_first)
        found = {"day-first": day_first, "month-first": month_first}
        return {order: date for order, date in found.items() if date}
    for pattern in _SPELLED:
        if (match := pattern.search(text)) and (month := _month(match["month"])):
            return _either_order(_date(int(match["year"]), month, int(match["day"] or 1)))
    if match := _EXCEL_DAY.fullmatch(text):
        return _either_order(datetime.date(1899, 12, 30) + datetime.timedelta(int(match[1])))
    return {}


def read_dates(cells: Iterable[str], order: str | None) -> dict[str, datetime.date]:
    """The dates among a file's cells. One that can only be read one way settles the order for the rest."""
    found = {cell: dates for cell in cells if (dates := readings(cell))}
    orders = {next(iter(dates)) for dates in found.values() if len(dates) == 1}
    if len(orders) == 1 and order in (None, "skip"):
        order = orders.pop()
    settled = {}
    for cell, dates in found.items():
        if len(set(dates.values())) == 1:
            settled[cell] = next(iter(dates.values()))
        elif order is None:
            answers = {order: day(date) for order, date in dates.items()}
            raise ask(_("Which day is {date}?", date=quote(cell)), "dates", answers)
        elif order in dates:
            settled[cell] = dates[order]
    return settled


def _month(name: str) -> int | None:
    return _months(current_language.get().code).get(name_key(name))


@cache
def _months(language: str) -> dict[str, int]:
    """Each month's number by its names, whole and cut short."""
    names = (pair for locale in (language, *_LOCALES) for pair in get_month_names(locale=locale).items())
    return {name_key(name)[:length]: month for month, name in names for length in (3, 4, None)} | {"mrz": 3}


def no_date(cell: str) -> str:
    # TRANSLATORS: "It" is a tasting
    return _("It has no date, because {cell} is not clearly one day.", cell=quote(cell))


def _date(year: int, month: int, day_of_month: int) -> datetime.date | None:
    try:
        return datetime.date(year if year > 99 else year + (2000 if year < 69 else 1900), month, day_of_month)
    except ValueError:
        return None


def _either_order(date: datetime.date | None) -> dict[str, datetime.date]:
    return {"day-first": date, "month-first": date} if date else {}
