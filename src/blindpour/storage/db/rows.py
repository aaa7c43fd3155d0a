"""Rows in and out of structs, and the single values of the table `meta`."""

from sqlite3 import Connection
from typing import TypeVar

import msgspec

T = TypeVar("T")


def select(db: Connection, kind: type[T], query: str, *parameters: object) -> list[T]:
    cursor = db.execute(query, parameters)
    # dict(row) would search the columns by name for each of them in turn.
    columns = [column[0] for column in cursor.description]
    cursor.row_factory = None  # plain tuples, which are quicker to go through
    return [msgspec.convert(dict(zip(columns, row, strict=True)), kind, strict=False) for row in cursor]


def insert(db: Connection, table: str, **columns: object) -> int:
    """Add a row, and return its id."""
    query = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    return db.execute(query, tuple(columns.values())).lastrowid or 0


def update(db: Connection, table: str, row_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE {table} SET {assignments} WHERE id = ?", (*columns.values(), row_id))


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def get_meta(db: Connection, key: str) -> str | None:
    """One of the single values that the bot keeps about itself."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row["value"] if row else None


def put_meta(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
