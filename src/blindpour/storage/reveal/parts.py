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
