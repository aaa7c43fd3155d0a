"""The formats of `/tasting start`. Each only presets options that the host's panel offers anyway."""

import math
from collections.abc import Callable
from sqlite3 import Connection
from typing import Literal

from blindpour.inference.scoresheet import UNSCORED, Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.hosting import calendars, opening, plans, rules, splitting
from blindpour.storage.tasting import flights, samples, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

Format = Literal["evening", "flights", "calendar", "competition", "triangle"]

USUAL_FLIGHT = 4  # glasses
USUAL_SHARE = 8


def split_evenly(db: Connection, host: Member, flight: Flight, number: int, word: str) -> list[Flight]:
    """Split a new tasting into flights called `word` 1, 2 and so on."""
    names = [f"{word} {place}" for place in range(1, number + 1)]
    return splitting.split(db, host, flight.id, splitting.evenly(len(samples.of(db, flight)), names))


def _evening(db: Connection, host: Member, flight: Flight) -> None:
    """One flight, or as few as will hold the glasses, all open."""
    if flight.planned_glasses > limits.GLASSES:
        number = math.ceil(flight.planned_glasses / limits.GLASSES)
        for later in split_evenly(db, host, flight, number, "Flight")[1:]:
            opening.begin(db, later)


def _flights(db: Connection, host: Member, flight: Flight) -> None:
    if flight.planned_glasses < 2:
        raise Refusal("Flights need two samples or more. `samples` counts the glasses of all flights.")
    number = min(max(2, round(flight.planned_glasses / USUAL_FLIGHT)), limits.FLIGHTS)
    split_evenly(db, host, flight, number, "Flight")


def _competition(db: Connection, host: Member, flight: Flight) -> None:
    """Own scores left out, own orders, and shares where there are more entries than a judge can manage."""
    if flight.planned_glasses < 2:
        raise Refusal("A competition needs two samples or more.")
    tastings.change(db, flight, own_scores_out=True)
    _evening(db, host, flight)
    if flight.planned_glasses > USUAL_SHARE:
        plans.set_plan(db, host, flight.id, "shares", USUAL_SHARE)
    else:
        plans.set_plan(db, host, flight.id, "orders", None)


def _calendar(db: Connection, host: Member, flight: Flight) -> None:
    """A glass a day, or as few as will fit them into a month."""
    if flight.planned_glasses < 2:
        raise Refusal("A calendar needs two samples or more. `samples` counts the glasses of all days.")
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


def start(
    db: Connection,
    chosen: Format,
    host: Member,
    channel_id: int,
    title: str,
    glasses: int,
    scoresheet: Scoresheet,
    now: int,
    category: str | None,
) -> Flight:
    """Begin a tasting in this format, and return its first flight."""
    scoresheet = UNSCORED.get(chosen, scoresheet)  # a format may be named after its scoresheet
    if scoresheet.deals_cups and glasses == 3:  # they have counted the cups
        glasses = 2
    flight = tastings.start(
        db, host, channel_id, title, glasses, scoresheet, now, category, chosen == "calendar"
    )
    if why := rules.unfit(db, flight, scoresheet):
        raise Refusal(why)
    _PRESETS[chosen](db, host, flight)
    return flights.get(db, host.server_id, flight.id)
