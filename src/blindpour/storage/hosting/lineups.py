"""The list of brought bottles, from which whoever unwraps one picks it. As the line-up, it is secret."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.hosting import bringing, refilling
from blindpour.storage.tasting import bottles, bringers, flights, forms, seats, tasters
from blindpour.storage.tasting.bottles import Bottle
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.forms import Value
from blindpour.storage.tasting.tasters import Member


class Offer(Struct, frozen=True):
    name: str
    bringer: str
    glasses: list[int]  # that this host knows it to be in


class Lineup(Struct, frozen=True):
    flight: Flight
    glasses: dict[int, Value]  # the names in the flight's form
    bottles: dict[int, Offer] | None  # by id and alphabetically; None until they agree to know them


def _to_pick_from(db: Connection, flight: Flight) -> list[Bottle]:
    """The brought bottles, unless the bot dealt them. Then it is only those that have lost their glass."""
    return (bottles.waiting if bottles.are_dealt(db, flight) else bottles.brought)(db, flight)


def is_offered(db: Connection, host: Member, flight_id: int) -> bool:
    return bool(_to_pick_from(db, flights.hosted(db, host, flight_id)))


def may_see(db: Connection, flight: Flight, taster_id: int | None) -> bool:
    """Whether every flight is past its scoring, or has this host down as knowing the bottles."""
    query = "SELECT 1 FROM seats WHERE flight_id = ? AND taster_id = ? AND knows_bottles"
    return all(db.execute(query, (one.id, taster_id)).fetchone() for one in bringing.to_pour(db, flight))


def agree_to_know(db: Connection, host: Member, flight_id: int) -> None:
    flight, host_id = flights.hosted(db, host, flight_id), tasters.enrol(db, host)
    for each in bringing.to_pour(db, flight):
        rows.update(db, "seats", seats.take(db, each, host_id), knows_bottles=True)


def load(db: Connection, host: Member, flight_id: int) -> Lineup:
    flight, host_id = flights.hosted(db, host, flight_id), tasters.find(db, host)
    heats, names = refilling.in_heats(db, flight), forms.contents_seen_by(db, host, flight_id)["name"]
    glasses = {glass: name for glass, name in names.items() if glass in heats}
    if not may_see(db, flight, host_id):
        return Lineup(flight, glasses, None)
    people, known = bringers.listers(db, flight), refilling.known_to(db, flight, host_id)
    offers = {}
    for bottle in sorted(_to_pick_from(db, flight), key=lambda bottle: bottle.key):
        poured = [glass for glass, sample in known.items() if sample.bottle_id == bottle.id]
        offers[bottle.id] = Offer(bottle.name or "", people[bottle.listed_by or 0], poured)
    return Lineup(flight, glasses, offers)
