"""The host's plan for who tastes what: setting it, handing out lists, and seeing them all."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.tasting import flights, lists, samples, seats, tasters
from blindpour.storage.tasting.flights import PLAN_OPTIONS, Flight, Plan
from blindpour.storage.tasting.seats import Seat
from blindpour.storage.tasting.tasters import Member

LEAST_SHARE = 2  # one score says nothing of how harsh its taster is


class Lists(Struct, frozen=True):
    """Who gets which glasses of one flight."""

    flight: Flight
    people: list[tuple[Seat, list[int]]]
    unserved: list[int]  # the glasses on nobody's list


def set_plan(db: Connection, host: Member, flight_id: int, plan: Plan | None, share: int | None) -> None:
    """Set the plan of all flights that are open or to come.

    Whoever has begun keeps their scores, and gets a new list.
    """
    asked = flights.hosted(db, host, flight_id, "planned", "open")
    if (plan == "shares") != (share is not None) or (share and not LEAST_SHARE <= share <= limits.GLASSES):
        raise Unchanged(_("A share is {least} to {most} glasses.", least=LEAST_SHARE, most=limits.GLASSES))
    if plan == "flights" and not asked.name:
        raise Unchanged(_("Split the glasses into flights first."))
    for flight in flights.of_tasting(db, asked.tasting_id):
        if flight.is_final != asked.is_final:
            continue
        if flight.state in ("planned", "open") and (flight.plan, flight.share) != (plan, share):
            flight.require_room_for(*PLAN_OPTIONS[plan])
            _replan(db, flight, plan, share)


def _replan(db: Connection, flight: Flight, plan: Plan | None, share: int | None) -> None:
    begun = [seat for seat in seats.at_table(db, flight) if seat.done or seat.has_parts]
    # A list on paper stays, or the scores of a printed ballot would be keyed in for other glasses.
    query = """UPDATE servings SET position = NULL
               WHERE seat_id IN (SELECT id FROM seats WHERE flight_id = ? AND imported_as IS NULL)"""
    db.execute(query, (flight.id,))
    flight = flights.change(db, flight, plan=plan, share=share)
    if not plan:  # every glass is theirs now, also those that their phone has locked
        query = """UPDATE servings SET skipped = 1 WHERE locked AND score IS NULL
                   AND seat_id IN (SELECT id FROM seats WHERE flight_id = ? AND NOT only_lends)"""
        db.execute(query, (flight.id,))
    for seat in begun:
        lists.hand_out(db, flight, seat.id)


def _planned(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if not flight.plan:
        raise Unchanged(_("There is no plan any more: everyone tastes every glass."))
    return flight


def give(db: Connection, host: Member, flight_id: int, people: list[Member]) -> None:
    """Hand these people their lists for this flight, before they ask."""
    flight = _planned(db, host, flight_id)
    for person in people:
        lists.hand_out(db, flight, seats.take(db, flight, tasters.enrol(db, person)))


def take_back(db: Connection, host: Member, flight_id: int, taster_id: int) -> None:
    """Stop waiting for someone. Their scores count, and their other glasses go to the next who ask."""
    flight = _planned(db, host, flight_id)
    for seat in seats.at_table(db, flight):
        # A gap that the host has made would tell them whose pseudonym it is.
        if seat.taster_id == taster_id and not flight.anonymous:
            return lists.take_back(db, seat.id)
    raise Refusal(_("That taster is not at this table."))


def all_lists(db: Connection, member: Member, flight_id: int) -> list[Lists]:
    """The lists of all flights that are open or to come. They hold no secret, unless the tasters are one."""
    asked = flights.get(db, member.server_id, flight_id)
    taster_id = tasters.find(db, member)
    pours = taster_id is not None and taster_id == asked.pourer_id
    if asked.anonymous and not pours and not flights.may_host(db, member, asked):
        raise Refusal(_("The tasters are anonymous, so only the hosts and the pourer see who gets what."))
    found = []
    for flight in flights.of_tasting(db, asked.tasting_id):
        if flight.plan and flight.state in ("planned", "open"):
            handed = lists.by_seat(db, flight)
            people = [(seat, handed[seat.id]) for seat in seats.at_table(db, flight) if seat.id in handed]
            served = {glass for seat, glasses in people for glass in glasses if not seat.excluded}
            unserved = [glass for glass in samples.poured(db, flight) if glass not in served]
            found.append(Lists(flight, people, unserved))
    if not found:
        raise Refusal(_("There are no lists to pour from now."))
    return found
