"""Whoever was erased after a backup was taken is erased again when it is restored."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from blindpour.refusal import Refusal
from blindpour.storage.db import backups, schema, wiping
from blindpour.storage.privacy import erasure


class Repeated(NamedTuple):
    source: Path | None  # the file that told of the erasures, if any could be read
    people: int


def repeat_erasures(database: Path, restored: Path) -> Repeated:
    """Erase in `restored` whom the database knows to be erased, or else its newest readable backup."""
    for source in (database, *reversed(backups.saved(database))):
        with suppress(Refusal, OSError):
            erased = _read_erasures(source, restored.parent)
            break
    else:
        return Repeated(None, 0)
    return Repeated(source, _erase(restored, erased) if erased else 0)


def _read_erasures(source: Path, within: Path) -> list[tuple[int, int]]:
    """Reads a copy, as the file may be damaged or of an older schema, and must stay as it is."""
    with backups.scratch_folder(within) as scratch:
        for file in schema.files(source):
            shutil.copy(file, scratch)
        copy = scratch / source.resolve().name
        with schema.opened(copy) as db:
            if not schema.version(db, source):
                raise Refusal(f"{source} is empty.")
        schema.prepare(copy)
        with schema.opened(copy) as db:
            return [tuple(row) for row in db.execute("SELECT server_id, taster_id FROM erasures")]


def _erase(restored: Path, erased: list[tuple[int, int]]) -> int:
    schema.prepare(restored)
    with schema.opened(restored) as db:
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        query = "SELECT id FROM tasters WHERE (server_id, id) = (?, ?) AND (server_id, id) NOT IN erasures"
        back = [row["id"] for person in erased for row in db.execute(query, person)]
        with db:
            db.execute("BEGIN")
            for taster_id in back:
                erasure.erase_taster(db, taster_id)
            # Also those whom this backup is too old to know, as a newer one may be restored next.
            db.executemany("INSERT OR IGNORE INTO erasures SELECT id, ?2 FROM servers WHERE id = ?1", erased)
        wiping.wipe_with_photos(db)
    return len(back)
