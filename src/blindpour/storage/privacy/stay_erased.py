"""Whoever was erased after a backup was taken is erased again when it is restored."""

import errno
import shutil
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from blindpour.refusal import Refusal
from blindpour.storage.db import backups, schema, wiping
from blindpour.storage.privacy import erasure

_People = set[tuple[int, int]]  # each a server's id and a taster's


class Repeated(NamedTuple):
    source: Path | None  # the file that told of the erasures, if any could be read
    people: int


def repeat_erasures(database: Path, restored: Path) -> Repeated:
    """Erase in `restored` whom the database knows to be erased, or else its newest readable backup.

    A file that knows none of the backup's people was begun anew after a loss, and cannot tell.
    """
    with schema.opened(restored) as db:
        people = _people(db)
    for source in (database, *reversed(backups.saved(database))):
        try:
            known, erased = _read_people(source, restored.parent)
        except (Refusal, OSError) as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise  # the file is sound, and an older one knows less
            continue
        if not people or people & (known | erased):
            return Repeated(source, _erase(restored, erased) if erased else 0)
    return Repeated(None, 0)


def _people(db: Connection) -> _People:
    return set(map(tuple, db.execute("SELECT server_id, id FROM tasters")))


def _read_people(source: Path, within: Path) -> tuple[_People, _People]:
    """Whom a file holds, and whom it has erased. Reads a copy, as it may be damaged or of an older schema."""
    with backups.scratch_folder(within) as scratch:
        for file in schema.files(source):
            shutil.copy(file, scratch)
        copy = scratch / source.resolve().name
        with schema.opened(copy) as db:
            if not schema.version(db, source):
                raise Refusal(f"{source} is empty.")
        schema.prepare(copy)
        with schema.opened(copy) as db:
            return _people(db), set(map(tuple, db.execute("SELECT server_id, taster_id FROM erasures")))


def _erase(restored: Path, erased: _People) -> int:
    schema.prepare(restored)
    with schema.opened(restored) as db:
        query = "SELECT id FROM tasters WHERE (server_id, id) = (?, ?) AND (server_id, id) NOT IN erasures"
        back = [row["id"] for person in erased for row in db.execute(query, person)]
        with schema.transaction(db):
            for taster_id in back:
                erasure.erase_taster(db, taster_id)
            # Also those whom this backup is too old to know, as a newer one may be restored next.
            db.executemany("INSERT OR IGNORE INTO erasures SELECT id, ?2 FROM servers WHERE id = ?1", erased)
        wiping.wipe_with_photos(db)
    return len(back)
