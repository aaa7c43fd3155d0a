"""The backup that the running bot takes each day. It deletes only these, never one that a person took."""

import time
from pathlib import Path

from blindpour.storage.db import backups, schema

KEPT_DAYS = 30
_LABEL = "-daily"


def _saved(database: Path) -> list[Path]:
    return [backup for backup in backups.saved(database) if _LABEL in backup.stem.removeprefix(database.stem)]


def take_if_due(database: Path) -> Path | None:
    """Take today's backup unless there is one or the database is empty, and then delete the expired ones."""
    taken = None
    days = [time.localtime(backup.stat().st_mtime)[:3] for backup in _saved(database)]
    if time.localtime()[:3] not in days:
        with schema.opened(database) as db:
            if db.execute("SELECT 1 FROM servers").fetchone():
                backups.copy(db, taken := backups.new_path(database, _LABEL))
    backups.prune(database, _saved(database), KEPT_DAYS)
    return taken


def set_aside(database: Path) -> Path | None:
    """Keep a lost database's backups from expiring under the new one, and return the newest."""
    for backup in _saved(database):
        backup.replace(backup.with_stem("-kept".join(backup.stem.rsplit(_LABEL, 1))))
    # What a restore has replaced is in several files, and was unwanted or damaged.
    sound = [
        one for one in backups.saved(database) if "-replaced" not in one.name.removeprefix(database.stem)
    ]
    return sound[-1] if sound else None
