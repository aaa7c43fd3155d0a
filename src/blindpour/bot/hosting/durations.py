"""Lengths of time, clock times and dates, as people type them."""

import datetime
import re
from contextlib import suppress
from zoneinfo import ZoneInfo

from blindpour.refusal import Refusal

_NO_SUCH_TIME = "No clock shows that time. Write it like `21:00` or `9pm`."
_SECONDS = {"w": 7 * 86400, "d": 86400, "h": 3600, "m": 60}
_PART = re.compile(
    r"(\d{1,5}(?:[.,]\d{1,2})?) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)"
)
_IN_WORDS = {
    r"\b(an|one|1) hour and a half\b": "90m",
    r"^in |\band\b|,(?!\d)": " ",
    r"\bhalf an hour\b": "30m",
    r"\btomorrow\b": "1d",
    r"\b(an?|one) ": "1",
    r"(?<=\dh) ?(\d\d)$": r"\1m",  # 1h30
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# A bare 9 is no clock time: it has minutes, or am or pm.
_CLOCK_TIME = re.compile(
    r"(?:(?P<day>(?!at )[a-z]{3,9}),? +)?(?:at +)?"
    r"(?P<hour>\d\d?)(?=[:.]| ?[ap]m)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap]m)?"
)


def parse_duration(text: str) -> int:
    """Read a length of time, such as "45 min" or "1h30", as seconds."""
    text = " ".join(text.lower().split())
    for words, figure in _IN_WORDS.items():
        text = re.sub(words, figure, text)
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text).strip():
        raise Refusal(
            "Say how long from now, like `45 min`, `2h` or `3 days`, give a clock time, like `21:00` or "
            "`Friday 9pm`, or add time with `+1h`."
        )
    return round(sum(float(amount.replace(",", ".")) * _SECONDS[unit[0]] for amount, unit in parts))


def is_clock_time(text: str) -> bool:
    return _CLOCK_TIME.fullmatch(text.lower()) is not None


def _time_of_day(match: re.Match[str]) -> datetime.time:
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if hour > (12 if match["half"] else 23) or minute > 59:
        raise Refusal(_NO_SUCH_TIME)
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    return datetime.time(hour, minute)


def parse_time_of_day(text: str) -> datetime.time:
    match = _CLOCK_TIME.fullmatch(text.strip().lower())
    if not match or match["day"]:
        raise Refusal(_NO_SUCH_TIME)
    return _time_of_day(match)


def parse_date(text: str, today: datetime.date) -> datetime.date:
    """Read a date from a month back to a year ahead. 1/12 is refused, as it means two different days."""
    text = " ".join(re.sub(r"(?<=\d)(st|nd|rd|th)\b|[.,]", " ", text.lower()).split())
    if text in ("today", "tomorrow", *_WEEKDAYS):
        return today + datetime.timedelta(_days_ahead(text, today)[0])
    for year in ("", today.year - 1, today.year, today.year + 1):
        for form in ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"):
            with suppress(ValueError):
                date = datetime.datetime.strptime(f"{text} {year}".strip(), form).date()
                if -31 <= (date - today).days <= 366:
                    return date
    raise Refusal("Give a day within the coming year, like `1 Dec` or `tomorrow`. Nothing was changed.")


def parse_clock_time(text: str, now: int, zone: ZoneInfo) -> int:
    """The next moment at which clocks in the zone show this time, on the day named if there is one."""
    match = _CLOCK_TIME.fullmatch(text.lower())
    assert match
    time = _time_of_day(match)
    today = datetime.datetime.fromtimestamp(now, zone).date()
    for days in _days_ahead(match["day"], today):
        day = today + datetime.timedelta(days)
        moment = int(datetime.datetime.combine(day, time, zone).timestamp())
        if moment > now:
            return moment
    raise Refusal("That time has passed today. Nothing was changed.")


def _days_ahead(word: str | None, today: datetime.date) -> list[int]:
    """The days that a word can mean, nearest first."""
    if word is None:
        return [0, 1]
    if word in ("today", "tomorrow"):
        return [0 if word == "today" else 1]
    for weekday, name in enumerate(_WEEKDAYS):
        if name.startswith(word):
            days = (weekday - today.weekday()) % 7
            return [days, days + 7]
    raise Refusal("Before a clock time can stand `today`, `tomorrow` or a weekday, as in `Friday 21:00`.")
