"""Who brought the drink in each glass. It is settled at the reveal, or comes with an imported sheet."""

from sqlite3 import Connection

from blindpour.storage.names import name_key
from blindpour.storage.tasting import samples
from blindpour.storage.tasting.flights import Flight


def add(db: Connection, sample_id: int, seat_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO bringers (sample_id, seat_id) VALUES (?, ?)", (sample_id, seat_id))


def credit(db: Connection, flight: Flight) -> None:
    """Credit each glass of a live flight to everyone who entered a bottle of its name."""
    if flight.channel_id is None:
        return
    query = "DELETE FROM bringers WHERE sample_id IN (SELECT id FROM samples WHERE flight_id = ?)"
    db.execute(query, (flight.id,))
    seats_by_drink: dict[str, list[int]] = {}
    query = "SELECT name, seat_id FROM seats JOIN bottles ON seat_id = seats.id WHERE flight_id = ?"
    for name, seat_id in db.execute(query, (flight.id,)):
        seats_by_drink.setdefault(name_key(name), []).append(seat_id)
    for sample in samples.of(db, flight).values():
        for seat_id in seats_by_drink.get(name_key(sample.name or ""), []):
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
