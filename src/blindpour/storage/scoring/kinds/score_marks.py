"""Scores, whole or in parts. Parts are in `marks`, and `servings.score` is null until all are in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from itertools import zip_longest
from sqlite3 import Connection

from msgspec import json

from blindpour.inference.dataset import Dataset, Rating
from blindpour.storage.db import rows
from blindpour.storage.scoring.marks import Counted, Mark, Marks, Person, SeatGlass, insert, items

Key = tuple[int, int]  # a seat's id and a sample's

_SERVING = "seat_id = ? AND sample_id = ?"
_PARTS = f"{_SERVING} AND kind = 'part'"
_DROP_EMPTY = f"DELETE FROM marks WHERE {_PARTS} AND value IS NULL AND comment IS NULL"


class ScoreMarks(Marks):
    dataset_type = Dataset

    def read(
        self, taster_id: int | None = None, without: Set[SeatGlass] = frozenset()
    ) -> dict[SeatGlass, Mark]:
        size = len(self.sheet.parts)
        points: dict[SeatGlass, list[float | None]] = defaultdict(lambda: [None] * size)
        written: dict[SeatGlass, list[str | None]] = defaultdict(lambda: [None] * size)
        for seat_id, glass, number, value, comment in self._parts(taster_id):
            if value is not None:
                points[seat_id, glass][number] = value
            if comment is not None:
                written[seat_id, glass][number] = comment
        query = """SELECT seat_id, glass, score FROM seats JOIN servings ON seat_id = seats.id
                   JOIN samples ON samples.id = sample_id
                   WHERE seats.flight_id = ? AND taster_id = coalesce(?, taster_id) AND score IS NOT NULL"""
        scores = {(row[0], row[1]): row[2] for row in self.db.execute(query, (self.flight_id, taster_id))}
        return {
            key: Mark(scores.get(key), tuple(points.get(key, ())), tuple(written.get(key, ())))
            for key in {*scores, *points, *written} - without
        }

    def add(self, given: Mapping[SeatGlass, Mark]) -> None:
        parts = [
            (seat_id, self.sample_ids[glass], "part", number, points, comment)
            for (seat_id, glass), mark in given.items()
            for number, (points, comment) in enumerate(zip_longest(mark.parts, mark.comments))
            if points is not None or comment
        ]
        insert(self.db, parts)

    def on_pad(self, taster_id: int, person: Person) -> Person:
        for _, glass, number, value, comment in self._parts(taster_id):
            if glass in person.entries and value is not None:
                person.entries[glass].parts[number] = value
            if glass in person.entries and comment:
                person.entries[glass].comments[number] = comment
        return person

    def dataset(self, counted: list[Counted], item_in: dict[int, int]) -> Dataset:
        ratings = [
            Rating(
                alias,
                item_in[glass],
                mark.score,
                tuple(points for points in mark.parts if points is not None),
            )
            for _, alias, glass, mark in counted
            if mark.score is not None
        ]
        return Dataset(self.sheet.scale, items(item_in), ratings, self.sheet.parts)

    def _parts(self, taster_id: int | None) -> Iterable[tuple[int, int, int, float | None, str | None]]:
        if not self.sheet.parts:
            return ()
        comment = "comment" if self.with_comments else "NULL"
        return self.select(f"number, value, {comment}", "kind = 'part' ORDER BY number", taster_id)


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
    db: Connection, key: Key, score: float | None, skipped: bool, parts: Mapping[int, float]
) -> tuple[int | None, bool]:
    """Replace a score and its parts. Returns the edit that Undo takes back, and whether this made it."""
    before = values(db, key)
    if previous_parts := rows.to_json(before) if parts != before else None:
        _put_values(db, key, parts)
    query = f"""UPDATE servings SET previous_score = score, previous_skipped = skipped, previous_parts = ?1,
                    edits = edits + 1, score = ?2, skipped = ?3
                WHERE {_SERVING} AND (?1 NOT NULL OR (score, skipped) IS NOT (?2, ?3)) RETURNING edits"""
    if changed := db.execute(query, (previous_parts, score, skipped, *key)).fetchone():
        return changed["edits"], True
    query = f"""SELECT edits FROM servings WHERE {_SERVING}
                AND (previous_parts NOT NULL OR (score, skipped) IS NOT (previous_score, previous_skipped))"""
    earlier = db.execute(query, key).fetchone()
    return earlier and earlier["edits"], False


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
