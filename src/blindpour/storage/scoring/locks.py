"""Reveal to me: a phone locks its marks for a glass, and may then see the glass and how others scored it."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.tasting import samples, seats
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member

LEAST_ANONYMOUS = 3  # fewer scores could be matched to the people who have tasted so far


class Glimpse(Struct, frozen=True):
    """What a phone may know of a glass that it has locked."""

    sample: Sample
    scores: list[tuple[str | None, float]]  # from other phones, highest first, and unnamed if anonymous


def _awaited(pad: Pad, glass: int) -> list[Person]:
    """Those on this phone who have yet to taste the glass, and would see it with the others."""
    waiting = []
    for person in pad.people:
        entry = person.entries.get(glass)
        is_to_come = person.awaits_list if entry is None else not (entry.done or entry.locked)
        if is_to_come and (person.has_begun or not person.only_lends):
            waiting.append(person)
    return waiting


def is_locked(pad: Pad, glass: int) -> bool:
    """Whether it is locked for everyone on this phone, which a guest who joins later undoes."""
    entries = [person.entries[glass] for person in pad.people if glass in person.entries]
    return bool(entries) and all(entry.locked for entry in entries) and not _awaited(pad, glass)


def can_lock(pad: Pad, glass: int) -> bool:
    entries = [person.entries[glass] for person in pad.people if glass in person.entries]
    if not pad.flight.can_reveal_to_me or _awaited(pad, glass):
        return False
    # On a shared phone a skip looks like a score, and must not be told from one by this.
    return any(entry.done if pad.shared else entry.score is not None for entry in entries)


def require_lockable(pad: Pad, glass: int) -> None:
    if not pad.flight.can_reveal_to_me:
        raise Refusal(_("In this tasting, everyone waits for the reveal."))
    if can_lock(pad, glass):
        return
    if pad.shared:
        raise Unchanged(_("Everyone on this phone has to score glass {glass} first.", glass=glass))
    raise Unchanged(_("You have to score glass {glass} first.", glass=glass))


def lock(db: Connection, member: Member, flight_id: int, glass: int) -> None:
    """Lock the glass for all who share the phone, since they share its screen."""
    pad = pads.load(db, member, flight_id)
    require_lockable(pad, glass)
    sample = samples.get(db, pad.flight, glass)
    query = "SELECT coalesce(max(locked), 0) + 1 FROM servings WHERE sample_id = ?"
    (place,) = db.execute(query, (sample.id,)).fetchone()
    query = """INSERT INTO servings (seat_id, sample_id, locked) VALUES (?, ?, ?)
               ON CONFLICT DO UPDATE SET locked = coalesce(locked, excluded.locked)"""
    for person in pad.people:
        db.execute(query, (pads.seat_of(db, member, pad.flight, person.guest), sample.id, place))


def glimpse(db: Connection, member: Member, flight_id: int, glass: int) -> Glimpse:
    """Load what is in a glass and the others' scores so far, or refuse a phone that has not locked it."""
    pad = pads.load(db, member, flight_id)
    if not is_locked(pad, glass):
        raise Refusal(_("Glass {glass} stays secret until your marks for it are locked.", glass=glass))
    flight, sample = pad.flight, samples.get(db, pad.flight, glass)
    table = {seat.id: seat for seat in seats.at_table(db, flight)}
    query = """SELECT seat_id, score, locked, left_out FROM weighed_servings WHERE sample_id = ?
               ORDER BY score DESC, seat_id"""
    own_places, others = [], []
    for seat_id, score, place, left_out in db.execute(query, (sample.id,)):
        seat = table[seat_id]
        if seat.phone_user_id == member.user_id:
            own_places.append(place)
        elif score is not None and not left_out:
            others.append((seat.name, score, place))
    if not flight.anonymous:
        return Glimpse(sample, [(name, score) for name, score, _place in others])
    # A list that grew between two looks would give away the score of whoever had just tasted.
    own_place = min(filter(None, own_places))
    earlier = [score for _name, score, place in others if place and place < own_place]
    return Glimpse(sample, [(None, score) for score in earlier] if len(earlier) >= LEAST_ANONYMOUS else [])


def any_locked(db: Connection, sample: Sample) -> bool:
    query = "SELECT 1 FROM servings WHERE sample_id = ? AND locked"
    return db.execute(query, (sample.id,)).fetchone() is not None
