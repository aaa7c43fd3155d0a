"""Changes that a host can make before or after the reveal. None deletes a score."""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import corrections, results
from blindpour.storage.tasting import finalists, flights, lists, samples, seats, tastings
from blindpour.storage.tasting.flights import REPAIRABLE, Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member


def void(db: Connection, host: Member, flight_id: int, glass: int, voided: bool) -> None:
    """Set a glass aside, or restore it. A final follows the heats: at once, or else at its reveal."""
    flight = flights.hosted(db, host, flight_id, *REPAIRABLE)
    flight.require_room_for(Option.VOIDING)
    final = finalists.final_among(flights.of_tasting(db, flight.tasting_id))
    followers = [final] if final and final.revision and final.id != flight.id else []
    with corrections.revising(db, [flight, *followers]):
        before = [set(finalists.voided_in_heats(db, each)) for each in followers]
        _set_voided(db, flight, glass, voided)
        for each, were_voided in zip(followers, before, strict=True):
            for finalist in were_voided.symmetric_difference(finalists.voided_in_heats(db, each)):
                each.require(*REPAIRABLE)
                _set_voided(db, each, finalist, voided)


def _set_voided(db: Connection, flight: Flight, glass: int, voided: bool) -> None:
    rows.update(db, "samples", samples.get(db, flight, glass).id, voided=voided)
    if not samples.poured(db, flight):
        raise Refusal(_("That is the last glass, so it cannot be voided. Cancel instead."))
    if not voided and flight.state in ("planned", "open"):
        lists.serve_late_glass(db, flight, glass)


def excludable(flight: Flight, table: list[seats.Seat]) -> list[seats.Seat]:
    """The seats that a host can leave out.

    An anonymous taster is left out by pseudonym only: by name, two results would unmask them.
    """
    return [seat for seat in table if seat.alias or ((seat.done or seat.excluded) and not flight.anonymous)]


def to_exclude(db: Connection, host: Member, flight_id: int) -> list[seats.Seat]:
    """A seat for each taster whom the host can leave out: from all flights, unless they have pseudonyms."""
    flight = flights.hosted(db, host, flight_id)
    found: dict[int, seats.Seat] = {}
    for each in _reached(db, flight):
        found |= {seat.taster_id: seat for seat in excludable(each, seats.at_table(db, each))}
    return seats.told_apart(list(found.values()))


def _reached(db: Connection, flight: Flight) -> list[Flight]:
    """Following a pseudonym into the other flights would show which are the same person's."""
    return [flight] if flight.anonymous else flights.of_tasting(db, flight.tasting_id)


def exclude(db: Connection, host: Member, flight_id: int, taster: int, excluded: bool) -> None:
    """Set a taster's scores aside, or count them again.

    `taster` is an alias in an anonymous flight, and else a taster's id, which is never reused.
    """
    flight = flights.hosted(db, host, flight_id, *REPAIRABLE)
    for seat in to_exclude(db, host, flight_id):
        if taster == (seat.alias if flight.anonymous else seat.taster_id):
            for each in _reached(db, flight):
                _set_excluded(db, each, seat.taster_id, excluded)
            return
    raise Refusal(_("That taster is not at this table."))


def _set_excluded(db: Connection, flight: Flight, taster_id: int, excluded: bool) -> None:
    for seat in seats.at_table(db, flight):
        if seat.taster_id == taster_id and seat.excluded != excluded:
            flight.require(*REPAIRABLE, "cancelled")
            with corrections.revising(db, [flight] if seat.done else []):
                rows.update(db, "seats", seat.id, excluded=excluded)


def retitle(db: Connection, host: Member, flight_id: int, title: str, category: str) -> None:
    flight = flights.hosted(db, host, flight_id, *REPAIRABLE)
    tidied = tastings.tidy_category(category)
    flight = tastings.change(db, flight, title=tastings.tidy_title(title), category=tidied)
    for each in flights.of_tasting(db, flight.tasting_id):
        results.revise(db, results.mark_unposted(db, each))  # its notices name the title too


def file_under(db: Connection, host: Member, flight_id: int, category: str | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id), category=category)
