"""A club's workbook also has standings, copies and a list of members, whose numbers would pass for scores."""

import re
from collections import Counter
from itertools import chain
from statistics import fmean

from blindpour.languages import N_, _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.applying.entries import Found, Occasion
from blindpour.storage.sheets.cells import listing
from blindpour.storage.sheets.choices import Ambiguous, leaving_out
from blindpour.storage.sheets.headings import mentioned, names_a_tasting, words
from blindpour.storage.sheets.vocabulary import COUNTS

_TOP_OF_USUAL_SCALES = 100
_NUMBERED = re.compile(r"(?:[A-Za-z]{1,20} ?)?#?(?:\d|\b[A-Za-z])\d*\.?")  # as 3, B and "Wine 3" are


def settle_strays(found: Found, answer: str | None) -> Found:
    """Asks about tables whose name says nothing, but whose content is no tasting of its own."""
    if len(found) < 2 or answer == "keep":
        return found
    strays = _unlike_scores(found) | _second_hand(found)
    if len(strays) in (0, len(found)):
        return found
    tables = [found[at][0].table for at in sorted(strays)]
    places = [table.place for table in tables]
    kept = [pair for at, pair in enumerate(found) if at not in strays]
    if not answer:
        offered = dict.fromkeys([*tables, *(reading.table for reading, _entries in kept)])
        apart = [table for table in offered if not table.is_stacked]
        answers = [leaving_out(table.corner) for table in apart]
        question = _(
            "There may be only a summary, guesses or a copy at {places}. Count it?", places=listing(places)
        )
        kept[0][0].doubts.append(Ambiguous(question, answers[:10]))
    kept[0][0].leave_out(N_("Left out as a summary, guesses or a copy: {names}."), places)
    return kept


def _unlike_scores(found: Found) -> set[int]:
    """Tables of years or dues, or with headings such as "Average given" where the samples would be."""
    beyond, strays = [], set()
    for at, (_reading, entries) in enumerate(found):
        beyond.append(fmean(one.score > _TOP_OF_USUAL_SCALES for one in entries if one.score is not None))
        names = {entry.pour.sample for entry in entries}
        if fmean("summary" in mentioned(name) or not COUNTS.isdisjoint(words(name)) for name in names) >= 0.5:
            strays.add(at)
    return strays | {at for at, share in enumerate(beyond) if share > 0.2} if min(beyond) < 0.2 else strays


def _second_hand(found: Found) -> set[int]:
    """Tables that name no occasion, and whose samples or very scores all stand in other tables.

    The same people may taste the same drinks again in another tab, so there only the scores tell.
    """
    tasters = [set(map(name_key, {entry.taster for entry in entries})) for _reading, entries in found]
    in_tabs = {
        (name, reading.table.tab)
        for own, (reading, _entries) in zip(tasters, found, strict=True)
        for name in own
    }
    tabs_of = Counter(name for name, _tab in in_tabs)
    telling, holds = [], []
    for own, (_reading, entries) in zip(tasters, found, strict=True):
        names = {entry.pour.sample for entry in entries}
        samples: set[object] = set(map(name_key, names))
        scores: set[object] = {(one.taster, one.pour.sample, one.score) for one in entries}
        if all(map(_NUMBERED.fullmatch, names)):  # new every night, and a few scores may agree by chance
            samples = scores = {frozenset(scores)}
        telling.append(scores if any(tabs_of[name] > 1 for name in own) else samples)
        holds.append(samples | scores)
    tables = Counter(chain(*holds))
    strays = set()
    for at in sorted(range(len(found)), key=lambda at: (len(tasters[at]), -len(holds[at]), -at)):
        reading, entries = found[at]
        titles = (reading.table.tab, *reading.table.titles)
        is_occasion = entries[0].occasion != Occasion() or any(map(names_a_tasting, titles))
        if not is_occasion and all(tables[fact] > 1 for fact in telling[at]):
            strays.add(at)
            tables.subtract(holds[at])
    return strays
