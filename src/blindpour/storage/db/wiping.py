"""Wiping what deleted rows leave behind in the database's files.

`secure_delete` zeroes a row where it lies, but neither the copies that splitting a page left in that page's
free space nor those in the write-ahead log. So a deletion is noted, and the file is rewritten afterwards.
"""

from sqlite3 import Connection

from blindpour.storage.db import photo_file, rows

_KEY = "unwiped deletions"
QUICK_BYTES = 8_000_000  # up to this size, writers do not notice the rewrite


def _unwiped(db: Connection) -> int:
    return int(rows.get_meta(db, _KEY) or 0)


def note_deletion(db: Connection) -> None:
    rows.put_meta(db, _KEY, str(_unwiped(db) + 1))


def wipe_with_photos(db: Connection) -> bool:
    """As `wipe`, and drop the photos that are gone. The bot does that in steps, between its other writes."""
    while photo_file.drop_unused(db):
        pass
    return wipe(db)


def wipe(db: Connection) -> bool:
    """Rewrite the file. False when a long reader was in the way, which leaves the job for the next call.

    It takes the only connection that writes, outside a transaction: in SQLite before 3.51.3, a checkpoint
    that meets another connection's write can damage the file (the "WAL-reset bug").
    """
    if not (deletions := _unwiped(db)):
        return True
    db.execute("PRAGMA busy_timeout = 500")  # writers wait for as long as a checkpoint does
    db.execute("VACUUM")
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
        return False
    db.execute("UPDATE meta SET value = value - ? WHERE key = ?", (deletions, _KEY))
    return True
