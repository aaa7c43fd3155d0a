"""Wiping what deleted rows leave behind in the database's files.

`secure_delete` zeroes a row where it lies, but neither the copies that splitting a page left in that page's
free space nor those in the write-ahead log. So a deletion is noted, and the file is rewritten afterwards.
"""

from pathlib import Path
from sqlite3 import Connection

from blindpour.storage import meta, schema

_KEY = "unwiped deletions"
QUICK_BYTES = 8_000_000  # up to this size, writers do not notice the rewrite


def _unwiped(db: Connection) -> int:
    return int(meta.get(db, _KEY) or 0)


def note_deletion(db: Connection) -> None:
    meta.put(db, _KEY, str(_unwiped(db) + 1))


def wipe(path: Path) -> bool:
    """False when a long reader was in the way, which leaves the job for the next call."""
    with schema.opened(path) as db:
        if not (deletions := _unwiped(db)):
            return True
        db.execute("VACUUM")
        db.execute("PRAGMA busy_timeout = 500")  # writers wait for as long as a checkpoint does
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
            return False
        db.execute("UPDATE meta SET value = value - ? WHERE key = ?", (deletions, _KEY))
        return True
