"""The formats of `/tasting start`. Each only presets options that the host's panel offers anyway."""

import math
from collections.abc import Callable
from sqlite3 import Connection
from typing import Literal

from blindpour.inference.scale import PRESETS
from blindpour.inference.scoresheet import UNSCORED, Scoresheet
from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.hosting import calendars, opening, planning, plans, rules, splitting
from blindpour.storage.tasting import flight_names, flights, options, samples, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member, require_manager

Format = Literal["evening", "flights", "calendar", "competition", "triangle"]

USUAL_FLIGHT = 4  # glasses
USUAL_SHARE = 8


def _split_evenly(db: Connection, host: Member, flight: Flight, number: int) -> list[Flight]:
    names = flight_names.numbered("flight", number)
    return splitting.split(db, host, flight.id, splitting.evenly(len(samples.by_glass(db, flight)), names))


def _evening(db: Connection, host: Member, flight: Flight) -> None:
    """One flight, or as few as will hold the glasses, all open."""
    if flight.planned_glasses > limits.GLASSES:
        number = math.ceil(flight.planned_glasses / limits.GLASSES)
        for later in _split_evenly(db, host, flight, number)[1:]:
            opening.begin(db, later)


def _flights(db: Connection, host: Member, flight: Flight) -> None:
    if flight.planned_glasses < 2:
        raise Refusal(_("Flights need two samples or more. `samples` counts the glasses of all flights."))
    number = min(max(2, round(flight.planned_glasses / USUAL_FLIGHT)), limits.FLIGHTS)
    _split_evenly(db, host, flight, number)


def _competition(db: Connection, host: Member, flight: Flight) -> None:
    """Own scores left out, own orders, and shares where there are more entries than a judge can manage."""
    if flight.planned_glasses < 2:
        raise Refusal(_("A competition needs two samples or more."))
    tastings.change(db, flight, own_scores_out=True)
    _evening(db, host, flight)
    if flight.planned_glasses > USUAL_SHARE:
        plans.set_plan(db, host, flight.id, "shares", USUAL_SHARE)
    else:
        plans.set_plan(db, host, flight.id, "orders", None)


def _calendar(db: Connection, host: Member, flight: Flight) -> None:
    """A glass a day, or as few as will fit them into a month."""
    if flight.planned_glasses < 2:
        raise Refusal(_("A calendar needs two samples or more. `samples` counts the glasses of all days."))
    each_day = math.ceil(flight.planned_glasses / limits.FLIGHTS)
    calendars.lay_out(db, host, flight, math.ceil(flight.planned_glasses / each_day))
    tastings.change(db, flight, reveal_to_me=True)


_PRESETS: dict[Format, Callable[[Connection, Member, Flight], None]] = {
    "evening": _evening,
    "flights": _flights,
    "calendar": _calendar,
    "competition": _competition,
    "triangle": _evening,
}


def usual_scoresheet(db: Connection, server_id: int) -> Scoresheet:
    """The scoresheet of a tasting that names none."""
    row = db.execute("SELECT scoresheet FROM servers WHERE id = ?", (server_id,)).fetchone()
    return Scoresheet.parse((row and row["scoresheet"]) or PRESETS[0])


def set_usual_scoresheet(db: Connection, manager: Member, scoresheet: Scoresheet) -> None:
    require_manager(manager)
    if scoresheet.deals_cups:
        raise Unchanged(_("A triangle test suits only two drinks, so it cannot be the usual."))
    if scoresheet == usual_scoresheet(db, manager.server_id):
        return
    query = """INSERT INTO servers (id, scoresheet) VALUES (?, ?)
               ON CONFLICT DO UPDATE SET scoresheet = excluded.scoresheet"""
    db.execute(query, (manager.server_id, str(scoresheet)))


def _usual_for(db: Connection, server_id: int, chosen: Format, glasses: int) -> Scoresheet:
    """The usual scoresheet, or the standard one where that cannot work, as a ranking of a lone glass."""
    usual = usual_scoresheet(db, server_id)
    in_use = {Option.CALENDAR} if chosen == "calendar" else set()
    is_unfit = usual.fault_with(glasses, glasses) or options.obstacle(options.implied_by(usual), in_use)
    return Scoresheet.parse(PRESETS[0]) if is_unfit else usual


def start(
    db: Connection,
    chosen: Format,
    host: Member,
    channel_id: int,
    title: str,
    glasses: int,
    scoresheet: Scoresheet | None,
    now: int,
    category: str | None,
    starts_at: int | None = None,
) -> Flight:
    """Begin a tasting in this format, now or at a later time, and return its first flight."""
    scoresheet = scoresheet or _usual_for(db, host.server_id, chosen, glasses)
    scoresheet = UNSCORED.get(chosen, scoresheet)  # a format may be named after its scoresheet
    if scoresheet.deals_cups and glasses == 3:  # they have counted the cups
        glasses = 2
    flight = tastings.start(
        db, host, channel_id, title, glasses, scoresheet, now, category, chosen == "calendar", bool(starts_at)
    )
    if why := rules.unfit(db, flight, scoresheet):
        raise Refusal(why)
    _PRESETS[chosen](db, host, flight)
    if starts_at:
        planning.set_date(db, host, flight.id, starts_at, now)
    return flights.get(db, host.server_id, flight.id)
