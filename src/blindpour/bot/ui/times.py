"""Lengths of time, clock times and dates, as people type them.

A text's words are first replaced by symbols, so that the rest knows no language: "Friday at 9pm" becomes
"WEEKDAY4 AT 9 PM". Symbols are in capitals and typed text is lowered, so nobody can type one.
"""

import datetime
import functools
import re
from contextlib import suppress
from zoneinfo import ZoneInfo

from blindpour.bot.ui import time_words
from blindpour.languages import ENGLISH, N_, Language, _, conventions, current_language, speaking
from blindpour.refusal import Unchanged
from blindpour.storage.names import name_key

_DAWN = 6  # the hour before which a time "at night" belongs to the next day

_TOKEN = re.compile(r"\d{4}-\d\d?-\d\d?|\d+(?:[:.,]\d+)?|[^\W\d]+|[^\s.,]")
_AMOUNT = re.compile(r"(\d{1,5}(?:[.,]\d\d?)?) UNIT(\d+)")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:(?:[:.]| UNIT3600 )(?P<minute>\d\d)(?: UNIT60)?)?(?P<unit> UNIT3600)?"
)
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?:UNIT86400 )?(?P<day>\d\d?) MONTH(?P<month>\d+)(?: (?P<year>\d{4}))?",  # also "dia 22 de maio"
    r"MONTH(?P<month>\d+) (?P<day>\d\d?)(?: (?P<year>\d{4}))?",
)
_DATE_IN_FIGURES = re.compile(r"(\d\d?)(?:/(\d\d?)/?|\.(\d\d?)\.)(\d{4})?")

_UNCLEAR = N_(
    "Say how long from now, like `45 min`, `2h` or `3 days`, or when, like `21:00`, `Friday 9pm` or "
    "`22 Jan 20:00`."
)
_NO_SUCH_TIME = N_("No clock shows that time. Write it like `21:00` or `9pm`.")
_NO_SUCH_DAY = N_("Give a day within the coming year, like `1 Dec` or `tomorrow`.")


def is_never(text: str) -> bool:
    return _symbols(text) == "NEVER"


def is_clock_time(text: str) -> bool:
    """Whether the text tries to name a moment by clock and calendar, rather than a length of time."""
    if _is_marked_hour(text):
        return True
    symbols = _symbols(text)
    return _seconds(symbols) is None and bool(
        re.search(r"DAY|MONTH|AM|PM|NIGHT|AT|DIAL|\d ?[-:./] ?\d", symbols)
    )


def parse_duration(text: str) -> int:
    """Read a length of time, such as "45 min" or "1h30", as seconds."""
    if (seconds := _seconds(_symbols(text))) is None:
        raise Unchanged(_(_UNCLEAR))
    return seconds


def parse_time_of_day(text: str) -> datetime.time:
    since_midnight = _Reading(text).clock(unclear=_NO_SUCH_TIME)
    return (datetime.datetime.min + since_midnight).time()


def parse_date(text: str, today: datetime.date) -> datetime.date:
    """Read a date from a month back to a year ahead."""
    reading = _Reading(text)
    days = reading.take_days(today)
    if not days or reading.rest:
        raise Unchanged(_(_NO_SUCH_DAY))
    return next((day for day in days if day >= today), days[0])


def parse_clock_time(text: str, now: int, zone: ZoneInfo) -> int:
    """The next moment at which clocks in the zone show this time, on the day named if there is one."""
    today = datetime.datetime.fromtimestamp(now, zone).date()
    reading = _Reading(text)
    days = reading.take_days(today) or _days_from(today, -1, 0, 1)
    since_midnight = reading.clock(unclear=_UNCLEAR)
    for day in days:
        shown = datetime.datetime.combine(day, datetime.time(), zone) + since_midnight
        for fold in (0, 1):  # when the clocks go back, they show an hour twice
            if (moment := int(shown.replace(fold=fold).timestamp())) > now:
                return moment
    raise Unchanged(_("That time has passed."))


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(" ".join(map(name_key, text.split()))))


def _is_marked_hour(text: str) -> bool:
    """Whether it is like "21h" or "20h30", where those are times of day. "2h" and "48h" stay lengths."""
    marks = "|".join(re.escape(" ".join(_tokens(mark))) for mark in time_words.clock_marks().split(","))
    return bool(re.fullmatch(rf"([01]\d|[7-9]|2[0-3]) ({marks})( \d\d( min)?)?", " ".join(_tokens(text))))


@functools.cache
def _phrases(language: Language) -> dict[tuple[str, ...], str]:
    """The symbols for each of a language's phrases, and for the English ones that it does not use."""

    def meaning(symbols: str, phrases: str) -> dict[tuple[str, ...], str]:
        return {_tokens(phrase): symbols for phrase in phrases.split(",")}

    known = {} if language == ENGLISH else dict(_phrases(ENGLISH))
    with speaking(language):
        for symbol, phrases in time_words.by_symbol().items():
            known |= meaning(symbol, phrases)
        english = known if language == ENGLISH else _phrases(ENGLISH)
        for phrases, plainly in time_words.idioms().items():
            known |= meaning(_replace(_tokens(plainly), english), phrases)
    return known


def _replace(tokens: tuple[str, ...], phrases: dict[tuple[str, ...], str]) -> str:
    """Put symbols in place of phrases, the longest first. Figures and unknown words stay."""
    symbols = []
    while tokens:
        length = next((count for count in range(len(tokens), 1, -1) if tokens[:count] in phrases), 1)
        symbols.append(phrases.get(tokens[:length], tokens[0]))
        tokens = tokens[length:]
    return " ".join(filter(None, symbols))


def _symbols(text: str) -> str:
    return _replace(_tokens(text), _phrases(current_language.get()))


def _spelled_date(figures: re.Match[str]) -> str:
    """Turn "22/1" or "22.1." into "22 January". English speakers disagree on which figure is the day."""
    language, month = current_language.get(), int(figures[2] or figures[3])
    is_day_first = language != ENGLISH and conventions(language).date_formats["short"].pattern[0] == "d"
    if not is_day_first or not 1 <= month <= 12:
        raise Unchanged(_("Write the month as a word, like `22 Jan`."))
    return f" {figures[1]} {conventions(language).months['format']['wide'][month]} {figures[4] or ''} "


def _seconds(symbols: str) -> int | None:
    """The length of time that the symbols give, if they are one."""
    symbols = re.sub(r"^DAY([1-9])$", r"\1 UNIT86400", symbols)  # tomorrow at this time
    symbols = re.sub(r"(?<=UNIT3600 )\d\d$", r"\g<0> UNIT60", symbols)  # 1h30
    if not symbols or _AMOUNT.sub("", symbols).strip():
        return None
    return round(
        sum(float(amount.replace(",", ".")) * int(unit) for amount, unit in _AMOUNT.findall(symbols))
    )


def _days_from(today: datetime.date, *offsets: int) -> list[datetime.date]:
    return [today + datetime.timedelta(offset) for offset in offsets]


class _Reading:
    """A text's symbols. Those that are understood are taken out, wherever they stand."""

    def __init__(self, text: str) -> None:
        self.rest = _symbols(_DATE_IN_FIGURES.sub(_spelled_date, text))

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(rf"(?<!\S)(?:{pattern})(?!\S)", self.rest):
            self.rest = f"{self.rest[: match.start()]}{self.rest[match.end() + 1 :]}".strip()
        return match

    def take_days(self, today: datetime.date) -> list[datetime.date]:
        """The days that can be meant, in order, or none if no day is named.

        "Today" and a weekday can mean yesterday, whose night may not be over.
        """
        weekday = self._take(r"WEEKDAY(\d)")
        if date := next(filter(None, map(self._take, _DATES)), None):
            days = [_nearby_date(date, today)]
        elif ahead := self._take(r"DAY(\d)"):
            days = _days_from(today, int(ahead[1])) if int(ahead[1]) else _days_from(today, -1, 0)
        else:
            days = _days_from(today, *range(-1, 8)) if weekday else []
        if weekday and not (days := [day for day in days if day.weekday() == int(weekday[1])]):
            raise Unchanged(_("That date does not fall on that weekday."))
        return days

    def clock(self, unclear: str) -> datetime.timedelta:
        """Read all that is left as a time since the day began. At night it can be over 24 hours."""
        self._take_all("AT")
        is_night, is_am, is_pm = self._take_all("NIGHT"), self._take_all("AM"), self._take_all("PM")
        is_on_dial = self._take_all("DIAL")
        if not self.rest:
            raise Unchanged(_("Add a time of day, like `20:00` or `8pm`."))
        if not (match := _CLOCK.fullmatch(self.rest)):
            raise Unchanged(_(unclear))
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        if minute > 59 or (hour, minute) > (24, 0) or (is_am and (is_pm or hour > 12)):
            raise Unchanged(_(_NO_SUCH_TIME))
        if 1 <= hour <= 12:
            if is_am or is_pm:
                hour = hour % 12 + (12 if is_pm else 0)
            elif is_night:
                hour = hour % 12 + (12 if _DAWN <= hour < 12 else 0)
            elif is_on_dial or not (match["minute"] or match["unit"]):
                raise Unchanged(_("That hour comes twice a day. Write it like `9pm` or `21:00`."))
        return datetime.timedelta(days=is_night and hour < _DAWN, hours=hour, minutes=minute)

    def _take_all(self, symbol: str) -> bool:
        symbols = self.rest.split()
        self.rest = " ".join(other for other in symbols if other != symbol)
        return symbol in symbols


def _nearby_date(typed: re.Match[str], today: datetime.date) -> datetime.date:
    """The typed day and month, in the year that puts them between a month back and a year ahead."""
    for year in [int(typed["year"])] if typed["year"] else range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            date = datetime.date(year, int(typed["month"]), int(typed["day"]))
            if -31 <= (date - today).days <= 366:
                return date
    raise Unchanged(_(_NO_SUCH_DAY))
