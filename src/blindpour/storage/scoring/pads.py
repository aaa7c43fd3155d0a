"""What one phone may see before the reveal: the entries of its owner and of their guests."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.scoring import kinds
from blindpour.storage.scoring.marks import Person, Serving
from blindpour.storage.tasting import flight_names, flights, lists, samples, seats, tasters
from blindpour.storage.tasting.flight_names import StockKind
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

OWNER = 0  # wherever a guest's id is asked for, this means the phone's owner


class OtherFlight(Struct, frozen=True):
    id: int
    typed_name: str | None
    stock_name: StockKind | None
    stock_number: int | None
    state: str

    @property
    def name(self) -> str:
        return flight_names.worded(self.typed_name, self.stock_name, self.stock_number) or ""


class Pad(Struct, frozen=True):
    flight: Flight
    glasses: list[int]
    people: list[Person]
    others: list[OtherFlight] = []  # the tasting's other flights that are open or still to open
    edit: int | None = None  # after a write that changed a score: what `scores.undo` takes to revert it
    repeated_edit: int | None = None  # the same, after a write that only repeated the last change

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    def person(self, guest: int) -> Person:
        for person in self.people:
            if person.guest == guest:
                return person
        raise Refusal(_("That guest does not score on your phone."))


def guests_of(db: Connection, flight: Flight, owner_id: int | None) -> dict[int, str]:
    """The names of the guests on a member's phone, by taster id."""
    query = """SELECT tasters.id, name FROM tasters JOIN seats ON taster_id = tasters.id
               WHERE sponsor_id = ? AND flight_id = ? ORDER BY seats.id"""
    return dict(db.execute(query, (owner_id, flight.id)).fetchall())


def _others(db: Connection, flight: Flight) -> list[OtherFlight]:
    query = """SELECT id, typed_name, stock_name, stock_number, state FROM flights
               WHERE tasting_id = ? AND id != ? AND state IN ('planned', 'open') ORDER BY id"""
    return rows.select(db, OtherFlight, query, flight.tasting_id, flight.id) if flight.name else []


def flights_given(db: Connection, flight: Flight, taster_id: int | None) -> set[int]:
    """Of the tasting's flights that the host gives out, the ids of those that this taster has."""
    query = """SELECT DISTINCT flights.id FROM flights JOIN seats ON seats.flight_id = flights.id
               JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE tasting_id = ? AND taster_id = ? AND plan = 'flights' AND state != 'cancelled'
               AND position AND NOT voided"""
    return {flight_id for (flight_id,) in db.execute(query, (flight.tasting_id, taster_id))}


def _awaits_list(db: Connection, flight: Flight, taster_id: int | None) -> bool:
    """Whether someone with no list in this flight may ask for one."""
    return flight.plan is not None and (flight.plan != "flights" or not flights_given(db, flight, taster_id))


def load(db: Connection, member: Member, flight_id: int) -> Pad:
    """The member's pad, provided that the flight is open to them."""
    return of_flight(db, member, flights.open_to(db, member, flight_id))


def of_open_flights(db: Connection, member: Member, flight_id: int) -> list[Pad]:
    """The member's pad for each open flight of this one's tasting."""
    siblings = flights.of_tasting(db, flights.get(db, member.server_id, flight_id).tasting_id)
    return [load(db, member, flight.id) for flight in siblings if flight.state == "open"]


def of_flight(db: Connection, member: Member, flight: Flight) -> Pad:
    """The member's pad for a flight that is known to be open to them."""
    owner_id = tasters.find(db, member)
    glasses = samples.poured(db, flight)

    def person(guest: int, name: str, only_lends: bool = False) -> Person:
        taster_id = guest or owner_id
        query = """SELECT glass, score, skipped, locked, note, keyed_by
                   FROM seats JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
                   WHERE seats.flight_id = ? AND taster_id = ?"""
        entered, on_paper = {}, []
        for glass, score, skipped, locked, note, keyed_by in db.execute(query, (flight.id, taster_id)):
            entered[glass] = Serving(glass, score, bool(skipped), locked, note)
            if keyed_by and not skipped:
                on_paper.append(glass)
        theirs = lists.of_taster(db, flight, taster_id) if flight.plan else glasses
        entries = {glass: entered.get(glass) or Serving(glass) for glass in theirs}
        found = Person(guest, name, entries, only_lends, not theirs and _awaits_list(db, flight, taster_id))
        if taster_id:
            found = kinds.marks(db, flight.id, flight.scoresheet).on_pad(taster_id, found)
        return found.hiding(on_paper) if on_paper else found

    guests = []
    for guest, name in guests_of(db, flight, owner_id).items():
        label = _("{name} (guest)", name=name) if name_key(name) == name_key(member.name) else name
        guests.append(person(guest, label))
    query = "SELECT 1 FROM seats WHERE flight_id = ? AND taster_id = ? AND only_lends"
    only_lends = bool(guests and db.execute(query, (flight.id, owner_id)).fetchone())
    people = [person(OWNER, member.name, only_lends), *guests]
    return Pad(flight, glasses, people, _others(db, flight))


def seat_of(db: Connection, member: Member, flight: Flight, guest: int) -> int:
    """The id of the seat of the phone's owner or one of their guests, who is seated if need be."""
    owner_id = tasters.enrol(db, member)
    if guest != OWNER and guest not in guests_of(db, flight, owner_id):
        raise Refusal(_("That guest does not score on your phone."))
    return seats.take(db, flight, guest or owner_id)
