"""Tying the names in imported sheets, and those typed at a live tasting, to members.

A pseudonym is never offered.
"""

from collections import defaultdict
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.history.audience import Audience
from blindpour.storage.hosting import identities
from blindpour.storage.names import name_key
from blindpour.storage.tasting import flights, tasters
from blindpour.storage.tasting.flights import UNFINISHED
from blindpour.storage.tasting.tasters import Member, require_manager


class SheetName(Struct, frozen=True):
    id: int
    name: str
    tastings: int
    title: str  # of one of them
    member: str | None  # whom it is linked to


def names(db: Connection, manager: Member, audience: Audience) -> list[SheetName]:
    """The names that this manager may link, the regulars first.

    A link gives its member the name's tastings and marks. So the manager must see all of those tastings, and
    none may still be running.
    """
    require_manager(manager)
    running = f"server_id = ?1 AND state IN {UNFINISHED}"
    query = f"""SELECT tasters.id, tasters.name, count(DISTINCT tasting_id) AS tastings, min(title) AS title,
                    members.name AS member
                FROM tasters JOIN (
                    SELECT imported_as, flight_id FROM seats
                    UNION ALL SELECT imported_as, flight_id FROM bringers JOIN samples USING (bottle_id)
                ) ON imported_as = tasters.id
                JOIN full_flights ON full_flights.id = flight_id
                LEFT JOIN tasters AS members ON members.id = tasters.linked_to
                WHERE tasters.server_id = ?1 AND tasters.imported = 'name' AND NOT anonymous
                GROUP BY tasters.id
                HAVING max(state = 'revealed') AND min({audience.sees("flight_id")})
                    AND NOT max(tasting_id IN (SELECT tasting_id FROM full_flights WHERE {running}))
                ORDER BY tastings DESC, tasters.name, tasters.id"""
    return rows.select(db, SheetName, query, manager.server_id)


def linked_in(db: Connection, server_id: int, import_id: int) -> list[tuple[str, str]]:
    """The names of an import that are linked, each with its member's name."""
    query = """SELECT tasters.name, members.name FROM tasters
               JOIN tasters AS members ON members.id = tasters.linked_to
               WHERE tasters.id IN (
                   SELECT imported_as FROM full_flights JOIN seats ON flight_id = full_flights.id
                   WHERE server_id = ? AND import_id = ?)
               ORDER BY 1"""
    return [(name, member) for name, member in db.execute(query, (server_id, import_id))]


def namesakes(db: Connection, manager: Member, audience: Audience) -> dict[SheetName, int]:
    """Unlinked names that exactly one member has tasted under, each with that member's taster id."""
    query = f"""SELECT id, name FROM tasters WHERE server_id = ? AND user_id IS NOT NULL AND EXISTS (
                    SELECT 1 FROM revealed_scores
                    WHERE taster_id = tasters.id AND NOT anonymous AND {audience.sees("flight_id")})"""
    members = defaultdict(list)
    for taster_id, name in db.execute(query, (manager.server_id,)):
        members[name_key(name)].append(taster_id)
    found = {name: members[name_key(name.name)] for name in names(db, manager, audience) if not name.member}
    return {name: ids[0] for name, ids in found.items() if len(ids) == 1 and not _met(db, name.id, ids[0])}


def _met(db: Connection, name_id: int, taster_id: int) -> bool:
    """Whether the member has a seat of their own in a flight that the name is in."""
    query = """SELECT 1 FROM seats JOIN seats AS other USING (flight_id)
               WHERE seats.imported_as = ? AND other.taster_id = ? AND other.id != seats.id"""
    return db.execute(query, (name_id, taster_id)).fetchone() is not None


def _hand_over(db: Connection, server_id: int, name_id: int, taster_id: int | None) -> None:
    (typed_at,) = db.execute("SELECT typed_at FROM tasters WHERE id = ?", (name_id,)).fetchone()
    if typed_at:
        identities.settle(db, flights.get(db, server_id, typed_at), name_id, taster_id)
        return
    rows.update(db, "tasters", name_id, linked_to=taster_id)
    for table in ("seats", "bringers"):
        db.execute(f"UPDATE {table} SET taster_id = ? WHERE imported_as = ?", (taster_id or name_id, name_id))


def link(
    db: Connection, manager: Member, audience: Audience, name_id: int, member: Member | None
) -> SheetName:
    """Make a name a member's, or with None nobody's. Returns the name as it was before."""
    name = next((one for one in names(db, manager, audience) if one.id == name_id), None)
    if name is None:
        raise Refusal(_("That name is not in the history any more."))
    taster_id = tasters.enrol(db, member) if member else None
    if taster_id and _met(db, name.id, taster_id):
        raise Unchanged(_("That member sat at one of those tastings under another name."))
    _hand_over(db, manager.server_id, name.id, taster_id)
    return name


def link_namesakes(db: Connection, manager: Member, audience: Audience) -> int:
    found = namesakes(db, manager, audience)
    for name, taster_id in found.items():
        _hand_over(db, manager.server_id, name.id, taster_id)
    return len(found)
