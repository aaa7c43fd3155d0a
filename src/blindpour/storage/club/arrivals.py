"""What a sheet would add to a server, whose history may hold some of it already."""

import datetime
from collections import defaultdict
from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.club import archive, records
from blindpour.storage.club.audience import Audience, unrestricted
from blindpour.storage.limits import one_line
from blindpour.storage.names import name_key
from blindpour.storage.sheets import SheetTasting
from blindpour.storage.sheets.numbering import named_drinks

Held = dict[int, list[tuple[str | None, datetime.date | None]]]  # titles and dates, by content


class Arrivals(Struct, frozen=True):
    tastings: list[SheetTasting]  # the new ones
    drinks: list[dict[int, str]]  # in each of them, by glass
    known: list[SheetTasting]
    changed: list[SheetTasting]  # new, yet with the title and date of one that is here

    @property
    def scores(self) -> int:
        return sum(len(tasting.scores) for tasting in self.tastings)


def _content(tasting: SheetTasting) -> int:
    """Which drink got which scores. Not from whom or under what title: links and file names change those."""
    keys = {sample.glass: name_key(one_line(sample.label)) for sample in tasting.samples}
    return hash(tuple(sorted((keys[score.glass], repr(score.score)) for score in tasting.scores)))


def held(db: Connection, audience: Audience) -> Held:
    """A tasting that they may not see has no title here, so only a sheet with all its scores can match it."""
    everything = unrestricted(audience.server_id)
    seen = {past.id for past in archive.of(db, audience)}
    names, here = records.taster_names(db, everything), defaultdict(list)
    for past in archive.of(db, everything):
        title = name_key(past.title) if past.id in seen else None
        here[_content(records.as_sheet(db, past, names))].append((title, past.date))
    return here


def sort_out(here: Held, sheet: list[SheetTasting]) -> Arrivals:
    """A tasting is known by its scores, so a sheet that has grown, or was saved anew, adds only the rest."""
    arrivals = Arrivals([], [], [], [])
    for tasting, drinks in zip(sheet, named_drinks(sheet), strict=True):
        alike = here.get(_content(tasting), [])
        same = [(title, date) for title, date in alike if date == tasting.date or not (date and tasting.date)]
        if same:
            alike.remove(same[0])
            arrivals.known.append(tasting)
        else:
            arrivals.tastings.append(tasting)
            arrivals.drinks.append(drinks)
    unmatched = {occasion for alike in here.values() for occasion in alike}
    arrivals.changed.extend(new for new in arrivals.tastings if (name_key(new.name), new.date) in unmatched)
    return arrivals
