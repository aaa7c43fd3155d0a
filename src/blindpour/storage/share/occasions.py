"""A tasting as one member may share it: the flights that are revealed, and that they see."""

import datetime
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.history.audience import Audience, unrestricted
from blindpour.storage.tasting import flights, seats, tasters, time_zones
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

_HUGE_SERVINGS = 4000


class Occasion(Struct, frozen=True):
    flights: list[Flight]
    dates: dict[int, datetime.date | None]  # by flight id
    untasted: list[Flight]  # those of a calendar's days that the member has yet to catch up on
    all_flights: int  # those still to come included
    is_huge: bool  # reading all of its scores and notes takes seconds


class Entrant(Struct, frozen=True):
    name: str
    glasses: set[int]


def load(db: Connection, member: Member, audience: Audience, flight_id: int) -> Occasion:
    """The flight whose button they were allowed to tap, and those of its siblings that the audience sees."""
    asked = flights.get(db, member.server_id, flight_id)
    if asked.state != "revealed":
        raise Refusal(_("That has to wait until the whole result is revealed."))
    zone = archive.get(db, unrestricted(member.server_id), asked.id).time_zone
    query = f"SELECT id FROM flights WHERE tasting_id = ? AND {audience.sees('id')}"
    seen = {asked.id, *(one for (one,) in db.execute(query, (asked.tasting_id,)))}
    siblings = [one for one in flights.of_tasting(db, asked.tasting_id) if one.state != "cancelled"]
    revealed = [one for one in siblings if one.state == "revealed" and one.id in seen]
    dates = {one.id: time_zones.date_held(one.opens_at or one.held_at, zone) for one in revealed}
    untasted = [one for one in revealed if one.is_calendar and _has_missed_a_glass(db, member, one)]
    query = """SELECT 1 FROM flights JOIN seats ON flight_id = flights.id JOIN servings ON seat_id = seats.id
               WHERE tasting_id = ? AND state = 'revealed' LIMIT 1 OFFSET ?"""
    is_huge = db.execute(query, (asked.tasting_id, _HUGE_SERVINGS)).fetchone() is not None
    return Occasion(revealed, dates, untasted, len(siblings), is_huge)


def _has_missed_a_glass(db: Connection, member: Member, flight: Flight) -> bool:
    query = f"""SELECT 1 FROM samples WHERE flight_id = ?1 AND NOT voided
                AND id NOT IN (SELECT sample_id FROM late_scores WHERE taster_id = ?2) AND id NOT IN (
                    SELECT sample_id FROM seats JOIN servings ON seat_id = seats.id
                    WHERE flight_id = ?1 AND taster_id = ?2 AND {seats.DONE})"""
    return db.execute(query, (flight.id, tasters.find(db, member))).fetchone() is not None


def to_pass_on(db: Connection, member: Member, flight: Flight) -> list[Entrant]:
    """For a host, the entrants who are only a name, each with their glasses in the revealed flights."""
    if flight.anonymous or not flights.may_host(db, member, flight):
        return []
    query = """SELECT tasters.id, tasters.name, glass FROM flights
               JOIN revealed_pours ON flight_id = flights.id JOIN bringers USING (bottle_id)
               JOIN tasters ON tasters.id = taster_id
               WHERE tasting_id = ? AND imported = 'name' ORDER BY tasters.name"""
    found: dict[int, Entrant] = {}
    for taster_id, name, glass in db.execute(query, (flight.tasting_id,)):
        found.setdefault(taster_id, Entrant(name, set())).glasses.add(glass)
    return list(found.values())
