"""The words in which a language gives times. `times.py` has the grammar, which suits any order of words."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class TimeWords:
    """Each text lists the phrases of one meaning, with commas between. Case and accents do not count."""

    months: tuple[str, ...]  # from January
    weekdays: tuple[str, ...]  # from Monday
    days_ahead: tuple[str, ...]  # from today
    units: dict[int, str]  # by their length in seconds
    before_noon: str
    after_noon: str
    night: str  # from the evening into the next day's small hours
    at: str  # marks a clock time, so "at 21h" is not 21 hours from now
    never: str
    ignored: str
    idioms: dict[str, str]  # phrases, and what they say in figures and the words above


ENGLISH = TimeWords(
    months=(
        *("january, jan", "february, feb", "march, mar", "april, apr", "may", "june, jun", "july, jul"),
        *("august, aug", "september, sept, sep", "october, oct", "november, nov", "december, dec"),
    ),
    weekdays=(
        *("monday, mon", "tuesday, tues, tue", "wednesday, weds, wed", "thursday, thurs, thur, thu"),
        *("friday, fri", "saturday, sat", "sunday, sun"),
    ),
    days_ahead=("today", "tomorrow", "day after tomorrow"),
    units={
        60: "minutes, minute, mins, min, m",
        3600: "hours, hour, hrs, hr, h",
        86400: "days, day, d",
        604800: "weeks, week, wks, wk, w",
    },
    before_noon="am, a.m., morning",
    after_noon="pm, p.m., afternoon, evening",
    night="night",
    at="at, @",
    never="never, none, off",
    ignored="in, on, by, until, the, this, of, and, o'clock, st, nd, rd, th",
    idioms={
        "tonight": "today night",
        "midnight, 12 midnight": "12 night",
        "noon, midday, 12 noon": "12 pm",
        "a, an, one": "1",
        "half an hour": "30 min",
        "hour and a half": "hour 30 min",
    },
)
