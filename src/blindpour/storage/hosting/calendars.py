"""A calendar: a tasting with a flight a day, each of which opens and is revealed by itself.

All that is due follows from the stored times and states, so a restart or a repeated turn changes nothing.
"""

import datetime
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from msgspec import Struct, json

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.hosting import opening, splitting
from blindpour.storage.hosting.splitting import Share
from blindpour.storage.reveal import posts, results
from blindpour.storage.tasting import bottles, flight_names, flights, samples, tastings
from blindpour.storage.tasting.flight_names import Stock
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member

HOUR = 60 * 60
LEAST_OPEN = 12 * HOUR  # what a day gets that opens late, or again
MISSED_AFTER = HOUR  # a reveal that is later than this was missed, and tasters could not score meanwhile


class Schedule(Struct, frozen=True):
    first: datetime.date
    time: datetime.time
    zone: str
    days_open: int

    def moment(self, day: int) -> int:
        """When the day of this number begins, counting from 0. It keeps to the clock when that changes."""
        date = self.first + datetime.timedelta(day)
        return int(datetime.datetime.combine(date, self.time, ZoneInfo(self.zone)).timestamp())

    def day_from(self, moment: int) -> int:
        """The number of the first day that begins at this moment or later."""
        day = (datetime.datetime.fromtimestamp(moment, ZoneInfo(self.zone)).date() - self.first).days
        return day if self.moment(day) >= moment else day + 1


def schedule_of(db: Connection, flight: Flight) -> Schedule | None:
    (stored,) = db.execute("SELECT schedule FROM tastings WHERE id = ?", (flight.tasting_id,)).fetchone()
    return json.decode(stored, type=Schedule) if stored else None


def days_of(db: Connection, flight: Flight) -> list[Flight]:
    """A calendar's flights, less any that was added for the host to open."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    return [day for day in siblings if day.opens_at] or siblings


def lay_out(db: Connection, host: Member, flight: Flight, days: int) -> None:
    """Turn a tasting that has no scores into a calendar. It has no dates yet, so no day is open."""
    if samples.any_scored_in_tasting(db, flight):
        raise Unchanged(_("People have started scoring, so this cannot become a calendar."))
    flight.require_room_for(Option.CALENDAR)
    other = flights.running(db, flight.server_id, flight.channel_id, is_calendar=True)
    if other and other.tasting_id != flight.tasting_id:
        raise Refusal(_("A channel holds one calendar at a time. Start this one in a thread."))
    glasses = max(days, len(samples.of_tasting(db, flight)))
    shares = splitting.evenly(glasses, flight_names.numbered("day", days))
    for day in splitting.split(db, host, flight.id, shares):
        results.mark_unposted(db, day, state="planned", closes_at=None, remind_at=None)
    tastings.change(db, flights.get(db, flight.server_id, flight.tasting_id), is_calendar=True)


def _resize(db: Connection, host: Member, first: Flight, days: int) -> None:
    """Add days like the smallest, or take days off the end."""
    existing = flights.of_tasting(db, first.tasting_id)
    if existing != days_of(db, first) or any(day.state != "planned" for day in existing[days:]):
        raise Unchanged(_("A day that has begun stays in the calendar."))
    shares = splitting.shares(db, host, first.id)[:days]
    fewest = min(share.glasses for share in shares)
    shares += [Share(name, fewest) for name in flight_names.numbered("day", days)[len(shares) :]]
    for day in splitting.split(db, host, first.id, shares):
        flights.change(db, day, opens_at=None)


def day_with_room(db: Connection, flight: Flight) -> Flight:
    """The day for one more glass: the last if it is still to open and short of one, or else a new day."""
    days = days_of(db, flight)
    is_short = len(samples.by_glass(db, days[-1])) < len(samples.by_glass(db, days[0]))
    if days[-1].state == "planned" and is_short:
        return days[-1]
    if len(days) >= limits.FLIGHTS:
        raise Unchanged(_("A calendar has {most} days at most, and all are full.", most=limits.FLIGHTS))
    day = splitting.add_flight(db, days[-1], Stock("day", len(days) + 1))
    schedule = schedule_of(db, flight)
    return flights.change(db, day, opens_at=schedule and schedule.moment(len(days)))


def _put_off(db: Connection, first: Flight, schedule: Schedule, now: int) -> None:
    """Send days that a wrong date opened back to waiting, unless someone has scored them."""
    for number, day in enumerate(days_of(db, first)):
        is_postponed = day.opens_at and day.opens_at <= now < schedule.moment(number)
        if is_postponed and day.state == "open" and not samples.any_scored(db, day):
            results.mark_unposted(db, day, state="planned", closes_at=None)
            posts.withdraw_notices(db, day)


def arrange(db: Connection, host: Member, flight_id: int, days: int, schedule: Schedule, now: int) -> None:
    """Set a calendar's length and dates, or make one of a tasting. Days that are due open at once."""
    asked = flights.hosted(db, host, flight_id)
    if flights.at_hand(db, asked.tasting_id).state not in flights.UNFINISHED:
        raise Unchanged(_("This tasting is over."))
    if not 2 <= days <= limits.FLIGHTS:
        raise Unchanged(_("A calendar has 2 to {most} days.", most=limits.FLIGHTS))
    if not 1 <= schedule.days_open <= limits.FLIGHTS:
        raise Unchanged(_("A day can stay open for 1 to {most} days.", most=limits.FLIGHTS))
    if schedule.moment(days - 1 + schedule.days_open) <= now:
        raise Unchanged(_("With that first day, the calendar would be over already."))
    first = flights.get(db, host.server_id, asked.tasting_id)
    _put_off(db, first, schedule, now)
    is_moved = schedule != schedule_of(db, first)
    is_resized = days != len(days_of(db, first))
    glasses = samples.next_number(db, first)
    if not first.is_calendar or (is_resized and not schedule_of(db, first)):
        lay_out(db, host, first, days)  # the host has counted the glasses, so all of them get a day
    elif is_resized:
        _resize(db, host, first, days)
    if bottles.are_dealt(db, first) and samples.next_number(db, first) > glasses:
        raise Unchanged(
            _("A new day would have no bottle. Enter one with `/tasting bring`, which adds its day.")
        )
    tastings.change(db, first, schedule=rows.to_json(schedule), held_at=schedule.moment(0))
    for number, day in enumerate(days_of(db, first)):
        closes_at = day.closes_at
        if closes_at and is_moved:  # `_turn` finds a new time for a reveal that is overdue by these dates
            closing = schedule.moment(number + schedule.days_open)
            closes_at = closing if closing > now else None
        flights.change(db, day, opens_at=schedule.moment(number), closes_at=closes_at)
    _turn(db, first, now)


def turn_due(db: Connection, now: int) -> list[Flight]:
    """Move on every calendar that has something due, and return a flight of each.

    It leaves the reveals themselves to `deadlines.close_due`, which must follow with the same time.
    """
    query = """SELECT * FROM full_flights WHERE opens_at IS NOT NULL AND state IN ('planned', 'open')
               AND iif(state = 'planned', opens_at, coalesce(closes_at, 0)) <= ?"""
    due = {flight.tasting_id: flight for flight in rows.select(db, Flight, query, now)}
    for flight in due.values():
        _turn(db, flight, now)
    return list(due.values())


def _turn(db: Connection, flight: Flight, now: int) -> None:
    """Open the calendar's days that are due, and give each open day its closing time."""
    schedule = schedule_of(db, flight)
    assert schedule
    due = [day for day in days_of(db, flight) if day.state == "planned" and (day.opens_at or 0) <= now]
    if opened := [opening.begin(db, day) for day in due]:
        posts.add_notice(db, opened[-1], "opening")  # one post, however many days were missed
    days = days_of(db, flight)
    end = len(days) - 1 + schedule.days_open
    soonest = schedule.day_from(now + LEAST_OPEN)
    behind = 0
    for number, day in enumerate(days):
        if day.state != "open":
            continue
        if day.closes_at and day.closes_at > now:
            results.mark_unposted(db, day)  # its post names the other days
            continue
        is_due = day.closes_at is not None and now - day.closes_at <= MISSED_AFTER
        if is_due and results.has_ratings(db, day):
            continue
        if is_due and now >= schedule.moment(end):  # or the overall ranking would wait for it for ever
            if samples.any_scored_in_tasting(db, day):
                results.reveal_unscored(db, day)
            else:
                results.mark_unposted(db, day, state="cancelled", closes_at=None)
            continue
        closing = number + schedule.days_open
        if closing < soonest:  # days that fell behind are revealed one a day, and by the end
            closing = max(soonest, min(soonest + behind, end))
            behind += 1
        results.mark_unposted(db, day, closes_at=schedule.moment(closing), auto_reveal=True)
