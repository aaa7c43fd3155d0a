"""Reading the sheets of a flight that was scored in parts."""

from sqlite3 import Connection

from blindpour.storage.tasting.flights import Flight

_MARKS = """weighed_servings JOIN marks USING (seat_id, sample_id)
            WHERE flight_id = ? AND kind = 'part' AND left_out IS NULL"""


def unfinished(db: Connection, flight: Flight) -> list[tuple[int | None, int]]:
    """The alias and glass of each sheet that lacks a part. Whoever finished none has no alias."""
    if flight.kind != "parts":
        return []
    query = f"""SELECT alias, glass FROM {_MARKS} AND score IS NULL AND value IS NOT NULL
                GROUP BY seat_id, glass"""
    return [(alias, glass) for alias, glass in db.execute(query, (flight.id,))]


def comments(db: Connection, flight: Flight) -> list[tuple[int, int, float | None, str]]:
    """Each comment as its seat, its glass, its sheet's total, and its text after its part's name."""
    if flight.kind != "parts":
        return []
    parts = flight.scoresheet.parts
    query = f"""SELECT seat_id, glass, number, comment, score FROM {_MARKS} AND alias AND comment IS NOT NULL
                ORDER BY glass, alias, number"""
    found = db.execute(query, (flight.id,))
    return [
        (seat_id, glass, total, f"{parts[number].name}: {comment}")
        for seat_id, glass, number, comment, total in found
    ]
