"""Scoring in parts: one part, a whole sheet, and comments. Every write can be repeated."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from blindpour.inference.scoresheet import Part
from blindpour.storage import limits
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.kinds import score_marks
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import OldScoresheet, Turn
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def _part(flight: Flight, number: int) -> Part:
    parts = flight.scoresheet.parts
    if number not in range(len(parts)):
        raise OldScoresheet
    return parts[number]


def _total(flight: Flight, given: Mapping[int, float]) -> float | None:
    return round(sum(given.values()), 6) if len(given) == len(flight.scoresheet.parts) else None


def save_part(db: Connection, member: Member, turn: Turn, number: int, value: float, stamp: str) -> Pad:
    """Store the points for one part. `stamp` is that of the scoresheet which the pad showed."""
    flight, key = scores.open_serving(db, member, turn, stamp)
    given = score_marks.values(db, key) | {number: _part(flight, number).checked(value)}
    return scores.write(db, member, (flight, key), _total(flight, given), parts=given)


def save_sheet(db: Connection, member: Member, turn: Turn, sheet: Sequence[float], note: str | None) -> Pad:
    if note:
        scores.save_notes(db, member, turn.flight_id, {turn: note})
    flight, key = scores.open_serving(db, member, turn)
    given = {number: _part(flight, number).checked(value) for number, value in enumerate(sheet)}
    return scores.write(db, member, (flight, key), _total(flight, given), parts=given)


def save_comments(
    db: Connection,
    member: Member,
    flight_id: int,
    comments: Mapping[tuple[Turn, int], str],
    notes: dict[Turn, str],
    stamp: str,
) -> Pad:
    """Store comments, given by turn and part, and notes.

    An empty one deletes only what the form has shown. `stamp` is that of the form's scoresheet.
    """
    shared = pads.load(db, member, flight_id).shared
    for (turn, number), comment in comments.items():
        if comment.strip() or not shared:
            flight, key = scores.open_serving(db, member, turn, stamp)
            _part(flight, number)
            score_marks.write_comments(db, key, {number: limits.tidy(comment, limits.COMMENT)})
    return scores.save_notes(db, member, flight_id, notes)
