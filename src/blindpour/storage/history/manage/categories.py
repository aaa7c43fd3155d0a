"""Filing past tastings under a category, one at a time or many at once."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tasters import Member, require_manager

HELD_HERE, EVERY_SOURCE = 0, -1  # in place of an import's id


class Unfiled(Struct, frozen=True):
    """The tastings without a category that came from one sheet, or that were held here."""

    source: int
    filename: str | None
    tastings: list[PastFlight]  # the first flight of each, oldest first


def _first_flights(db: Connection, manager: Member, audience: Audience) -> list[PastFlight]:
    require_manager(manager)
    return [flights[0] for flights in archive.by_tasting(archive.revealed_flights(db, audience))]


def _file(db: Connection, chosen: list[PastFlight], category: str | None) -> list[PastFlight]:
    for past in chosen:
        rows.update(db, "tastings", past.tasting_id, category=category)
    return chosen


def filed_alike(db: Connection, manager: Member, audience: Audience, flight_id: int) -> list[PastFlight]:
    """The other tastings of its category that came from the same sheet or, like it, were held here."""
    firsts, past = _first_flights(db, manager, audience), archive.get(db, audience, flight_id)
    alike = [one for one in firsts if (one.import_id, one.category) == (past.import_id, past.category)]
    return [one for one in alike if one.tasting_id != past.tasting_id]


def set_category(
    db: Connection, manager: Member, audience: Audience, flight_id: int, typed: str, with_alike: bool
) -> list[PastFlight]:
    """File a tasting, and perhaps those that are `filed_alike`. Returns a flight of each."""
    others = filed_alike(db, manager, audience, flight_id)
    chosen = [archive.get(db, audience, flight_id), *(others if with_alike else [])]
    return _file(db, chosen, tastings.tidy_category(typed))


def unfiled(db: Connection, manager: Member, audience: Audience) -> list[Unfiled]:
    query = "SELECT id, filename FROM imports WHERE server_id = ?"
    filenames = dict(db.execute(query, (manager.server_id,)).fetchall())
    by_source: dict[int, list[PastFlight]] = {}
    for past in _first_flights(db, manager, audience):
        if not past.category:
            by_source.setdefault(past.import_id or HELD_HERE, []).append(past)
    return [Unfiled(source, filenames.get(source), found) for source, found in by_source.items()]


def named(db: Connection, audience: Audience, code: int) -> str:
    """The category that a button's code stands for."""
    known = leaderboards.categories(archive.revealed_flights(db, audience))
    if code not in known or code == leaderboards.code(None):
        raise Refusal(_("No tasting has that category any more."))
    return known[code]


def file_unfiled(
    db: Connection, manager: Member, audience: Audience, code: int, source: int
) -> list[PastFlight]:
    """File the tastings of one source, or of all, that have no category. Returns a flight of each."""
    groups = [one for one in unfiled(db, manager, audience) if source in (one.source, EVERY_SOURCE)]
    return _file(db, [past for one in groups for past in one.tastings], named(db, audience, code))
