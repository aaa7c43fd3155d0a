"""The threads that held tastings. Discord lists no archived one, and a thread's parent never changes."""

from sqlite3 import Connection

from msgspec import Struct


class Thread(Struct, frozen=True):
    parent_id: int | None
    is_private: bool


GONE = Thread(None, False)  # a deleted thread or channel


def of_tastings(db: Connection, server_id: int) -> dict[int, Thread | None]:
    """Every channel that has held a tasting, with its thread where it is known to be one."""
    query = """SELECT channel_id, threads.id, parent_id, is_private
               FROM (SELECT DISTINCT channel_id FROM tastings WHERE server_id = ? AND channel_id IS NOT NULL)
               LEFT JOIN threads ON threads.id = channel_id"""
    places = {}
    for channel_id, is_known, parent_id, is_private in db.execute(query, (server_id,)):
        places[channel_id] = Thread(parent_id, bool(is_private)) if is_known else None
    return places


def record(db: Connection, server_id: int, channel_id: int, thread: Thread) -> None:
    """Store what a channel is, provided that it has held a tasting."""
    query = """INSERT OR REPLACE INTO threads SELECT channel_id, server_id, ?, ? FROM tastings
               WHERE server_id = ? AND channel_id = ? LIMIT 1"""
    db.execute(query, (thread.parent_id, thread.is_private, server_id, channel_id))
