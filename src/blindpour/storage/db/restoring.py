"""Putting a backup in the database's place, and keeping older buttons from reaching newer rows."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage.db import backups, photo_file, schema

_IDS_SINCE = 1_767_225_600  # the start of 2026
_IDS_A_SECOND = 100  # far more than a table gains on average while the bot runs


def skip_used_ids(db: Connection) -> None:
    """Make new rows take ids that no earlier state of the database has given out.

    Buttons stay in Discord with their ids, while the file may have gone back to a backup or have been lost.
    Nothing then says which ids were used, so numbering goes on from the clock.
    """
    floor = int((time.time() - _IDS_SINCE) * _IDS_A_SECOND)
    db.execute(
        """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
           WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'
           AND name NOT IN (SELECT name FROM sqlite_sequence)"""
    )
    db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", (floor,))


@contextmanager
def drafted(backup: Path, database: Path) -> Iterator[Path]:
    """A checked copy of a backup, ready to take the database's place."""
    if backup.resolve() == database:
        raise Refusal(f"{backup} is the database itself. Name one of its backups.")
    with backups.scratch_folder(database.parent) as scratch:
        draft = scratch / database.name
        with schema.opened(backup) as source:
            if not schema.version(source, backup):
                raise Refusal(f"{backup} is empty, so nothing was restored.")
            backups.copy(source, draft)
        with schema.opened(draft) as restored:
            restored.execute("DELETE FROM meta WHERE key = 'commands'")  # Discord may hold newer ones by now
            skip_used_ids(restored)
            photo_file.unpack(restored)  # or an erasure before the next start would miss them
        yield draft


def put_in_place(draft: Path, database: Path) -> Path | None:
    """Return where the replaced file went. That one is moved and never opened, as it may be damaged."""
    # The write-ahead log must go too, or SQLite would replay it over the restored file.
    replaced = schema.files(database)
    aside = backups.new_path(database, "-replaced")
    for file in replaced:
        file.rename(f"{aside}{file.name.removeprefix(database.name)}").touch()
    for file in reversed(schema.files(draft)):  # the database last, so that it never lacks its photos
        file.rename(f"{database}{file.name.removeprefix(draft.name)}")
    return aside if replaced else None
