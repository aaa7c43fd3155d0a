"""Numbers, lists and dates as the current language writes them. For people to read, never to be stored."""

import datetime
from collections.abc import Sequence
from itertools import groupby

from babel import dates, lists

from blindpour.languages import _, conventions, current_language, local_number, pgettext


def number(value: float) -> str:
    """A score as people write it: 3 and 3.5, never 3.0."""
    return local_number(f"{value + 0:.10g}")


def grouped(whole: int) -> str:
    """A large number with its thousands marked."""
    return local_number(f"{whole:,}")


def percent(share: float) -> str:
    return _("{number}%", number=f"{100 * share:.0f}")


def ordinal(rank: int) -> str:
    match conventions(current_language.get()).ordinal_form(rank):
        case "one":
            return pgettext("ordinal of the plural class 'one'", "{rank}st", rank=rank)
        case "two":
            return pgettext("ordinal of the plural class 'two'", "{rank}nd", rank=rank)
        case "few":
            return pgettext("ordinal of the plural class 'few'", "{rank}rd", rank=rank)
        case _:
            return pgettext("any other ordinal", "{rank}th", rank=rank)


def labelled(label: str, text: str) -> str:
    # TRANSLATORS: any label or name before what it belongs to, as in "Aroma: honey"
    return _("{label}: {text}", label=label, text=text)


def and_list(parts: Sequence[str]) -> str:
    """Join as "A, B and C"."""
    return lists.format_list(list(parts), locale=conventions(current_language.get()))


def or_list(parts: Sequence[str]) -> str:
    """Join as "A, B or C"."""
    return lists.format_list(list(parts), "or", conventions(current_language.get()))


def listed(parts: Sequence[str], most: int = 5) -> str:
    """Join as "A, B and C", or past `most` as "A, B and 4 more"."""
    if len(parts) > most:
        # TRANSLATORS: ends a list that is cut short: "Ann, Ben and 4 more"
        parts = [*parts[: most - 1], _("{number} more", number=len(parts) - most + 1)]
    return and_list(parts)


def spans(numbers: Sequence[int]) -> str:
    """Join numbers as "1–4 and 6"."""
    parts: list[str] = []
    for _offset, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(pair[1]) for pair in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return listed(parts, most=50)


def date_parts(moment: datetime.date, skeleton: str) -> str:
    """The parts of a date that a CLDR skeleton such as "MMMd" names, in the language's own order."""
    locale = conventions(current_language.get())
    return dates.format_date(moment, locale.datetime_skeletons[skeleton], locale)


def day(date: datetime.date | None) -> str:
    """Spell a date out. Discord's own timestamps would show each reader another day than the export has."""
    return date_parts(date, "yMMMd") if date else _("no date")
