"""House rules that a host can set for one tasting."""

from sqlite3 import Connection
from typing import Literal

from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.tasting import bottles, flights, options, samples, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member


def _before_scoring(db: Connection, host: Member, flight_id: int, wanted: Option | None = None) -> Flight:
    """The flight, provided that its rules can still change, and that its whole tasting allows the option."""
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if samples.any_scored_in_tasting(db, flight):
        raise Refusal(
            _("People have started scoring under the rules on the board, so those stay as they are.")
        )
    if wanted:
        for each in flights.of_tasting(db, flight.tasting_id):
            each.require_room_for(wanted)
    return flight


def set_basis(db: Connection, host: Member, flight_id: int, basis: Literal["adjusted", "mean"]) -> None:
    flight = _before_scoring(db, host, flight_id, Option.PLAIN_MEAN if basis == "mean" else None)
    tastings.change(db, flight, basis=basis)


def set_anonymous(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    flight = _before_scoring(db, host, flight_id, Option.ANONYMOUS if is_on else None)
    tastings.change(db, flight, anonymous=is_on)


def can_leave_out_own_scores(db: Connection, flight: Flight) -> bool:
    """Whether they count now, and it is not too late to change that."""
    is_in_time = flight.state in ("planned", "open") and not samples.any_scored_in_tasting(db, flight)
    return is_in_time and not flight.own_scores_out and flight.allows(Option.OWN_SCORES_OUT)


def set_own_scores_out(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    flight = _before_scoring(db, host, flight_id, Option.OWN_SCORES_OUT if is_on else None)
    tastings.change(db, flight, own_scores_out=is_on)


def set_reveal_to_me(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    flight = _before_scoring(db, host, flight_id, Option.REVEAL_TO_ME if is_on else None)
    tastings.change(db, flight, reveal_to_me=is_on)


def unfit(db: Connection, flight: Flight, scoresheet: Scoresheet) -> str | None:
    """Why this tasting cannot have that scoresheet, if it cannot."""
    in_use = flight.options - {Option.OWN_SCORES_OUT}  # which lapses where it cannot apply
    if bottles.brought(db, flight):
        in_use.add(Option.BOTTLES)
    fault = scoresheet.fault_with(len(samples.of_tasting(db, flight)), len(samples.poured(db, flight)))
    return options.obstacle(options.implied_by(scoresheet), in_use) or fault


def set_scoresheet(db: Connection, host: Member, flight_id: int, scoresheet: Scoresheet) -> None:
    """Set the scoresheet of all flights, as those on different ones cannot be compared."""
    asked = _before_scoring(db, host, flight_id)
    if why := unfit(db, asked, scoresheet):
        raise Unchanged(why)
    if options.obstacle(options.implied_by(scoresheet), {Option.OWN_SCORES_OUT}):
        tastings.change(db, asked, own_scores_out=False)
    for flight in flights.of_tasting(db, asked.tasting_id):
        if scoresheet == flight.scoresheet:
            continue
        flights.change(db, flight, **flights.scoresheet_columns(scoresheet))
        # Or an old Undo would bring back what was entered on the old sheet.
        query = """UPDATE servings SET previous_score = NULL, previous_parts = NULL, edits = edits + 1,
                   skipped = skipped AND ?
                   WHERE seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
        db.execute(query, (not scoresheet.deals_cups, flight.id))


def set_role(db: Connection, host: Member, flight_id: int, role_id: int | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id, "planned", "open", "closed"), role_id=role_id)
