"""A club's workbook also has standings, copies and a list of members, whose numbers would pass for scores."""

from collections import Counter
from itertools import chain
from statistics import fmean

from blindpour.storage.names import name_key
from blindpour.storage.sheets.applying.entries import Entry, Found, Occasion
from blindpour.storage.sheets.cells import listing
from blindpour.storage.sheets.choices import Ambiguous, Answer
from blindpour.storage.sheets.headings import is_first_name, mentioned, names_a_tasting, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import is_code
from blindpour.storage.sheets.vocabulary import COUNTS, FILLER, OVERVIEWS

_TOP_OF_USUAL_SCALES = 100
_MOST_COMPARED = 1000  # pairs grow with the square of this


def is_overview(tab: str) -> bool:
    """As "Summary" and "All-time stats 2024" are, and "Members' choice" is not."""
    telling = {word for word in words(tab) if word not in FILLER | {"time"} and not word.isdigit()}
    return bool(telling) and telling <= OVERVIEWS


def settle_strays(found: Found, answer: str | None) -> Found:
    """Asks about tables whose name says nothing, but whose content is no tasting of its own."""
    if len(found) < 2 or answer == "keep":
        return found
    strays = _unlike_tastings(found) | _copies(found)
    if len(strays) in (0, len(found)):
        return found
    tables = [found[at][0].table for at in sorted(strays)]
    places = [table.place for table in tables]
    if answer != "skip":
        answers = [Answer("doubtful", ["skip"], "Leave it out"), Answer("doubtful", ["keep"], "Count it")]
        if len(tables) > 1:
            answers += [Answer("ignore", [one.corner], f"Leave out only {one.place}") for one in tables[:10]]
        raise Ambiguous(
            f"There may be only a summary, guesses or a copy in {listing(places)}. Count it?", answers
        )
    kept = [pair for at, pair in enumerate(found) if at not in strays]
    kept[0][0].leave_out("as a summary, guesses or a copy", places)
    return kept


def _unlike_tastings(found: Found) -> set[int]:
    tasters = [set(map(name_key, {entry.taster for entry in entries})) for _, entries in found]
    samples = [set(map(name_key, {entry.pour.sample for entry in entries})) for _, entries in found]
    tables_of_taster, tables_of_sample = (Counter(chain(*side)) for side in (tasters, samples))
    most_tasters = max(map(len, tasters))
    beyond = [
        fmean(entry.score > _TOP_OF_USUAL_SCALES for entry in entries if entry.score is not None)
        for _, entries in found
    ]

    def is_about_the_drinks(at: int) -> bool:
        """Drinks that were all scored elsewhere, under a few headings that are nobody's name."""
        return (
            len(tasters[at]) < most_tasters
            and all(tables_of_sample[name] > 1 for name in samples[at])
            and not is_code(samples[at])
            and all(tables_of_taster[name] == 1 for name in tasters[at])
            and not any(is_first_name(name) or "taster" in mentioned(name) for name in tasters[at])
        )

    def is_about_the_tasters(at: int) -> bool:
        names = {entry.pour.sample for entry in found[at][1]}
        return (
            fmean("summary" in mentioned(name) or not COUNTS.isdisjoint(words(name)) for name in names) >= 0.5
        )

    def is_second_thoughts(at: int) -> bool:
        """The same people and drinks again further down a tab, as their guesses are."""
        table = found[at][0].table
        first = first_in_tab[table.tab]
        is_same = (tasters[at], samples[at]) == (tasters[first], samples[first])
        is_same = is_same and table.top > found[first][0].table.top
        return is_same and not is_code(samples[at]) and not _names_an_occasion(*found[at])

    first_in_tab = {reading.table.tab: at for at, (reading, _) in reversed(list(enumerate(found)))}
    least_beyond = min(beyond)
    return {
        at
        for at in range(len(found))
        if is_about_the_drinks(at)
        or is_about_the_tasters(at)
        or is_second_thoughts(at)
        or least_beyond < 0.2 < beyond[at]
    }


def _copies(found: Found) -> set[int]:
    """Tables that name no occasion, and only repeat another table or gather several. The largest go first."""
    scores = {
        at: {(name_key(e.taster), name_key(e.pour.sample), e.score) for e in entries if e.score is not None}
        for at, (_, entries) in enumerate(found[:_MOST_COMPARED])
    }
    copies = set()
    for at in sorted(scores, key=lambda at: (len(scores[at]), at), reverse=True):
        own, others = scores[at], [scores[other] for other in scores if other != at and other not in copies]
        gathered = set().union(*(other for other in others if other <= own))
        is_copy = own == gathered or any(own <= other for other in others)
        if is_copy and len(own) > 3 and not _names_an_occasion(*found[at]):
            copies.add(at)
    return copies


def _names_an_occasion(reading: Reading, entries: list[Entry]) -> bool:
    titles = (reading.table.tab, *reading.table.titles)
    return entries[0].occasion != Occasion() or any(map(names_a_tasting, titles))
