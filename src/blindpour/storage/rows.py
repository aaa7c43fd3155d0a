"""Rows in and out of structs."""

from sqlite3 import Connection
from typing import TypeVar

import msgspec

T = TypeVar("T")


def select(db: Connection, kind: type[T], query: str, *parameters: object) -> list[T]:
    return [msgspec.convert(dict(row), kind, strict=False) for row in db.execute(query, parameters)]


def update(db: Connection, table: str, row_id: int, **columns: object) -> None:
    assignments = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE {table} SET {assignments} WHERE id = ?", (*columns.values(), row_id))


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
