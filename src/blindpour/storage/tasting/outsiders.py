"""People whom a live tasting knows only by a name that a host typed: entrants, and those who score on paper.

They are stored as the names of an imported sheet are, and so are linked to members and erased in the same
ways. A name is one person throughout its tasting, and is never matched with another tasting's.
"""

from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.tasting import flights, seats
from blindpour.storage.tasting.flights import Flight

_AT_THE_TABLE = """FROM flights JOIN seats ON flight_id = flights.id JOIN tasters ON tasters.id = taster_id
                   WHERE tasting_id = ?"""


class OnAPhone(Refusal):
    """A ballot was to get the name of someone who scores on a phone."""

    def __init__(self) -> None:
        super().__init__("Someone of that name takes part on a phone. For another person, add an initial.")


def of(db: Connection, flight: Flight) -> dict[int, str]:
    """The tasting's typed names by taster id, alphabetically: the ids' order could be the glasses'."""
    query = f"SELECT tasters.id, tasters.name {_AT_THE_TABLE} AND imported = 'name' ORDER BY tasters.name"
    return dict(db.execute(query, (flight.tasting_id,)).fetchall())


def on_paper(db: Connection, flight: Flight) -> dict[int, str]:
    """Those of them who score, in any flight."""
    query = f"""SELECT tasters.id, tasters.name {_AT_THE_TABLE} AND imported = 'name' AND keyed_by
                ORDER BY tasters.name"""
    return dict(db.execute(query, (flight.tasting_id,)).fetchall())


def names_on_phones(db: Connection, flight: Flight) -> set[str]:
    """The name keys of the members and guests who have begun, and of the names since linked to a member."""
    query = f"""SELECT tasters.name {_AT_THE_TABLE} AND coalesce(user_id, sponsor_id)
                AND EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id) UNION
                SELECT name FROM tasters WHERE linked_to AND id IN (SELECT imported_as {_AT_THE_TABLE})"""
    return {name_key(name) for (name,) in db.execute(query, (flight.tasting_id, flight.tasting_id))}


def paper_namesakes(db: Connection, flight: Flight) -> dict[int, int]:
    """For each member or guest whose name a paper ballot has, that ballot's taster id."""
    keyed = {name_key(name): taster_id for taster_id, name in on_paper(db, flight).items()}
    query = f"SELECT tasters.id, tasters.name {_AT_THE_TABLE} AND coalesce(user_id, sponsor_id)"
    people = db.execute(query, (flight.tasting_id,)) if keyed else []
    return {taster_id: keyed[name_key(name)] for taster_id, name in people if name_key(name) in keyed}


def phone_namesakes(db: Connection, flight: Flight) -> dict[int, int]:
    """For each typed name that is not on paper, the taster id of the one member or guest who has it."""
    query = f"SELECT DISTINCT tasters.id, tasters.name {_AT_THE_TABLE} AND coalesce(user_id, sponsor_id)"
    judges: dict[str, list[int]] = {}
    for taster_id, name in db.execute(query, (flight.tasting_id,)):
        judges.setdefault(name_key(name), []).append(taster_id)
    found, keyed = {}, on_paper(db, flight)
    for taster_id, name in of(db, flight).items():
        if taster_id not in keyed and len(namesakes := judges.get(name_key(name), [])) == 1:
            found[taster_id] = namesakes[0]
    return found


def find(db: Connection, flight: Flight, name: str) -> int | None:
    key = name_key(name)
    return next((taster_id for taster_id, known in of(db, flight).items() if name_key(known) == key), None)


def find_or_add(db: Connection, flight: Flight, name: str) -> int:
    """The taster id for a typed name, whose latest spelling stands. The caller seats a new person."""
    if taster_id := find(db, flight, name):
        rows.update(db, "tasters", taster_id, name=name)
        return taster_id
    return rows.insert(db, "tasters", server_id=flight.server_id, name=name, imported="name")


def match_entrants(db: Connection, flight: Flight) -> None:
    """Replace each entrant's typed name with the one judge on a phone who has it.

    Otherwise their own score would count. It is stored, so that a new nickname changes nothing. A final has
    the entrants of all flights.
    """
    if flight.anonymous:  # it would tell the host who is at the table
        return
    first = flights.get(db, flight.server_id, flight.tasting_id)
    query = """UPDATE OR REPLACE entrants SET seat_id = ?
               WHERE seat_id = (SELECT id FROM seats WHERE flight_id = ? AND taster_id = ?)
               AND (? OR sample_id IN (SELECT id FROM samples WHERE flight_id = ?))"""
    for typed, judge in phone_namesakes(db, flight).items():
        db.execute(query, (seats.take(db, first, judge), first.id, typed, flight.is_final, flight.id))
    drop_unused(db, flight)


def drop_unused(db: Connection, flight: Flight) -> None:
    """Forget the names that stand for nothing any more, such as a corrected typo."""
    for taster_id in of(db, flight):
        query = """DELETE FROM tasters WHERE id = ?1 AND linked_to IS NULL AND NOT EXISTS (
                       SELECT 1 FROM seats JOIN flights ON flights.id = flight_id WHERE taster_id = ?1 AND (
                           tasting_id != ?2 OR coalesce(alias, keyed_by)
                           OR EXISTS (SELECT 1 FROM entrants WHERE seat_id = seats.id)
                           OR EXISTS (SELECT 1 FROM bringers WHERE seat_id = seats.id)))"""
        db.execute(query, (taster_id, flight.tasting_id))
