"""Who brought or made each bottle."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import structs

from blindpour.languages import _
from blindpour.storage.db import rows
from blindpour.storage.tasting import bottles, seats, tasters
from blindpour.storage.tasting.flights import Flight


class Bringer(seats.Named, frozen=True):
    """Their `id` is their taster id."""

    user_id: int | None
    imported_as: int | None


def add(db: Connection, bottle_id: int, taster_id: int) -> None:
    """Credit a person with a bottle. For a typed name that is tied to someone, that is whom it credits."""
    query = """INSERT OR IGNORE INTO bringers (bottle_id, taster_id, imported_as)
               SELECT ?, coalesce(linked_to, id), iif(imported IS NULL, NULL, id) FROM tasters WHERE id = ?"""
    db.execute(query, (bottle_id, taster_id))


def replace(db: Connection, bottle_id: int, taster_ids: Iterable[int]) -> None:
    db.execute("DELETE FROM bringers WHERE bottle_id = ?", (bottle_id,))
    for taster_id in taster_ids:
        add(db, bottle_id, taster_id)


def stand_ins(db: Connection, flight: Flight) -> dict[int, int]:
    """By the taster id under which an entrant scores, that entrant's own."""
    query = "SELECT judge_id, entrant_id FROM stand_ins WHERE tasting_id = ?"
    return dict(db.execute(query, (flight.tasting_id,)).fetchall())


def set_stand_in(db: Connection, flight: Flight, judge: int, entrant: int | None) -> None:
    """Make whatever this entrant enters the judge's own too, in place of any other entrant's."""
    db.execute("DELETE FROM stand_ins WHERE (tasting_id, judge_id) = (?, ?)", (flight.tasting_id, judge))
    if entrant:
        db.execute("INSERT INTO stand_ins VALUES (?1, ?2, ?3, ?2, ?3)", (flight.tasting_id, judge, entrant))


def of_bottle(db: Connection, bottle_id: int | None) -> list[Bringer]:
    query = f"""SELECT tasters.id, tasters.user_id, imported_as, {seats.NAMED}
                FROM bringers JOIN tasters ON tasters.id = taster_id
                LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
                WHERE bottle_id = ? AND is_named ORDER BY tasters.name, tasters.id"""
    found = rows.select(db, Bringer, query, bottle_id)
    return [structs.replace(one, name=tasters.called(one.name)) for one in found]


def listers(db: Connection, flight: Flight) -> dict[int, str]:
    """By taster id, those who have used `/tasting bring`, in that order and with namesakes told apart."""
    query = f"""SELECT tasters.id, {seats.NAMED} FROM bottles JOIN tasters ON tasters.id = listed_by
                LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
                WHERE tasting_id = ? GROUP BY listed_by ORDER BY min(bottles.id)"""
    people = rows.select(db, seats.Named, query, flight.tasting_id)
    return {one.id: one.name for one in seats.told_apart(people)}


def bottle_labels(db: Connection, flight: Flight) -> dict[int, str]:
    """By id, what to call each brought bottle so that whoever pours it takes the right one."""
    brought, people = bottles.brought(db, flight), listers(db, flight)
    found = {}
    for bottle in brought:
        is_shared = any(one.key == bottle.key and one.listed_by != bottle.listed_by for one in brought)
        found[bottle.id] = bottle.name or ""
        if is_shared:
            bringer = people[bottle.listed_by or 0]
            found[bottle.id] = _("{name} (from {bringer})", name=bottle.name, bringer=bringer)
    return found


def credited(db: Connection, flight: Flight) -> list[tuple[int, int]]:
    """Each bringer's taster id with each of their glasses. That is a secret until the reveal."""
    query = """SELECT taster_id, glass FROM samples JOIN bringers USING (bottle_id)
               WHERE flight_id = ? ORDER BY glass"""
    return [(taster_id, glass) for taster_id, glass in db.execute(query, (flight.id,))]


def by_glass(db: Connection, flight: Flight) -> dict[int, dict[int, str]]:
    """Each glass's bringers by taster id, called as they are beside their scores. None if it is anonymous."""
    query = """SELECT glass, taster_id FROM samples JOIN bringers USING (bottle_id)
               WHERE flight_id = ? AND is_named"""
    credits = [] if flight.anonymous else db.execute(query, (flight.id,)).fetchall()
    if not credits:
        return {}
    query = f"""SELECT tasters.id, {seats.NAMED} FROM tasters
                LEFT JOIN seats ON taster_id = tasters.id AND flight_id = ?1
                LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
                WHERE tasters.id IN (
                    SELECT taster_id FROM seats WHERE flight_id = ?1 UNION SELECT value FROM json_each(?2))
                ORDER BY seats.id IS NULL, seats.id, tasters.name, tasters.id"""
    people = rows.select(db, seats.Named, query, flight.id, rows.to_json([one[1] for one in credits]))
    names = {one.id: (place, one.name) for place, one in enumerate(seats.told_apart(people))}
    found: dict[int, dict[int, str]] = {}
    for glass, taster_id in sorted(credits, key=lambda credit: names[credit[1]]):
        found.setdefault(glass, {})[taster_id] = names[taster_id][1]
    return found
