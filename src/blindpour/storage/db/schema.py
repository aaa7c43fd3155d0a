"""Numbered migrations. `PRAGMA user_version` counts those that a database has had."""

import logging
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from blindpour.refusal import Refusal
from blindpour.storage.db import backups, photo_file
from blindpour.storage.names import name_key

log = logging.getLogger(__name__)

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
OLDEST_SQLITE = (3, 37)  # for STRICT tables
APPLICATION_ID = int.from_bytes(b"pour")  # in the file's header
RESTORE = "Stop the bot and put a backup in its place with `blindpour restore`."


def files(path: Path) -> list[Path]:
    """The database and those of its side files that exist now."""
    suffixes = ("", "-wal", "-shm", "-journal", photo_file.SUFFIX, f"{photo_file.SUFFIX}-journal")
    return [file for suffix in suffixes if (file := Path(f"{path.resolve()}{suffix}")).exists()]


def is_exposed(file: Path) -> bool:
    """Whether its mode lets other users in. On Windows the folder decides that, and a mode means nothing."""
    return sys.platform != "win32" and bool(file.stat().st_mode & 0o077)


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and blindpour needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer. Use a newer Python or system, or Docker."
        )


def _foreign(path: Path) -> Refusal:
    return Refusal(f"{path} is not a blindpour database, so it was left alone. Is that the right path?")


def version(db: sqlite3.Connection, path: Path) -> int:
    """The file's schema version, 0 if it is empty. Refuses any file that this release must not touch."""
    query = """SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
               FROM pragma_application_id, pragma_user_version"""
    owner, found, has_tables = db.execute(query).fetchone()
    if owner != APPLICATION_ID and (owner or found or has_tables):
        raise _foreign(path)
    if found > len(MIGRATIONS):
        raise Refusal(
            f"{path} was written by a newer blindpour (schema {found}; this release knows "
            f"{len(MIGRATIONS)}). Upgrade, or restore the backup that was taken before the upgrade."
        )
    return int(found)


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Open an existing database as it is. Whatever goes wrong with the file becomes a `Refusal`."""
    require_sqlite()
    try:
        if not path.is_file():
            raise Refusal(f"There is no database at {path}.")
        if path.stat().st_size == 1:  # which SQLite would take for empty, and overwrite
            raise _foreign(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            version(db, path)
            yield db
    except (OSError, sqlite3.DatabaseError) as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from None
        if code == sqlite3.SQLITE_CORRUPT:
            raise Refusal(f"{path} is damaged. {RESTORE}") from None
        raise Refusal(f"{path} could not be used: {error}.") from None


@contextmanager
def current(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database that is up to date, for commands that must not migrate under a running bot."""
    with opened(path) as db:
        if version(db, path) < len(MIGRATIONS):
            raise Refusal(f"{path} is not ready for this release. Start `blindpour run` once to upgrade it.")
        yield db


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """The running bot's database for a job process: read-only, and as it stands at the first read."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        db.executescript("PRAGMA query_only = ON; BEGIN")
        yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Write to an `opened` database as the bot would. Checkpoints are left to it: see `wiping.wipe`."""
    db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0")
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def prepare(path: Path) -> None:
    """Create the database or bring it up to date, for its owner's eyes only."""
    require_sqlite()
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)  # SQLite gives the side files the same mode
    except OSError as error:
        raise Refusal(f"{path} could not be created: {error.strerror}. Check BLINDPOUR_DB.") from None
    with opened(path) as db:
        for file in filter(is_exposed, files(path)):
            file.chmod(0o600)
        if (found := version(db, path)) == 0:
            _migrate(db, path, MIGRATIONS)
        elif found < len(MIGRATIONS):
            _upgrade(db, path, found)
        photo_file.unpack(db)


def _upgrade(db: sqlite3.Connection, path: Path, found: int) -> None:
    backups.copy(db, backup := backups.new_path(path, f"-schema{found}"))
    try:
        _migrate(db, path, MIGRATIONS[found:])
    except Refusal:
        backup.unlink()  # or a bot that is restarted in a loop would fill the disk with them
        raise
    log.info("The database was upgraded. Its backup from before is %s", backup)


def _migrate(db: sqlite3.Connection, path: Path, pending: list[Path]) -> None:
    script = "\n;".join(migration.read_text("utf-8") for migration in pending)
    db.create_function("name_key", 1, name_key, deterministic=True)
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)}"
    try:
        # Foreign keys stay off, so that rebuilding a table cascades nowhere, and are checked at the end.
        with db:
            db.executescript(f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {script}\n; {stamp}")
            if db.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.IntegrityError("it would break a foreign key")
    except sqlite3.Error as error:
        raise Refusal(f"{path} could not be upgraded, and is unchanged: {error}.") from None
