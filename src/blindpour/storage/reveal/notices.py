"""What the channel is told about scoring. A notice is stored before it is sent, and kept true afterwards."""

from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.reveal.posts import Notice
from blindpour.storage.tasting.flights import Flight

_OF_FLIGHT = "flight_id = ? AND kind NOT IN ('board', 'result', 'overall')"


def add(db: Connection, flight: Flight, kind: Notice) -> Flight:
    rows.insert(db, "posts", flight_id=flight.id, kind=kind)
    return results.mark_unposted(db, flight)


def withdraw(db: Connection, flight: Flight) -> None:
    """Withdraw the notices of a flight that has gone back to waiting. It gets a new one when it opens."""
    db.execute(f"UPDATE posts SET kind = 'withdrawn' WHERE {_OF_FLIGHT}", (flight.id,))


def of(db: Connection, flight: Flight) -> bool:
    return db.execute(f"SELECT 1 FROM posts WHERE {_OF_FLIGHT}", (flight.id,)).fetchone() is not None
