"""Tying the names in imported sheets to members. A pseudonym is never offered."""

from collections import defaultdict
from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history.audience import Audience
from blindpour.storage.names import name_key
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.tasters import Member, require_manager


class SheetName(Struct, frozen=True):
    id: int
    name: str
    tastings: int
    member: str | None  # whom it is linked to


def names(db: Connection, manager: Member) -> list[SheetName]:
    """The server's imported names: those still to be linked first, and then the regulars."""
    require_manager(manager)
    query = """SELECT tasters.id, tasters.name, count(DISTINCT tasting_id) AS tastings, members.name AS member
               FROM tasters JOIN seats ON imported_as = tasters.id
               JOIN full_flights ON full_flights.id = flight_id
               LEFT JOIN tasters AS members ON members.id = tasters.linked_to
               WHERE tasters.server_id = ? AND tasters.imported = 'name'
               AND state = 'revealed' AND NOT anonymous
               GROUP BY tasters.id ORDER BY members.id IS NOT NULL, tastings DESC, tasters.name"""
    return rows.select(db, SheetName, query, manager.server_id)


def get(db: Connection, manager: Member, name_id: int) -> SheetName:
    for name in names(db, manager):
        if name.id == name_id:
            return name
    raise Refusal("That name is not in an imported sheet any more.")


def namesakes(db: Connection, manager: Member, audience: Audience) -> dict[SheetName, int]:
    """Unlinked names that exactly one member has tasted under, each with that member's taster id."""
    query = f"""SELECT id, name FROM tasters WHERE server_id = ? AND user_id IS NOT NULL AND EXISTS (
                    SELECT 1 FROM revealed_scores
                    WHERE taster_id = tasters.id AND NOT anonymous AND {audience.sees("flight_id")})"""
    members = defaultdict(list)
    for taster_id, name in db.execute(query, (manager.server_id,)):
        members[name_key(name)].append(taster_id)
    found = {name: members[name_key(name.name)] for name in names(db, manager) if not name.member}
    return {name: ids[0] for name, ids in found.items() if len(ids) == 1 and not _met(db, name.id, ids[0])}


def _met(db: Connection, name_id: int, taster_id: int) -> bool:
    query = """SELECT 1 FROM seats JOIN seats AS other USING (flight_id)
               WHERE seats.imported_as = ? AND other.taster_id = ? AND other.id != seats.id"""
    return db.execute(query, (name_id, taster_id)).fetchone() is not None


def _hand_over(db: Connection, name_id: int, taster_id: int | None) -> None:
    rows.update(db, "tasters", name_id, linked_to=taster_id)
    db.execute("UPDATE seats SET taster_id = ? WHERE imported_as = ?", (taster_id or name_id, name_id))


def link(db: Connection, manager: Member, name_id: int, member: Member | None) -> None:
    """Make an imported name a member's, or with None nobody's."""
    name = get(db, manager, name_id)
    taster_id = tasters.enrol(db, member) if member else None
    if taster_id and _met(db, name.id, taster_id):
        raise Refusal("That member sat at one of those tastings under another name. Nothing was changed.")
    _hand_over(db, name.id, taster_id)


def link_namesakes(db: Connection, manager: Member, audience: Audience) -> int:
    found = namesakes(db, manager, audience)
    for name, taster_id in found.items():
        _hand_over(db, name.id, taster_id)
    return len(found)
