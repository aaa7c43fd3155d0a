"""Each taster's own list of glasses, in a flight that has a plan: their servings that have a position."""

from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection

from blindpour.inference import planning
from blindpour.storage.db import rows
from blindpour.storage.tasting.flights import Flight


def _by_seat(pairs: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for seat_id, glass in pairs:
        found.setdefault(seat_id, []).append(glass)
    return found


def by_seat(db: Connection, flight: Flight) -> dict[int, list[int]]:
    """The glasses on each seat's list, in its order, without the voided ones."""
    query = """SELECT seat_id, glass FROM samples JOIN servings ON sample_id = samples.id
               WHERE flight_id = ? AND position AND NOT voided ORDER BY seat_id, position"""
    return _by_seat(db.execute(query, (flight.id,)))


def of_taster(db: Connection, flight: Flight, taster_id: int | None) -> list[int]:
    query = """SELECT glass FROM seats JOIN servings ON seat_id = seats.id
               JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND taster_id = ? AND position AND NOT voided ORDER BY position"""
    return [glass for (glass,) in db.execute(query, (flight.id, taster_id))]


def _of_seat(db: Connection, seat_id: int) -> list[int]:
    query = """SELECT glass FROM servings JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? AND position AND NOT voided ORDER BY position"""
    return [glass for (glass,) in db.execute(query, (seat_id,))]


def holds(db: Connection, seat_id: int, sample_id: int) -> bool:
    query = "SELECT 1 FROM servings WHERE seat_id = ? AND sample_id = ? AND position"
    return db.execute(query, (seat_id, sample_id)).fetchone() is not None


def _counting(db: Connection, flight: Flight, but: int = 0) -> dict[int, list[int]]:
    """The lists without skipped glasses, and without tasters who are left out: neither gives a score."""
    query = """SELECT seat_id, glass FROM seats JOIN servings ON seat_id = seats.id
               JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND seat_id != ? AND position AND NOT (voided OR skipped OR excluded)
               ORDER BY seat_id, position"""
    return _by_seat(db.execute(query, (flight.id, but)))


def _poured(db: Connection, flight: Flight) -> list[int]:
    query = "SELECT glass FROM samples WHERE flight_id = ? AND NOT voided ORDER BY glass"
    return [glass for (glass,) in db.execute(query, (flight.id,))]


def _append(db: Connection, flight: Flight, seat_id: int, glasses: list[int]) -> None:
    """Put glasses on a list. One that their phone has locked can take no score, so it comes as skipped."""
    query = """INSERT INTO servings (seat_id, sample_id, position)
               SELECT ?1, id, (SELECT coalesce(max(position), 0) + 1 FROM servings WHERE seat_id = ?1)
               FROM samples WHERE flight_id = ?2 AND glass = ?3
               ON CONFLICT DO UPDATE SET position = coalesce(position, excluded.position),
               skipped = skipped OR (locked IS NOT NULL AND score IS NULL)"""
    db.executemany(query, [(seat_id, flight.id, glass) for glass in glasses])


def _tasted(db: Connection, seat_id: int) -> list[int]:
    query = """SELECT glass FROM servings JOIN samples ON samples.id = sample_id
               WHERE seat_id = ?1 AND (coalesce(score, note) IS NOT NULL OR skipped OR EXISTS (
                   SELECT 1 FROM marks WHERE seat_id = ?1 AND marks.sample_id = samples.id AND kind != 'guess'
               )) ORDER BY position, glass"""
    return [glass for (glass,) in db.execute(query, (seat_id,))]


def hand_out(db: Connection, flight: Flight, seat_id: int) -> list[int]:
    """This seat's glasses in their order. Under a plan the first call deals them, and later ones repeat them.

    It needs only a seat, so it serves a guest or a paper ballot as well as a member.
    """
    glasses = _poured(db, flight)
    if not flight.plan:
        return glasses
    if not _of_seat(db, seat_id):
        _append(db, flight, seat_id, _tasted(db, seat_id))  # from before there was a plan
        size = flight.share or len(glasses)
        if own := _of_seat(db, seat_id):
            extend(db, flight, seat_id, size - len(own))
        else:
            others = list(_counting(db, flight).values())
            _append(db, flight, seat_id, planning.next_list(glasses, others, size))
    return _of_seat(db, seat_id)


def extend(db: Connection, flight: Flight, seat_id: int, number: int) -> None:
    """Add the glasses that most need another taster to a list."""
    if number < 1:
        return
    own, others = _of_seat(db, seat_id), list(_counting(db, flight, but=seat_id).values())
    _append(db, flight, seat_id, planning.least_served(_poured(db, flight), others, number, own))


def take_back(db: Connection, seat_id: int) -> None:
    """Cut a list down to what has been tasted, so that the rest goes to the next people who ask."""
    query = """UPDATE servings SET position = NULL WHERE seat_id = ? AND
               (SELECT glass FROM samples WHERE id = sample_id) NOT IN (SELECT value FROM json_each(?))"""
    db.execute(query, (seat_id, rows.to_json(_tasted(db, seat_id))))


def serve_late_glass(db: Connection, flight: Flight, glass: int) -> None:
    """Put an added or restored glass on every list or, with shares, on as many as the least served other."""
    if not flight.plan:
        return
    counting, lists = _counting(db, flight), by_seat(db, flight)
    without = [seat_id for seat_id in lists if glass not in lists[seat_id]]
    if flight.share and flight.share < len(_poured(db, flight)):
        served = Counter(one for theirs in counting.values() for one in theirs)
        usual = min(served[other] for other in _poured(db, flight) if other != glass)
        without = [seat_id for seat_id in without if seat_id in counting]
        # The shortest lists first, and then the latest to arrive, who are likeliest to be there still.
        without.sort(key=lambda seat_id: (len(lists[seat_id]), -seat_id))
        without = without[: max(0, usual - served[glass])]
    for seat_id in without:
        _append(db, flight, seat_id, [glass])
