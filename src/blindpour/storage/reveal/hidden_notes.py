"""Notes and comments that a host has taken down.

Hiding moves the text into a table of its own, so that nothing which reads notes can show it by mistake.
"""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.reveal.remarks import Remark, labelled
from blindpour.storage.scoring.kinds import score_marks
from blindpour.storage.scoring.kinds.score_marks import Key
from blindpour.storage.tasting import flights, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def _text(db: Connection, key: Key, part: int | None) -> str | None:
    if part is not None:
        return score_marks.comments(db, key).get(part)
    row = db.execute("SELECT note FROM servings WHERE seat_id = ? AND sample_id = ?", key).fetchone()
    return row["note"] if row else None


def _write(db: Connection, key: Key, part: int | None, text: str | None) -> None:
    if part is None:
        db.execute("UPDATE servings SET note = ? WHERE seat_id = ? AND sample_id = ?", (text, *key))
    else:
        score_marks.write_comments(db, key, {part: text})


def hide(db: Connection, host: Member, flight_id: int, remark: Remark) -> None:
    """Hide a note, or the comment on a part. Hiding it twice changes nothing."""
    flight = flights.hosted(db, host, flight_id, "revealed")
    key, part = (remark.seat_id, samples.get(db, flight, remark.glass).id), remark.part
    if text := _text(db, key, part):
        rows.insert(db, "hidden_notes", seat_id=key[0], sample_id=key[1], part=part, text=text)
        _write(db, key, part, None)
        results.mark_unposted(db, flight)


def bring_back(db: Connection, host: Member, flight_id: int, remark: Remark) -> None:
    flight = flights.hosted(db, host, flight_id, "revealed")
    query = """DELETE FROM hidden_notes WHERE id = ? AND seat_id IN (SELECT id FROM seats WHERE flight_id = ?)
               RETURNING seat_id, sample_id, part, text"""
    for seat_id, sample_id, part, text in db.execute(query, (remark.hidden_id, flight.id)).fetchall():
        if _text(db, (seat_id, sample_id), part):
            raise Unchanged(_("Its author has since written another in its place."))
        _write(db, (seat_id, sample_id), part, text)
        results.mark_unposted(db, flight)


def by_glass(db: Connection, flight: Flight, seat_id: int) -> dict[int, list[str]]:
    """One taster's hidden notes and comments, for their own copy of their data."""
    query = """SELECT glass, part, text FROM hidden_notes JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? ORDER BY part, hidden_notes.id"""
    found: dict[int, list[str]] = {}
    for glass, part, text in db.execute(query, (seat_id,)):
        found.setdefault(glass, []).append(labelled(flight, part, text))
    return found
