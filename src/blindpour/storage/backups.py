"""Copies of the database. Each is one whole file that only its owner can read."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from blindpour.refusal import Refusal


def folder(database: Path) -> Path:
    return database.parent / "backups"


def new_path(database: Path, label: str = "") -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    names = (f"{database.stem}-{stamp}{label}{f'-{n}' if n > 1 else ''}.db" for n in range(1, 1000))
    return next(path for name in names if not (path := folder(database) / name).exists())


def damage(db: sqlite3.Connection) -> str | None:
    """The first thing that SQLite finds wrong with the file."""
    (finding,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    return None if finding == "ok" else " ".join(finding.split())


def copy(db: sqlite3.Connection, target: Path) -> None:
    """The database at one moment, while others go on writing. The target appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as duplicate:
            db.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # so that reading it needs no files beside it
            if finding := damage(duplicate):
                raise Refusal(f"The database is damaged, so it was not copied: {finding}")
        draft.replace(target)
