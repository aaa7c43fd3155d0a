"""Ranking the glasses on a pad. Every write can be repeated, and returns the pad as it now stands."""

from sqlite3 import Connection

from blindpour.refusal import Unchanged
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.kinds import place_marks
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import OldScoresheet
from blindpour.storage.tasting.tasters import Member


def _load(db: Connection, member: Member, flight_id: int, guest: int) -> tuple[Pad, Person]:
    pad = pads.load(db, member, flight_id)
    if pad.flight.kind != "ranking":
        raise OldScoresheet
    if any(entry.on_paper for entry in pad.person(guest).entries.values()):
        raise Unchanged(scores.keyed_in())
    return pad, pad.person(guest)


def _write(
    db: Connection, member: Member, pad: Pad, person: Person, groups: list[list[int]], skipped: list[int]
) -> Pad:
    if not person.entries or (groups, skipped) == (person.groups, person.skipped):
        return pad
    seat_id = pads.seat_of(db, member, pad.flight, person.guest)
    late = person.late if len(groups) >= len(person.groups) else []
    place_marks.write(db, pad.flight, seat_id, groups, skipped, late)
    return scores.after_scoring(db, member, pad.flight, changed=True)


def place(db: Connection, member: Member, flight_id: int, guest: int, glass: int, at: int | None) -> Pad:
    """Give a glass the next place, or the one after the first `at` groups, unless it has one."""
    pad, person = _load(db, member, flight_id, guest)
    if glass not in (*person.waiting, *person.skipped):
        return pad
    skipped = [other for other in person.skipped if other != glass]
    groups = [list(group) for group in person.groups]
    if at == len(groups) and person.has_stopped:
        groups[-1].append(glass)
    else:
        groups.insert(len(groups) if at is None else at, [glass])
    return _write(db, member, pad, person, groups, skipped)


def stop(db: Connection, member: Member, flight_id: int, guest: int) -> Pad:
    """Let the remaining glasses share the last place."""
    pad, person = _load(db, member, flight_id, guest)
    if not (person.groups and person.waiting):
        return pad
    return _write(db, member, pad, person, [*person.groups, person.waiting], person.skipped)


def cut_back(db: Connection, member: Member, flight_id: int, guest: int, had: int, keep: int) -> Pad:
    """Keep only the first places. Taking how many they had stops an old pad from undoing newer taps."""
    pad, person = _load(db, member, flight_id, guest)
    if had != len(person.groups):
        return pad
    return _write(db, member, pad, person, person.groups[:keep], person.skipped)


def skip(db: Connection, member: Member, flight_id: int, guest: int, glass: int) -> Pad:
    """Leave out a glass that they did not taste, so that it does not count as their last."""
    pad, person = _load(db, member, flight_id, guest)
    if glass not in person.entries or glass in person.skipped:
        return pad
    groups = [[other for other in group if other != glass] for group in person.groups]
    return _write(db, member, pad, person, list(filter(None, groups)), [*person.skipped, glass])
