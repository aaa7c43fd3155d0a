"""Opening a planned flight for scores."""

from sqlite3 import Connection

from blindpour.storage.reveal import posts
from blindpour.storage.tasting import flights, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def begin(db: Connection, flight: Flight) -> Flight:
    """Open a planned flight, without telling the channel. The guests of the one before come along."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    if begun := [other for other in siblings if other.state not in ("planned", "cancelled")]:
        seats.carry_guests(db, begun[-1], flight)
    flight = flights.change(db, flight, state="open")
    seats.mark_knowers(db, flight)
    return flight


def _under_way(flight: Flight) -> Flight:
    """Refuse a flight of a tasting that waits for its date, which opens as a whole."""
    if flight.is_upcoming:
        raise flights.WrongState(flight)
    return flight


def open_one(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = _under_way(flights.hosted(db, host, flight_id, "planned", "open"))
    return posts.add_notice(db, begin(db, flight), "opening") if flight.state == "planned" else flight


def open_all(db: Connection, host: Member, flight_id: int) -> None:
    """Open every planned flight, with one notice for them all."""
    siblings = flights.of_tasting(db, _under_way(flights.hosted(db, host, flight_id)).tasting_id)
    if opened := [begin(db, flight) for flight in siblings if flight.state == "planned"]:
        posts.add_notice(db, opened[0], "opening")
