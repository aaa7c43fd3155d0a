"""What a sheet would add to a server, whose history may hold some of it already."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from sqlite3 import Connection

from msgspec import Struct, json, structs

from blindpour.languages import ENGLISH, speaking
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience, unrestricted
from blindpour.storage.history.imports.copies import Lookalikes, Outline, outline
from blindpour.storage.names import name_key
from blindpour.storage.scoring import kinds
from blindpour.storage.sheets import SheetTasting
from blindpour.storage.sheets.numbering import named_drinks
from blindpour.storage.tasting import flights


class Held(Struct, frozen=True):
    """A flight that is here, or that will be back once it is revealed again."""

    past: PastFlight
    is_seen: bool  # else only a sheet with all its scores can match it, which gives nothing away
    versions: list[Outline]  # as it has been revealed, the latest last


class Additions(Struct, frozen=True):
    tastings: list[SheetTasting]  # the new ones
    drinks: list[dict[int, str]]  # in each of them, by glass
    known: list[SheetTasting]
    near_copies: list[tuple[SheetTasting, PastFlight]]  # new, yet much like one that is here

    def __iter__(self) -> Iterator[tuple[SheetTasting, dict[int, str]]]:
        """Each new flight, with its drinks."""
        return zip(self.tastings, self.drinks, strict=True)

    @property
    def scores(self) -> int:
        return sum(len(tasting.figures) for tasting in self.tastings)

    @property
    def partly_known(self) -> list[str]:
        """The titles of the tastings that have both known flights and new ones."""
        known = {tasting.occasion for tasting in self.known} - {None}
        return list(dict.fromkeys(tasting.name for tasting in self.tastings if tasting.occasion in known))


def held(db: Connection, audience: Audience) -> list[Held]:
    """Every flight of the server that a sheet or an earlier export could repeat."""
    everything = unrestricted(audience.server_id)
    seen = {past.id for past in archive.ever_revealed(db, audience)}
    return [
        Held(past, past.id in seen, _versions(db, audience.server_id, past))
        for past in archive.ever_revealed(db, everything)
    ]


def _versions(db: Connection, server_id: int, past: PastFlight) -> list[Outline]:
    """Outline the earlier results and the one that stands. Scores given since a reopening are secret."""
    query = "SELECT glass, coalesce(name, 'Glass ' || glass) FROM full_samples WHERE flight_id = ?"
    labels = dict(db.execute(query, (past.id,)).fetchall())
    query = """SELECT dataset FROM results JOIN full_flights ON full_flights.id = flight_id
               WHERE flight_id = ?
               AND (results.revision < full_flights.revision OR state IN ('open', 'closed'))
               ORDER BY results.revision"""
    versions, dataset_type = [], kinds.marks(db, past.id, past.scoresheet).dataset_type
    for (stored,) in db.execute(query, (past.id,)):
        ratings = json.decode(stored, type=dataset_type).ratings
        versions.append(outline(labels, (structs.astuple(one)[:3] for one in ratings)))
    query = "SELECT alias, glass, score FROM revealed_scores WHERE flight_id = ?"
    standing = db.execute(query, (past.id,)).fetchall()
    if not past.has_scores and (flight := flights.get(db, server_id, past.id)).state == "revealed":
        standing = [(one.alias, one.glass, one.mark.figure) for one in kinds.counted(db, flight)]
        standing = [one for one in standing if one[2] is not None]
    if standing:
        versions.append(outline(labels, standing))
    return versions


def sort_out(here: list[Held], sheet: list[SheetTasting]) -> Additions:
    """Split a sheet's tastings into known and new, so that one that has grown adds only the rest."""
    by_scores = defaultdict(list)
    for one in here:
        for whole in {version.whole for version in one.versions}:
            by_scores[whole].append(one)
    additions, outlines = Additions([], [], [], []), []
    unmatched = {one.past.id: one for one in here if one.versions}
    for tasting, drinks in zip(sheet, named_drinks(sheet), strict=True):
        labels = {sample.glass: sample.label for sample in tasting.samples}
        new = outline(labels, tasting.figures)
        for one in by_scores[new.whole]:
            if one.past.id in unmatched and _may_be_same_day(one.past, tasting.date):
                del unmatched[one.past.id]
                additions.known.append(tasting)
                break
        else:
            additions.tastings.append(tasting)
            additions.drinks.append(drinks)
            outlines.append(new)
    others = [one for one in unmatched.values() if one.is_seen]
    additions.near_copies.extend(_near_copies(additions.tastings, outlines, others))
    return additions


def _may_be_same_day(past: PastFlight, date: datetime.date | None) -> bool:
    """Whether a sheet's date fits a past flight.

    A live tasting may have been exported under another time zone, and so be a day off.
    """
    if date is None or past.date is None:
        return True
    return abs((past.date - date).days) <= (1 if past.channel_id else 0)


def _near_copies(
    tastings: list[SheetTasting], outlines: list[Outline], others: list[Held]
) -> list[tuple[SheetTasting, PastFlight]]:
    """Pair each tasting with one of the others that has its title and date, or most of its scores."""
    with speaking(ENGLISH):  # as a file names its flights
        occasions = {(name_key(one.past.full_title), one.past.date): one for one in others}
    lookalikes = Lookalikes([one.versions[-1] for one in others])
    pairs = []
    for tasting, new in zip(tastings, outlines, strict=True):
        if namesake := occasions.get((name_key(tasting.full_name), tasting.date)):
            pairs.append((tasting, namesake.past))
        elif (position := lookalikes.nearest(new)) is not None:
            pairs.append((tasting, others[position].past))
    return pairs
