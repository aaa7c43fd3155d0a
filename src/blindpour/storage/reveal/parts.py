"""Reading the sheets of a flight that was scored in parts."""

from sqlite3 import Connection

from blindpour.storage.tasting.flights import Flight

_MARKS = """seats JOIN servings ON servings.seat_id = seats.id JOIN samples ON samples.id = servings.sample_id
            JOIN marks USING (seat_id, sample_id)
            WHERE seats.flight_id = ? AND kind = 'part' AND NOT excluded AND NOT voided"""


def finished(db: Connection, flight: Flight) -> dict[tuple[int, int], tuple[float, ...]]:
    """The parts of each finished sheet, by alias and glass."""
    if flight.kind != "parts":
        return {}
    query = f"SELECT alias, glass, value FROM {_MARKS} AND score IS NOT NULL ORDER BY number"
    found: dict[tuple[int, int], tuple[float, ...]] = {}
    for alias, glass, value in db.execute(query, (flight.id,)):
        found[alias, glass] = (*found.get((alias, glass), ()), value)
    return found


def unfinished(db: Connection, flight: Flight) -> list[tuple[int | None, int]]:
    """The alias and glass of each sheet that lacks a part. Whoever finished none has no alias."""
    if flight.kind != "parts":
        return []
    query = f"""SELECT alias, glass FROM {_MARKS} AND score IS NULL AND value IS NOT NULL
                GROUP BY seats.id, glass"""
    return [(alias, glass) for alias, glass in db.execute(query, (flight.id,))]


def comments(db: Connection, flight: Flight) -> list[tuple[int, int, float | None, str]]:
    """Each comment as its seat, its glass, its sheet's total, and its text after its part's name."""
    if flight.kind != "parts":
        return []
    parts = flight.scoresheet.parts
    query = f"""SELECT seats.id, glass, number, comment, score FROM {_MARKS} AND alias AND comment IS NOT NULL
                ORDER BY glass, alias, number"""
    found = db.execute(query, (flight.id,))
    return [
        (seat_id, glass, total, f"{parts[number].name}: {comment}")
        for seat_id, glass, number, comment, total in found
    ]
