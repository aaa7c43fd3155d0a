"""Who brought the drink in each glass. It is settled at the reveal, or comes with an imported sheet."""

from sqlite3 import Connection

from blindpour.storage.names import name_key
from blindpour.storage.tasting import samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample


def add(db: Connection, sample_id: int, seat_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO bringers (sample_id, seat_id) VALUES (?, ?)", (sample_id, seat_id))


def credit(db: Connection, flight: Flight) -> None:
    """Credit each glass of a live flight to those who entered a bottle of its name.

    A drink that is poured in several flights shares out its bringers, or one reveal would hint at the others.
    A final pours the same bottles again, and so stands apart from that.
    """
    if flight.channel_id is None:
        return
    query = "DELETE FROM bringers WHERE sample_id IN (SELECT id FROM samples WHERE flight_id = ?)"
    db.execute(query, (flight.id,))
    people_by_drink: dict[str, list[int]] = {}
    query = """SELECT bottles.name, taster_id FROM flights JOIN seats ON flight_id = flights.id
               JOIN bottles ON seat_id = seats.id WHERE tasting_id = ? ORDER BY bottles.id"""
    for name, taster_id in db.execute(query, (flight.tasting_id,)):
        people_by_drink.setdefault(name_key(name), []).append(taster_id)
    glasses_by_drink: dict[str, list[Sample]] = {}
    for sample in samples.of_tasting(db, flight).values():
        if (sample.flight_id == flight.id) if flight.is_final else not sample.repours:
            glasses_by_drink.setdefault(name_key(sample.name or ""), []).append(sample)
    for drink, people in people_by_drink.items():
        glasses = glasses_by_drink.get(drink, [])
        here = [sample for sample in glasses if sample.flight_id == flight.id]
        for turn in range(max(len(people), len(glasses)) if here else 0):
            if glasses[turn % len(glasses)] in here:
                seat_id = seats.take(db, flight, people[turn % len(people)])
                for sample in here:
                    add(db, sample.id, seat_id)


def by_glass(db: Connection, flight_id: int) -> dict[int, dict[int, str]]:
    """The names of each glass's bringers, by their taster ids. An anonymous flight names nobody."""
    query = """SELECT glass, tasters.id, tasters.name FROM full_flights
               JOIN samples ON samples.flight_id = full_flights.id JOIN bringers ON sample_id = samples.id
               JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
               WHERE full_flights.id = ? AND NOT anonymous ORDER BY seats.id"""
    people: dict[int, dict[int, str]] = {}
    for glass, taster_id, name in db.execute(query, (flight_id,)):
        people.setdefault(glass, {})[taster_id] = name
    return people
