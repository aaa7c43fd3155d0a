"""House rules that a host can set for one tasting."""

from sqlite3 import Connection
from typing import Literal

from blindpour.inference.scoresheet import SCORED, Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage.tasting import bottles, flights, samples, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

_GAP_UNMASKS = "The gap that an own score leaves would show who is behind a pseudonym."


def _unscored(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if samples.any_scored_in_tasting(db, flight):
        raise Refusal("People have started scoring under the rules on the board, so those stay as they are.")
    return flight


def set_basis(db: Connection, host: Member, flight_id: int, basis: Literal["adjusted", "mean"]) -> None:
    tastings.change(db, _unscored(db, host, flight_id), basis=basis)


def set_anonymous(db: Connection, host: Member, flight_id: int, anonymous: bool) -> None:
    flight = _unscored(db, host, flight_id)
    if anonymous:
        flight.refuse_if_triangle("pseudonyms: its result names nobody")
    if anonymous and any(one.plan == "shares" for one in flights.of_tasting(db, flight.tasting_id)):
        raise Refusal("Each taster's share would show who is behind their pseudonym. Change the plan first.")
    if anonymous and flight.leaves_out_own:
        raise Refusal(f"{_GAP_UNMASKS} Under People, **Entrants**, count own scores first.")
    tastings.change(db, flight, anonymous=anonymous, own_scores_out=flight.own_scores_out and not anonymous)


def set_own_scores_out(db: Connection, host: Member, flight_id: int, left_out: bool) -> None:
    flight = _unscored(db, host, flight_id)
    if left_out and flight.anonymous:
        raise Refusal(f"{_GAP_UNMASKS} Nothing was changed.")
    tastings.change(db, flight, own_scores_out=left_out)


def set_reveal_to_me(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    tastings.change(db, _unscored(db, host, flight_id), reveal_to_me=is_on)


def unfit(db: Connection, flight: Flight, scoresheet: Scoresheet) -> str | None:
    """Why this tasting cannot have that scoresheet, if it cannot."""
    if scoresheet.kind in SCORED:
        return None
    glasses = len(samples.of_tasting(db, flight))
    if flight.is_calendar:
        return "A calendar needs scores: a day's glass cannot be ranked alone."
    if scoresheet.kind == "ranking":
        return "A ranking needs two samples or more." if glasses < 2 else None
    if glasses != 2 or len(samples.poured(db, flight)) != 2:
        return "A triangle test compares two drinks, so start it with `samples: 2`."
    if flight.plan or flight.game or flight.anonymous or bottles.bringer_names(db, flight):
        return "A triangle test has no plan, guessing game, pseudonyms or brought bottles."
    return None


def set_scoresheet(db: Connection, host: Member, flight_id: int, scoresheet: Scoresheet) -> None:
    """Set the scoresheet of all flights, as those on different ones cannot be compared."""
    asked = _unscored(db, host, flight_id)
    if why := unfit(db, asked, scoresheet):
        raise Refusal(f"{why} Nothing was changed.")
    for flight in flights.of_tasting(db, asked.tasting_id):
        if scoresheet == flight.scoresheet:
            continue
        flights.change(db, flight, **flights.scoresheet_columns(scoresheet))
        # Or an old Undo would bring back what was entered on the old sheet.
        query = """UPDATE servings SET previous_score = NULL, previous_parts = NULL, edits = edits + 1,
                   skipped = skipped AND ?
                   WHERE seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
        db.execute(query, (scoresheet.kind != "triangle", flight.id))


def set_role(db: Connection, host: Member, flight_id: int, role_id: int | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id, "planned", "open", "closed"), role_id=role_id)
