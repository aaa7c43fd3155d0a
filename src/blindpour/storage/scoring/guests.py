"""Sharing a phone: adding and removing guests, and only lending it to them."""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.tasting import flights, lists, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def _still_to_taste(db: Connection, flight: Flight) -> list[Flight]:
    """This flight and the later ones that are open. Those that open later take over from the last."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    return [other for other in siblings if other.id >= flight.id and other.state == "open"]


def add(db: Connection, member: Member, flight_id: int, typed_name: str) -> int:
    """Seat a guest on the member's phone, and return their taster id.

    A guest who comes back with the same friend is the same taster.
    """
    flight = flights.open_to(db, member, flight_id)
    owner_id = tasters.enrol(db, member)
    name = limits.tidy(typed_name, limits.DETAIL)
    if not name:
        raise Refusal(_("A guest needs a name."))
    if name_key(name) in map(name_key, pads.guests_of(db, flight, owner_id).values()):
        raise Refusal(_("A guest of that name is on this phone already. For a second one, add an initial."))
    earlier = db.execute("SELECT name, id FROM tasters WHERE sponsor_id = ?", (owner_id,))
    guest = {name_key(known): guest for known, guest in earlier}.get(name_key(name))
    if guest is None:
        guest = rows.insert(db, "tasters", server_id=member.server_id, sponsor_id=owner_id, name=name)
    for each in _still_to_taste(db, flight):
        seats.take(db, each, guest)
        if len(pads.guests_of(db, each, owner_id)) > limits.GUESTS:
            raise Refusal(_("One phone takes {most} guests at most.", most=limits.GUESTS))
    return int(guest)


def remove(db: Connection, member: Member, flight_id: int, guest: int) -> None:
    """Take a guest who has entered nothing off the phone, here and in the flights to come."""
    person = pads.load(db, member, flight_id).person(guest)
    query = """SELECT 1 FROM seats LEFT JOIN servings ON seat_id = seats.id WHERE flight_id = ?
               AND taster_id = ? AND (coalesce(alias, score, note) IS NOT NULL
                   OR EXISTS (SELECT 1 FROM marks WHERE seat_id = seats.id))"""
    if person.guest == OWNER or db.execute(query, (flight_id, guest)).fetchone():
        raise Refusal(
            _("Only a guest who has entered nothing can be removed. The host can leave a taster out.")
        )
    for flight in flights.of_tasting(db, flights.get(db, member.server_id, flight_id).tasting_id):
        is_ahead = flight.state == "planned" or (flight.state == "open" and flight.id >= flight_id)
        if is_ahead and not db.execute(query, (flight.id, guest)).fetchone():
            db.execute("DELETE FROM seats WHERE flight_id = ? AND taster_id = ?", (flight.id, guest))
    query = """DELETE FROM tasters WHERE id = ?1 AND NOT EXISTS (
                   SELECT 1 FROM seats WHERE taster_id = ?1 UNION SELECT 1 FROM bringers WHERE taster_id = ?1
                   UNION SELECT 1 FROM tasters WHERE linked_to = ?1)"""
    db.execute(query, (guest,))


def lend(db: Connection, member: Member, flight_id: int) -> Pad:
    """Leave the phone's owner out of its round, until they score after all."""
    flight = flights.open_to(db, member, flight_id)
    for each in _still_to_taste(db, flight):
        seat_id = pads.seat_of(db, member, each, OWNER)
        rows.update(db, "seats", seat_id, only_lends=True)
        lists.take_back(db, seat_id)
    return pads.load(db, member, flight_id)
