"""A triangle test: a taster's cups and pick, and the list for whoever pours. Every write can be repeated."""

from sqlite3 import Connection

from blindpour.inference.triangle import Trial
from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.kinds.cup_marks import CupMarks
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import OldScoresheet
from blindpour.storage.tasting import flights, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.seats import Seat
from blindpour.storage.tasting.tasters import Member


def has_seen_list(db: Connection, member: Member, flight: Flight) -> bool:
    query = "SELECT 1 FROM seats WHERE flight_id = ? AND taster_id = ? AND saw_cups"
    return db.execute(query, (flight.id, tasters.find(db, member))).fetchone() is not None


def _blind_seat(db: Connection, member: Member, flight_id: int, guest: int) -> tuple[CupMarks, int]:
    flight = flights.open_to(db, member, flight_id)
    if flight.kind != "triangle":
        raise OldScoresheet
    if guest == pads.OWNER and has_seen_list(db, member, flight):
        raise Unchanged(_("You have seen the pouring list, so you cannot pick."))
    return CupMarks(db, flight.id, flight.scoresheet), pads.seat_of(db, member, flight, guest)


def ask_for_cups(db: Connection, member: Member, flight_id: int, guest: int) -> Pad:
    cups, seat_id = _blind_seat(db, member, flight_id, guest)
    cups.deal(seat_id)
    return pads.load(db, member, flight_id)


def pick(
    db: Connection, member: Member, flight_id: int, guest: int, code: int, prefers_pick: bool | None
) -> Pad:
    cups, seat_id = _blind_seat(db, member, flight_id, guest)
    cups.pick(seat_id, code, prefers_pick)
    return pads.load(db, member, flight_id)


def pouring_list(db: Connection, host: Member, flight_id: int) -> list[tuple[Seat, Trial]]:
    """Everyone's cups, without their picks. Whoever asks for it can no longer pick."""
    flight = flights.hosted(db, host, flight_id, "open")
    if flight.kind != "triangle":
        raise Refusal(_("This is no longer a triangle test."))
    rows.update(db, "seats", seats.take(db, flight, tasters.enrol(db, host)), saw_cups=True)
    dealt = {
        seat_id: Trial(one.codes, one.glasses)
        for seat_id, one in CupMarks(db, flight.id, flight.scoresheet).trials().items()
    }
    return [(seat, dealt[seat.id]) for seat in seats.at_table(db, flight) if seat.id in dealt]
