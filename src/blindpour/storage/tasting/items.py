"""Drinks, which outlive a flight."""

from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.tasting import samples
from blindpour.storage.tasting.flights import Flight


def find_or_add(db: Connection, server_id: int, name: str) -> int:
    """The id of the drink with this name, whatever its case, accents and spacing."""
    query = """INSERT INTO items (server_id, key, name) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET name = name RETURNING id"""
    return int(db.execute(query, (server_id, name_key(name), name)).fetchone()["id"])


def link(db: Connection, flight: Flight) -> None:
    """Tie a revealed flight's named bottles to the server's drinks."""
    if flight.channel_id is None:  # its import settled which names are drinks, and which number a glass
        return
    for sample in samples.by_glass(db, flight).values():
        if sample.bottle_id:
            item_id = find_or_add(db, flight.server_id, sample.name) if sample.name else None
            rows.update(db, "bottles", sample.bottle_id, item_id=item_id)
