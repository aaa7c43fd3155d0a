"""A taster asks for their list under the host's plan, or for one more glass."""

from sqlite3 import Connection

from blindpour.storage.scoring import pads
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.tasting import flights, lists, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


def lists_for(db: Connection, flight: Flight, taster_id: int) -> dict[int, list[int]]:
    """A taster's lists by flight id, dealt now if need be.

    Where the host gives out flights, someone who was given none gets the one with the fewest tasters.
    """
    theirs = [flight]
    if flight.plan == "flights":
        siblings = flights.of_tasting(db, flight.tasting_id)
        given = pads.flights_given(db, flight, taster_id)
        theirs = [one for one in siblings if one.id in given]
        if not theirs:
            offered = [one for one in siblings if one.plan == "flights" and one.state == "open"] or [flight]
            theirs = [min(offered, key=lambda one: len(lists.by_seat(db, one)))]
    return {one.id: lists.hand_out(db, one, seats.take(db, one, taster_id)) for one in theirs}


def ask_for_list(db: Connection, member: Member, flight_id: int, guest: int) -> Pad:
    """Deal a person their list, and return the pad that holds it, which may be another flight's."""
    pad = pads.load(db, member, flight_id)
    if not pad.person(guest).awaits_list:
        return pad
    handed = lists_for(db, pad.flight, guest or tasters.enrol(db, member))
    return pads.load(db, member, next(iter(handed)))


def ask_for_more(db: Connection, member: Member, flight_id: int, guest: int, had: int) -> Pad:
    """Add a glass to a person's list. `had` is its length so far, so a double tap adds only one."""
    pad = pads.load(db, member, flight_id)
    if pad.flight.plan and 0 < had == len(pad.person(guest).entries):
        lists.extend(db, pad.flight, pads.seat_of(db, member, pad.flight, guest), 1)
    return pads.load(db, member, flight_id)
