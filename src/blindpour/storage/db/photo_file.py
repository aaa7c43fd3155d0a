"""The photos' bytes, by their keys in `bottles.photo`.

They have a file of their own beside the database, so that they do not slow its wipe. A backup is still one
file: it holds them in a table, which moves out again when that file is next opened as the database.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

SUFFIX = "-photos"
_DROPPED_AT_ONCE = 20

# SQLite zeroes a deleted row's own pages, but may leave copies of its first 4 KB, which the padding fills.
_TABLE = """CREATE TABLE IF NOT EXISTS photo_bytes (
    key TEXT PRIMARY KEY, padding BLOB NOT NULL DEFAULT (zeroblob(4096)), jpeg BLOB NOT NULL)"""
_ADD = "INSERT OR IGNORE INTO photo_bytes (key, jpeg) VALUES (?, ?)"


def _path(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2] + SUFFIX)


@contextmanager
def _opened(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """One transaction in the photo file that belongs to this database."""
    if not (path := _path(db)).exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as photos, photos:
        photos.executescript(f"PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON; {_TABLE}")
        yield photos


def add(db: sqlite3.Connection, key: str, jpeg: bytes) -> None:
    with _opened(db) as photos:
        photos.execute(_ADD, (key, jpeg))


def read(db: sqlite3.Connection, key: str) -> bytes | None:
    with _opened(db) as photos:
        row = photos.execute("SELECT jpeg FROM photo_bytes WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def _keys(db: sqlite3.Connection) -> set[str]:
    if not _path(db).exists():
        return set()
    with _opened(db) as photos:
        return {key for (key,) in photos.execute("SELECT key FROM photo_bytes")}


def _in_use(db: sqlite3.Connection) -> set[str]:
    return {key for (key,) in db.execute("SELECT photo FROM bottles WHERE photo IS NOT NULL")}


def drop_unused(db: sqlite3.Connection) -> bool:
    """Delete a few of the photos that no bottle has any more, and return whether others are left.

    It takes the connection that writes, so that no photo is on its way in meanwhile.
    """
    if unused := list(_keys(db) - _in_use(db)):
        with _opened(db) as photos:
            batch = [(key,) for key in unused[:_DROPPED_AT_ONCE]]
            photos.executemany("DELETE FROM photo_bytes WHERE key = ?", batch)
    return len(unused) > _DROPPED_AT_ONCE


def pack(db: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Put this database's photos into its backup, one at a time so that the bot can go on adding others."""
    if keys := _keys(db):
        with backup:
            backup.execute(_TABLE)
            for key in keys & _in_use(backup):
                backup.execute(_ADD, (key, read(db, key)))


def unpack(db: sqlite3.Connection) -> None:
    """If this database was a backup, move its photos to their own file."""
    if db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'photo_bytes'").fetchone():
        with _opened(db) as photos:
            query = "SELECT key, jpeg FROM photo_bytes WHERE key IN (SELECT photo FROM bottles)"
            photos.executemany(_ADD, map(tuple, db.execute(query)))
        db.executescript("DROP TABLE photo_bytes; VACUUM")
