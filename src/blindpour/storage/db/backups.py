"""Copies of the database. Each is one whole file that only its owner can read."""

import glob
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from itertools import count
from pathlib import Path

from blindpour.refusal import Refusal
from blindpour.storage.db import photo_file

_SCRATCH = ".unfinished-"
_ABANDONED_DAYS = 1 / 24  # no copy takes an hour


def folder(database: Path) -> Path:
    return database.parent / "backups"


def new_path(database: Path, label: str = "", within: Path | None = None) -> Path:
    """An unused name that holds the time in UTC."""
    within = within or folder(database)
    within.mkdir(mode=0o700, exist_ok=True)
    name = f"{database.stem}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}{label}"
    paths = (within / (f"{name}-{number}.db" if number > 1 else f"{name}.db") for number in count(1))
    return next(path for path in paths if not path.exists())


def damage(db: sqlite3.Connection) -> str | None:
    """The first thing that SQLite finds wrong with the file."""
    (finding,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return None if finding == "ok" else " ".join(finding.split())


@contextmanager
def scratch_folder(within: Path) -> Iterator[Path]:
    """A private folder for a file that is not whole yet."""
    _clear_abandoned(within)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=within) as scratch:
        yield Path(scratch)


def _clear_abandoned(within: Path) -> None:
    """Delete the copies that a killed backup or restore has left, which hold the club's data like any."""
    for scratch in within.glob(f"{_SCRATCH}{'?' * 8}"):
        with suppress(OSError):  # it may be another user's, or just have been finished
            if age_in_days(scratch) > _ABANDONED_DAYS:
                shutil.rmtree(scratch)


def copy(db: sqlite3.Connection, target: Path) -> None:
    """Copy the database as it is at one moment, while others write.

    The target appears whole or not at all.
    """
    with scratch_folder(target.parent) as scratch:
        draft = scratch / target.name
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as duplicate:
            db.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # so that reading it needs no files beside it
            photo_file.pack(db, duplicate)
            if finding := damage(duplicate):
                raise Refusal(f"The database is damaged, so it was not copied: {finding}")
        draft.replace(target)


def saved(database: Path) -> list[Path]:
    """This database's files in the backup folder, oldest first."""
    pattern = f"{glob.escape(database.stem)}-{'[0-9]' * 8}-{'[0-9]' * 6}*.db*"
    return sorted(folder(database).glob(pattern), key=os.path.getmtime)


def prune(database: Path, candidates: list[Path], days: int) -> None:
    """Delete those of the backups that are older than this, and any unfinished copy."""
    for backup in candidates:
        if age_in_days(backup) > days:
            backup.unlink(missing_ok=True)
    _clear_abandoned(folder(database))
    _clear_abandoned(database.parent)


def age_in_days(backup: Path) -> float:
    return timedelta(seconds=time.time() - backup.stat().st_mtime) / timedelta(days=1)
