"""Drinks, which outlive a tasting."""

from sqlite3 import Connection

from blindpour.storage import rows, samples
from blindpour.storage.names import name_key
from blindpour.storage.tastings import Tasting


def link(db: Connection, tasting: Tasting) -> None:
    """Tie a revealed tasting's named glasses to the server's drinks."""
    query = """INSERT INTO items (server_id, key, name) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id"""
    for sample in samples.of(db, tasting).values():
        item_id = None
        if sample.name:
            (item_id,) = db.execute(query, (tasting.server_id, name_key(sample.name), sample.name)).fetchone()
        rows.update(db, "samples", sample.id, item_id=item_id)
