"""Closing, revealing, cancelling and reopening a flight."""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.hosting import identities
from blindpour.storage.reveal import posts, results
from blindpour.storage.tasting import finalists, flights, samples, seats
from blindpour.storage.tasting.flights import UNFINISHED, Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member


def close(db: Connection, host: Member, flight_id: int) -> None:
    flight = flights.hosted(db, host, flight_id, "open", "closed")
    results.mark_unposted(db, flight, state="closed", closes_at=None)


def reveal(db: Connection, host: Member, flight_id: int, one_by_one: bool) -> Flight:
    """Start the reveal of a flight, at the word of a host."""
    return start_reveal(db, flights.hosted(db, host, flight_id, "open", "closed"), one_by_one)


def start_reveal(db: Connection, flight: Flight, one_by_one: bool = False) -> Flight:
    identities.take_suggestions(db, flight)
    return results.close_and_request(db, flight, one_by_one)


def can_cancel(db: Connection, flight: Flight) -> bool:
    """Whether a flight may be cancelled.

    What the channel has seen stays in history, unless no score is left to reveal it again with.
    """
    return not flight.revision or not results.has_ratings(db, flight)


def cancel_flight(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id, "planned", "open", "closed", "cancelled")
    if not can_cancel(db, flight):
        raise Refusal(_("This has had a result, so `/reveal` is the way to finish it."))
    return results.mark_unposted(db, flight, state="cancelled", closes_at=None)


def cancel(db: Connection, host: Member, flight_id: int) -> None:
    """Cancel all flights of a tasting that have not been revealed."""
    asked = flights.hosted(db, host, flight_id, "planned", "open", "closed", "cancelled")
    for flight in flights.of_tasting(db, asked.tasting_id):
        if flight.state in UNFINISHED:
            cancel_flight(db, host, flight.id)
            flights.change(db, flight, resumes_as="planned" if flight.state == "planned" else "open")


def _turn_in_channel(flight: Flight) -> tuple[int, int | None, int, bool]:
    """The parameters of a query for the tastings of its kind that came before or after it."""
    return flight.server_id, flight.channel_id, flight.turn, flight.is_calendar


def running_beside(db: Connection, flight: Flight) -> Flight | None:
    """An unfinished flight of another tasting in the same channel. Only a calendar blocks a calendar."""
    running = flights.running(db, flight.server_id, flight.channel_id, flight.is_calendar)
    return running if running and running.tasting_id != flight.tasting_id and not flight.is_upcoming else None


def _obstacle(db: Connection, host: Member, flight: Flight) -> str | None:
    """Why the flight cannot be reopened, if it cannot."""
    if flight.channel_id is None:
        return _("This tasting has no channel, so it cannot be reopened.")
    if flight.revision and (why := flight.obstacle_to(Option.REOPENING)):
        return why
    final = finalists.final_among(flights.of_tasting(db, flight.tasting_id))
    if flight.is_final and final and final.id != flight.id:
        return _("Another final has been poured since. Cancel that one first.")
    running = running_beside(db, flight)
    if flight.state == "cancelled":
        # A successor that holds no score yet gives way, and can come back in its turn.
        if running and (
            samples.any_scored_in_tasting(db, running) or not flights.may_host(db, host, running)
        ):
            return _(
                "Another tasting is running here. Once that is revealed or cancelled, this one can come back."
            )
        return None
    query = """SELECT 1 FROM full_flights
               WHERE server_id = ? AND channel_id = ? AND turn > ?
               AND is_calendar = ? AND state = 'revealed'"""
    overtaken = db.execute(query, _turn_in_channel(flight)).fetchone()
    if running or (overtaken and flight.state == "revealed"):
        return _("This channel has started another tasting since, so this one cannot be reopened.")
    return None


def can_reopen(db: Connection, host: Member, flight: Flight) -> bool:
    return _obstacle(db, host, flight) is None


def cancelled_before(db: Connection, host: Member, flight: Flight) -> Flight | None:
    """The tasting with scores that was cancelled to make room for this one, if they may bring it back."""
    query = """SELECT * FROM full_flights
               WHERE server_id = ? AND channel_id = ? AND turn < ?
               AND is_calendar = ? AND NOT is_upcoming ORDER BY turn DESC, id DESC"""
    for earlier in rows.select(db, Flight, query, *_turn_in_channel(flight)):
        if earlier.state != "cancelled":
            break
        if samples.any_scored(db, earlier):
            return earlier if flights.may_host(db, host, earlier) else None
    return None


def reopen(db: Connection, host: Member, flight_id: int) -> Flight | None:
    """Take back a close, a reveal or a cancellation. Returns the tasting that gave way to it, if one did."""
    flight = flights.hosted(db, host, flight_id)
    if flight.state in ("planned", "open"):
        return None
    if obstacle := _obstacle(db, host, flight):
        raise Refusal(obstacle)
    if successor := running_beside(db, flight):
        cancel(db, host, successor.id)
    together = [flight]
    if flight.resumes_as:
        together = [other for other in flights.of_tasting(db, flight.tasting_id) if other.resumes_as]
    for other in together:
        _resume(db, other)
    return successor


def _resume(db: Connection, flight: Flight) -> None:
    state = "planned" if flight.is_upcoming else flight.resumes_as or "open"
    reopened = results.mark_unposted(db, flight, state=state, resumes_as=None, reminded=False)
    if flight.state in ("showing", "revealed"):
        posts.announce_reopening(db, reopened)
    if not flight.revision:  # names typed since the close are now known while scoring goes on
        seats.mark_knowers(db, flight)
