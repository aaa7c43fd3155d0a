"""Reading the sheets of a flight that was scored in parts."""

from sqlite3 import Connection

from blindpour.storage.tasting.flights import Flight


def unfinished(db: Connection, flight: Flight) -> list[tuple[int | None, int]]:
    """The alias and glass of each sheet that lacks a part. Whoever finished none has no alias."""
    if not flight.scoresheet.parts:
        return []
    query = """SELECT alias, glass FROM weighed_servings AS sheets
               WHERE flight_id = ? AND score IS NULL AND left_out IS NULL AND EXISTS (
                   SELECT 1 FROM marks WHERE marks.seat_id = sheets.seat_id AND sample_id = sheets.sample_id
                   AND kind = 'part' AND value IS NOT NULL)
               ORDER BY seat_id, glass"""
    return [(alias, glass) for alias, glass in db.execute(query, (flight.id,))]
