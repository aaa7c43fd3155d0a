"""What the channel is told about scoring. A notice is stored before it is sent, and kept true afterwards."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.tasting.flights import Flight

Kind = Literal["opening", "reminder", "closing", "reopening", "withdrawn"]


class Notice(Struct, frozen=True):
    id: int
    kind: Kind
    nonce: int
    message_id: int | None
    digest: str | None


def add(db: Connection, flight: Flight, kind: Kind) -> Flight:
    db.execute("INSERT INTO notices (flight_id, kind) VALUES (?, ?)", (flight.id, kind))
    return results.mark_unposted(db, flight)


def withdraw(db: Connection, flight: Flight) -> None:
    """Withdraw the notices of a flight that has gone back to waiting. It gets a new one when it opens."""
    db.execute("UPDATE notices SET kind = 'withdrawn' WHERE flight_id = ?", (flight.id,))


def of(db: Connection, flight: Flight) -> list[Notice]:
    return rows.select(db, Notice, "SELECT * FROM notices WHERE flight_id = ? ORDER BY id", flight.id)


def record(db: Connection, notice: Notice, message_id: int, digest: str) -> None:
    rows.update(db, "notices", notice.id, message_id=message_id, digest=digest)


def drop(db: Connection, notice: Notice) -> None:
    db.execute("DELETE FROM notices WHERE id = ?", (notice.id,))
