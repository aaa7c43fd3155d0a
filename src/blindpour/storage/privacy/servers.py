"""Servers that the bot was removed from, and the deletion of their data."""

from sqlite3 import Connection

from blindpour.storage.db import wiping
from blindpour.storage.hosting.deadlines import DAY

KEPT_DAYS = 30


def removals(db: Connection) -> dict[int, int | None]:
    """Every stored server, and when the bot was found to be removed from it."""
    return dict(db.execute("SELECT id, removed_at FROM servers").fetchall())


def is_due(removed_at: int, now: int) -> bool:
    return now >= removed_at + KEPT_DAYS * DAY


def keep(db: Connection, server_id: int) -> None:
    """Record that the bot is in the server, which stops the clock."""
    db.execute("UPDATE servers SET removed_at = NULL WHERE id = ?", (server_id,))


def mark_removed(db: Connection, server_id: int, now: int) -> None:
    """Record that the bot has left. The earliest time stays, which mends one from a clock that ran ahead."""
    query = "UPDATE servers SET removed_at = min(coalesce(removed_at, ?1), ?1) WHERE id = ?2"
    db.execute(query, (now, server_id))


def delete_if_due(db: Connection, server_id: int, now: int) -> bool:
    """Delete all of a server's data if the bot has been gone long enough, and return whether it did."""
    query = "DELETE FROM servers WHERE id = ? AND removed_at <= ?"
    deleted = db.execute(query, (server_id, now - KEPT_DAYS * DAY)).rowcount > 0
    if deleted:
        wiping.note_deletion(db)
    return deleted
