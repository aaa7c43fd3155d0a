"""House rules that a host can set for one tasting."""

from sqlite3 import Connection
from typing import Literal

from blindpour.inference.scoresheet import Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage.tasting import flights, samples, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def _unscored(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if samples.any_scored_in_tasting(db, flight):
        raise Refusal("People have started scoring under the rules on the board, so those stay as they are.")
    return flight


def set_basis(db: Connection, host: Member, flight_id: int, basis: Literal["adjusted", "mean"]) -> None:
    tastings.change(db, _unscored(db, host, flight_id), basis=basis)


def set_anonymous(db: Connection, host: Member, flight_id: int, anonymous: bool) -> None:
    flight = _unscored(db, host, flight_id)
    if anonymous and any(one.plan == "shares" for one in flights.of_tasting(db, flight.tasting_id)):
        raise Refusal("Each taster's share would show who is behind their pseudonym. Change the plan first.")
    tastings.change(db, flight, anonymous=anonymous)


def set_reveal_to_me(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    tastings.change(db, _unscored(db, host, flight_id), reveal_to_me=is_on)


def set_scoresheet(db: Connection, host: Member, flight_id: int, scoresheet: Scoresheet) -> None:
    """For all flights, as those on different scoresheets cannot be compared."""
    for flight in flights.of_tasting(db, _unscored(db, host, flight_id).tasting_id):
        if scoresheet == flight.scoresheet:
            continue
        flights.change(db, flight, **flights.scoresheet_columns(scoresheet))
        # Or an old Undo would bring back what was entered on the old sheet.
        query = """UPDATE servings SET previous_score = NULL, previous_parts = NULL, edits = edits + 1
                   WHERE seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
        db.execute(query, (flight.id,))


def set_role(db: Connection, host: Member, flight_id: int, role_id: int | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id, "planned", "open", "closed"), role_id=role_id)
