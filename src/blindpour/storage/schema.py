"""Numbered migrations. `PRAGMA user_version` counts those that a database has had."""

import sqlite3
from pathlib import Path

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


def migrate(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if pending := "\n".join(path.read_text("utf-8") for path in MIGRATIONS[version:]):
        with db:
            db.executescript(f"BEGIN IMMEDIATE; {pending}; PRAGMA user_version = {len(MIGRATIONS)};")
