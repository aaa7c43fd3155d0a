"""Closing times. They live in the database, and firing one is what clears it, so each fires once."""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.hosting import closing, finals, headway
from blindpour.storage.reveal import posts, results
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

DAY = 24 * 60 * 60
MAX_DAYS = 90

_TIMED = "SELECT * FROM full_flights WHERE state = 'open' AND closes_at IS NOT NULL"


def schedule(
    db: Connection, host: Member, flight_id: int, closes_at: int | None, auto_reveal: bool, now: int
) -> None:
    """Set, move or remove the closing time. Its reminder comes with a quarter of the time left, or a day."""
    flight = flights.hosted(db, host, flight_id, "open")
    if flight.opens_at:
        raise Unchanged(_("A calendar's days close by its dates, under **Calendar**."))
    if closes_at == flight.closes_at or closes_at is None:
        results.mark_unposted(db, flight, closes_at=closes_at, auto_reveal=auto_reveal)
        return
    if not 60 <= closes_at - now <= MAX_DAYS * DAY:
        raise Refusal(_("Scoring can close between one minute and {days} days from now.", days=MAX_DAYS))
    remind_at = closes_at - min((closes_at - now) // 4, DAY)
    results.mark_unposted(db, flight, closes_at=closes_at, remind_at=remind_at, auto_reveal=auto_reveal)


def take_reminders(db: Connection, now: int) -> list[Flight]:
    """Add the reminders that are due to the notices. One whose closing time has also passed is dropped."""
    due = rows.select(db, Flight, f"{_TIMED} AND closes_at > ? AND remind_at <= ? AND NOT reminded", now, now)
    return [posts.add_notice(db, flights.change(db, flight, reminded=True), "reminder") for flight in due]


def close_due(db: Connection, now: int) -> list[Flight]:
    """Close the flights whose time has come, start their automatic reveals, and return them."""
    closed = []
    for flight in rows.select(db, Flight, f"{_TIMED} AND closes_at <= ?", now):
        flight = results.mark_unposted(db, flight, state="closed", closes_at=None)
        # What a host would be warned against, and could not take back, is left to them.
        if flight.auto_reveal and not headway.too_few(db, flight) and not finals.is_due(db, flight):
            db.execute("SAVEPOINT reveal")
            try:
                flight = closing.start_reveal(db, flight)
            except Refusal:  # with nothing to rank it only closes
                db.execute("ROLLBACK TO reveal")
            db.execute("RELEASE reveal")
        if flight.state == "closed":
            flight = posts.add_notice(db, flight, "closing")
        closed.append(flight)
    return closed
