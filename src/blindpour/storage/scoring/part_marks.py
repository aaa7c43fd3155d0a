"""A serving's parts in `marks`, and its total in `servings.score`, which is null until every part is in.

No rule is checked here: `parts` and `scores` do that.
"""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import json

from blindpour.storage.db import rows
from blindpour.storage.tasting.flights import Flight

Key = tuple[int, int]  # a seat's id and a sample's

_SERVING = "seat_id = ? AND sample_id = ?"
_PARTS = f"{_SERVING} AND kind = 'part'"
_DROP_EMPTY = f"DELETE FROM marks WHERE {_PARTS} AND value IS NULL AND comment IS NULL"


def values(db: Connection, key: Key) -> dict[int, float]:
    """A serving's points by the part's number, which counts from 0."""
    query = f"SELECT number, value FROM marks WHERE {_PARTS} AND value IS NOT NULL ORDER BY number"
    return dict(db.execute(query, key).fetchall())


def comments(db: Connection, key: Key) -> dict[int, str]:
    query = f"SELECT number, comment FROM marks WHERE {_PARTS} AND comment IS NOT NULL ORDER BY number"
    return dict(db.execute(query, key).fetchall())


def _put(db: Connection, key: Key, column: str, entered: Mapping[int, object]) -> None:
    query = f"""INSERT INTO marks (seat_id, sample_id, kind, number, {column}) VALUES (?, ?, 'part', ?, ?)
                ON CONFLICT DO UPDATE SET {column} = excluded.{column}"""
    db.executemany(query, [(*key, number, value) for number, value in entered.items()])
    db.execute(_DROP_EMPTY, key)


def _put_values(db: Connection, key: Key, given: Mapping[int, float]) -> None:
    db.execute(f"UPDATE marks SET value = NULL WHERE {_PARTS}", key)
    _put(db, key, "value", given)


def write_comments(db: Connection, key: Key, written: Mapping[int, str | None]) -> None:
    _put(db, key, "comment", written)


def write(
    db: Connection, flight: Flight, key: Key, given: Mapping[int, float], skipped: bool = False
) -> tuple[int | None, bool]:
    """Replace all of a serving's parts. Returns the edit that Undo takes back, and whether this made it."""
    before = values(db, key)
    query = f"SELECT skipped, edits, previous_parts FROM servings WHERE {_SERVING}"
    was_skipped, edits, previous_parts = db.execute(query, key).fetchone()
    if (before, was_skipped) == (given, skipped):
        return (edits if previous_parts else None), False
    is_whole = len(given) == len(flight.scoresheet.parts)
    total = round(sum(given.values()), 6) if is_whole else None
    _put_values(db, key, given)
    db.execute(
        f"""UPDATE servings SET previous_score = score, previous_skipped = skipped, previous_parts = ?,
            edits = edits + 1, score = ?, skipped = ? WHERE {_SERVING}""",
        (rows.to_json(before), total, skipped, *key),
    )
    return edits + 1, True


def restore(db: Connection, key: Key) -> None:
    """Bring back the parts as they were before the last edit."""
    query = f"SELECT previous_parts FROM servings WHERE {_SERVING}"
    if previous_parts := db.execute(query, key).fetchone()[0]:
        _put_values(db, key, json.decode(previous_parts, type=dict[int, float]))
        db.execute(f"UPDATE servings SET previous_parts = NULL WHERE {_SERVING}", key)


def exchange(db: Connection, first: Key, second: Key) -> None:
    """Swap two servings' parts and comments."""
    moves = {
        first: (values(db, second), comments(db, second)),
        second: (values(db, first), comments(db, first)),
    }
    for key, (given, written) in moves.items():
        db.execute(f"DELETE FROM marks WHERE {_PARTS}", key)
        db.execute(f"UPDATE servings SET previous_parts = NULL WHERE {_SERVING}", key)
        _put(db, key, "value", given)
        _put(db, key, "comment", written)
