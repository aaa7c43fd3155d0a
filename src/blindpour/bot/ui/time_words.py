"""The words in which the current language gives times. `times.py` has the grammar, for any order of words.

Each text lists the phrases of one meaning, with commas between. Case and accents do not count.
"""

from blindpour.languages import conventions, current_language, pgettext


def by_symbol() -> dict[str, str]:
    locale = conventions(current_language.get())
    days, months = locale.days["format"], locale.months["format"]
    return {
        **{f"WEEKDAY{day}": f"{name}, {days['abbreviated'][day]}" for day, name in days["wide"].items()},
        **{f"MONTH{one}": f"{name}, {months['abbreviated'][one]}" for one, name in months["wide"].items()},
        "DAY0": pgettext("typed time", "today"),
        "DAY1": pgettext("typed time", "tomorrow"),
        "DAY2": pgettext("typed time", "day after tomorrow"),
        # TRANSLATORS: every way in which people type it, with commas between. English is understood too.
        "UNIT60": pgettext("typed time", "minutes, minute, mins, min, m"),
        "UNIT3600": pgettext("typed time", "hours, hour, hrs, hr, h"),
        "UNIT86400": pgettext("typed time", "days, day, d"),
        "UNIT604800": pgettext("typed time", "weeks, week, wks, wk, w"),
        "AM": pgettext("typed time", "am, a.m., morning"),
        "PM": pgettext("typed time", "pm, p.m., afternoon, evening"),
        # TRANSLATORS: from the evening into the next day's small hours
        "NIGHT": pgettext("typed time", "night"),
        # TRANSLATORS: marks a clock time, so that "at 2h" is not two hours from now
        "AT": pgettext("typed time", "at, @"),
        # TRANSLATORS: marks an hour as it is spoken, which may be in the morning or the evening
        "DIAL": pgettext("typed time", "o'clock, oclock"),
        "NEVER": pgettext("typed time", "never, none, off"),
        # TRANSLATORS: small words that are passed over
        "": pgettext("typed time", "in, on, by, until, the, this, of, and, st, nd, rd, th"),
    }


def idioms() -> dict[str, str]:
    """Phrases, and what they say in figures and the words above."""
    # TRANSLATORS: list your own. Right of each = stand figures and plain English words, as here.
    listed = pgettext(
        "typed time",
        "tonight = today night; midnight, 12 midnight = 12 night; noon, midday, 12 noon = 12 pm; "
        "a, an, one = 1; half an hour = 30 min; hour and a half = hour 30 min; "
        "sep = september; tues = tuesday; weds = wednesday; thur, thurs = thursday",
    )
    return {phrases: plainly for phrases, _, plainly in (one.partition("=") for one in listed.split(";"))}


def clock_marks() -> str:
    # TRANSLATORS: what follows an hour to make it a time of day. In French that is "h", as in 21h or 20h30.
    return pgettext("typed time", "o'clock")
