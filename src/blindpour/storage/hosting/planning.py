"""Planning a tasting for a later date. Until it opens, all its flights are planned and its channel is free.

What is due follows from the stored date, so a restart or a repeated look changes nothing.
"""

from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.hosting import opening
from blindpour.storage.reveal import posts, results
from blindpour.storage.tasting import flights, samples, tastings
from blindpour.storage.tasting.flights import UNFINISHED, Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member

DAY = 24 * 60 * 60
OPENS_WITHIN = DAY // 2  # of its date. Any later, and the evening is over: the host must say what happens
_DATE_LAG = 10 * 60  # by which the date of a tasting that nobody has scored may trail the clock


def set_date(db: Connection, host: Member, flight_id: int, starts_at: int, now: int) -> Flight:
    """Move a planned tasting, or put off one that has no scores. Returns its flight at hand."""
    asked = flights.hosted(db, host, flight_id, "planned", "open", "closed")
    asked.require_room_for(Option.LATER_DATE)
    if samples.any_scored_in_tasting(db, asked):
        raise Unchanged(_("People have started scoring, so the tasting cannot be put off."))
    if not 60 <= starts_at - now <= limits.DAYS_AHEAD * DAY:
        raise Unchanged(_("A tasting can be planned between one minute and a year ahead."))
    upcoming = flights.upcoming(db, asked.server_id, asked.channel_id)
    if sum(one.tasting_id != asked.tasting_id for one in upcoming) >= limits.UPCOMING:
        raise Unchanged(_("A channel holds {most} planned tastings at most.", most=limits.UPCOMING))
    for flight in flights.of_tasting(db, asked.tasting_id):
        posts.withdraw_notices(db, flight)
        results.mark_unposted(db, flight)
        if flight.state in ("open", "closed"):
            flights.change(db, flight, state="planned", opens_first=True, closes_at=None, reminded=False)
    tastings.change(db, asked, is_upcoming=True, held_at=starts_at)
    return flights.at_hand(db, asked.tasting_id)


def open_now(db: Connection, host: Member, flight_id: int, now: int) -> None:
    """Open a planned tasting at the word of a host, before or after its date."""
    flight = flights.at_hand(db, flights.hosted(db, host, flight_id, "planned", "open").tasting_id)
    if not flight.is_upcoming:
        return
    if running := _in_the_way(db, flight):
        raise tastings.StillRunning(running)
    _open(db, flight, now)


def _in_the_way(db: Connection, flight: Flight) -> Flight | None:
    return flights.running(db, flight.server_id, flight.channel_id, is_calendar=False)


def _open(db: Connection, at_hand: Flight, now: int) -> None:
    """Open the flights that its format would have opened at the start, with one notice for them all."""
    turn = tastings.next_turn(db, at_hand.server_id, at_hand.channel_id)
    tastings.change(db, at_hand, is_upcoming=False, held_at=now, turn=turn)
    planned = [one for one in flights.of_tasting(db, at_hand.tasting_id) if one.state == "planned"]
    first = [one for one in planned if one.opens_first] or planned[:1]
    for flight in first:
        results.mark_unposted(db, opening.begin(db, flight), opens_first=True)
    posts.add_notice(db, first[0], "start")


def open_due(db: Connection, now: int) -> list[Flight]:
    """Open the planned tastings whose time has come, and return them. Of any other, tell the channel once."""
    query = """SELECT tastings.id FROM tastings WHERE is_upcoming AND held_at <= ?
               AND EXISTS (SELECT 1 FROM flights WHERE tasting_id = tastings.id AND state = 'planned')
               ORDER BY held_at, id"""
    opened = []
    for (tasting_id,) in db.execute(query, (now,)).fetchall():
        flight = flights.at_hand(db, tasting_id)
        if now - (flight.held_at or 0) > OPENS_WITHIN:
            posts.add_notice_once(db, flight, "missed", replacing="held_up")
        elif _in_the_way(db, flight):
            posts.add_notice_once(db, flight, "held_up")
        else:
            _open(db, flight, now)
            opened.append(flight)
    return opened


def follow_dates(db: Connection, now: int) -> None:
    """Move the date of a planned tasting along until scoring begins: it may open with nobody there."""
    query = "SELECT * FROM full_flights WHERE opens_first AND NOT is_upcoming AND held_at <= ?"
    for flight in rows.select(db, Flight, query, now - _DATE_LAG):
        if flight.state in UNFINISHED and not flight.revision and not samples.has_begun(db, flight):
            tastings.change(db, flight, held_at=now)
        else:
            flights.change(db, flight, opens_first=False)


def planned_without_board(db: Connection, server_id: int, channel_id: int, title: str) -> Flight | None:
    """The tasting that an earlier try has planned, if the answer to that try was lost."""
    for flight in flights.upcoming(db, server_id, channel_id):
        if flight.title == tastings.tidy_title(title) and not posts.board(db, flight.tasting_id):
            return flight
    return None
