"""Writing scores and notes. Every write can be repeated, and returns the pad as it now stands."""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.kinds import score_marks
from blindpour.storage.scoring.kinds.score_marks import Key
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.tasting import flights, lists, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

_SERVING = "seat_id = ? AND sample_id = ?"


class Turn(Struct, frozen=True):
    """One person at one glass."""

    flight_id: int
    guest: int
    glass: int


class OffThePad(Refusal):
    """The pad was showing a glass that has been voided, or has left their list, since."""


class OldScoresheet(Refusal):
    """The pad was showing a scoresheet that the host has replaced since."""

    def __init__(self) -> None:
        super().__init__(_("The host has changed the scoresheet, so that was not saved."))


def keyed_in() -> str:
    """Why a person cannot change what a host has keyed in from a ballot that is tied to them."""
    return _(
        "That was keyed in from your paper ballot, so only the host can correct it. If you "
        "handed in none, tell them: it is a namesake's."
    )


def open_serving(
    db: Connection, member: Member, turn: Turn, stamp: str = "", to_guess: bool = False
) -> tuple[Flight, Key]:
    """Check the rules, and return the key of the turn's row in `servings`, which exists from now on."""
    flight = flights.open_to(db, member, turn.flight_id)
    if stamp and stamp != flight.scoresheet.stamp:
        raise OldScoresheet
    sample = samples.get(db, flight, turn.glass)
    if sample.voided:
        raise OffThePad(_("The host has voided glass {glass}, so it takes no scores.", glass=turn.glass))
    key = (pads.seat_of(db, member, flight, turn.guest), sample.id)
    if flight.plan == "orders" and not lists.holds(db, *key):  # every glass is theirs to ask for
        lists.hand_out(db, flight, key[0])
    if flight.plan and not lists.holds(db, *key):
        raise OffThePad(
            _("Glass {glass} is not on your list, so nothing was saved for it.", glass=turn.glass)
        )
    db.execute("INSERT OR IGNORE INTO servings (seat_id, sample_id) VALUES (?, ?)", key)
    query = f"SELECT locked, keyed_by, skipped FROM servings WHERE {_SERVING}"
    locked, keyed_by, skipped = db.execute(query, key).fetchone()
    if locked:
        raise Unchanged(_("Glass {glass} was locked in order to see what it is.", glass=turn.glass))
    if keyed_by and not to_guess:  # no ballot holds guesses
        if not skipped:  # a gap on it is theirs to fill
            raise Unchanged(keyed_in())
        db.execute(f"UPDATE servings SET keyed_by = NULL WHERE {_SERVING}", key)
    return flight, key


def _open_for_score(db: Connection, member: Member, turn: Turn, stamp: str = "") -> tuple[Flight, Key]:
    flight, key = open_serving(db, member, turn, stamp)
    if not flight.has_scores:
        raise OldScoresheet
    return flight, key


def is_blind(db: Connection, seat_id: int, sample_id: int) -> bool:
    """Whether this taster has yet to see the order or the bottles, and to type anything that is guessed.

    A glass that was revealed to them rules a drink out of a line-up.
    """
    query = """SELECT NOT (knows_bags AND knows_pours) AND NOT knows_bottles
                   AND taster_id NOT IN (SELECT value FROM json_each(known_to))
                   AND NOT EXISTS (SELECT 1 FROM servings JOIN flights ON flights.id = seats.flight_id
                                   WHERE seat_id = seats.id AND locked AND questions LIKE '%"kind":"bottle"%')
               FROM seats, samples WHERE seats.id = ? AND samples.id = ?"""
    return bool(db.execute(query, (seat_id, sample_id)).fetchone()[0])


def after_scoring(db: Connection, member: Member, flight: Flight, changed: bool) -> Pad:
    """Return the pad after a write. A change after a reveal is noted, for the next result to say so."""
    if changed and flight.revision:
        flight = flights.change(db, flight, rescored=True)
    return pads.of_flight(db, member, flight)


def write(
    db: Connection,
    member: Member,
    serving: tuple[Flight, Key],
    score: float | None = None,
    skipped: bool = False,
    parts: Mapping[int, float] = {},
) -> Pad:
    """Replace all that was scored for a serving, and return the pad with what Undo needs."""
    flight, key = serving
    edit, changed = score_marks.write(db, key, score, skipped, parts)
    pad = after_scoring(db, member, flight, changed)
    return structs.replace(pad, edit=edit) if changed else structs.replace(pad, repeated_edit=edit)


def save(
    db: Connection, member: Member, turn: Turn, score: float, note: str | None = None, stamp: str = ""
) -> Pad:
    """Store the one score that a glass gets on a scoresheet without parts."""
    if note:
        _write_note(db, member, turn, note)
    flight, key = _open_for_score(db, member, turn, stamp)
    if flight.scoresheet.parts:
        raise OldScoresheet
    if score not in flight.scale.points:
        raise Unchanged(_("That is not a score here. The scale is {scale}.", scale=flight.scale.describe()))
    return write(db, member, (flight, key), score)


def skip(db: Connection, member: Member, turn: Turn) -> Pad:
    return write(db, member, _open_for_score(db, member, turn), skipped=True)


def clear(db: Connection, member: Member, turn: Turn) -> Pad:
    return write(db, member, _open_for_score(db, member, turn))


def undo(db: Connection, member: Member, turn: Turn, edit: int) -> Pad:
    """Take a serving's last change back, provided that it is still this `edit`."""
    flight, key = _open_for_score(db, member, turn)
    query = f"""UPDATE servings SET score = previous_score, skipped = previous_skipped
                WHERE {_SERVING} AND edits = ?"""
    if not db.execute(query, (*key, edit)).rowcount:
        raise Refusal(
            _("Glass {glass} has changed since, so that can no longer be undone.", glass=turn.glass)
        )
    score_marks.restore(db, key)
    return after_scoring(db, member, flight, changed=True)


def _write_note(db: Connection, member: Member, turn: Turn, note: str) -> None:
    _flight, key = open_serving(db, member, turn)
    db.execute(f"UPDATE servings SET note = ? WHERE {_SERVING}", (limits.tidy(note, limits.NOTE), *key))


def save_notes(db: Connection, member: Member, flight_id: int, notes: dict[Turn, str]) -> Pad:
    """Store notes. An empty note deletes the old one, unless a shared phone kept that one out of sight."""
    pad = pads.load(db, member, flight_id)
    for turn, note in notes.items():
        entry = pad.person(turn.guest).entries.get(turn.glass)
        if note.strip() or (entry and entry.note and not pad.shared):
            _write_note(db, member, turn, note)
    return pads.load(db, member, flight_id)


def swap(db: Connection, member: Member, turn: Turn, other_glass: int, request: int) -> Pad:
    """Exchange what one person entered for two glasses. The same request swaps only once."""
    flight, first = _open_for_score(db, member, turn)
    _flight, second = open_serving(db, member, Turn(turn.flight_id, turn.guest, other_glass))
    query = "UPDATE seats SET last_swap = ? WHERE id = ? AND last_swap IS NOT ?"
    is_new = db.execute(query, (request, first[0], request)).rowcount > 0
    if is_new:
        query = f"SELECT score, skipped, note FROM servings WHERE {_SERVING}"
        ours, theirs = (db.execute(query, key).fetchone() for key in (first, second))
        query = f"""UPDATE servings SET score = ?1, skipped = ?2, note = ?3,
                    previous_score = ?1, previous_skipped = ?2, edits = edits + 1 WHERE {_SERVING}"""
        db.executemany(query, [(*ours, *second), (*theirs, *first)])
        score_marks.exchange(db, first, second)
        query = """UPDATE hidden_notes SET sample_id = iif(sample_id = ?2, ?3, ?2)
                   WHERE seat_id = ?1 AND sample_id IN (?2, ?3)"""
        db.execute(query, (*first, second[1]))
    if is_new and not flight.revision:  # a result gives the answers away
        _exchange_guesses(db, first, second)
    return after_scoring(db, member, flight, is_new)


def _exchange_guesses(db: Connection, first: Key, second: Key) -> None:
    """Swap two servings' guesses. That makes them anew, so they count only if both glasses are blind."""
    are_blind = is_blind(db, *first) and is_blind(db, *second)
    query = f"DELETE FROM marks WHERE {_SERVING} AND kind = 'guess' RETURNING number, value, counts"
    moves = {second: db.execute(query, first).fetchall(), first: db.execute(query, second).fetchall()}
    query = (
        "INSERT INTO marks (seat_id, sample_id, kind, number, value, counts) VALUES (?, ?, 'guess', ?, ?, ?)"
    )
    for key, guesses in moves.items():
        db.executemany(
            query, [(*key, number, value, counts and are_blind) for number, value, counts in guesses]
        )
