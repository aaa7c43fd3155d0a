"""The host says who made or brought each glass. Like its name, that is their secret until the reveal."""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.reveal import corrections
from blindpour.storage.tasting import flights, forms, outsiders, samples, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member

MOST_MAKERS = 4  # of one entry


class Entrant(Struct, frozen=True):
    name: str
    user_id: int | None
    is_only_a_name: bool
    typed_by: int | None


class Entered(Struct, frozen=True):
    """One glass, as a host may see it."""

    drink: str | None
    entrants: list[Entrant] | None  # None while they are someone else's secret


class Roster(Struct, frozen=True):
    flight: Flight
    glasses: dict[int, Entered]  # those of the flight's form
    guests: dict[int, str]  # at its table, by taster id


def _entrants(db: Connection, sample: Sample) -> list[Entrant]:
    query = """SELECT name, user_id, imported IS NOT NULL AS is_only_a_name, typed_by
               FROM entrants JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
               WHERE sample_id = ? ORDER BY seats.id"""
    return rows.select(db, Entrant, query, sample.id)


def roster(db: Connection, host: Member, flight_id: int) -> Roster:
    asked = flights.hosted(db, host, flight_id)
    if asked.channel_id is None:
        raise Refusal("An imported tasting keeps the entrants of its file.")
    if asked.is_final:  # whose glasses have the entrants of those that they repeat
        asked = flights.get(db, host.server_id, asked.tasting_id)
    host_id = tasters.find(db, host)
    glasses = {}
    guests: dict[int, str] = {}
    for flight in forms.in_one_form(db, asked):
        guests |= {seat.taster_id: seat.name for seat in seats.of(db, flight) if seat.sponsor_user_id}
        if not flight.is_final:
            for glass, sample in samples.of(db, flight).items():
                entrants, is_public = _entrants(db, sample), samples.is_public(flight, sample)
                is_secret = not is_public and (sample.bag or any(one.typed_by != host_id for one in entrants))
                sees_name = is_public or sample.authors.get("name", 0) == host_id
                glasses[glass] = Entered(sample.name if sees_name else None, None if is_secret else entrants)
    return Roster(asked, dict(sorted(glasses.items())), guests)


def any_entered(db: Connection, host: Member, flight_id: int) -> bool:
    query = "SELECT 1 FROM seats JOIN entrants ON seat_id = seats.id WHERE flight_id = ?"
    return db.execute(query, (flights.hosted(db, host, flight_id).tasting_id,)).fetchone() is not None


def _enter(db: Connection, host: Member, seen: Roster, seat_ids: Mapping[int, list[int]]) -> bool:
    """Replace the entrants of these glasses. Returns whether that revises a result."""
    host_id = tasters.enrol(db, host)
    homes = {glass: flights.with_glass(db, seen.flight, glass) for glass in seat_ids}
    touched = {home.id: home for home in homes.values()}
    standings = {home.id: corrections.standing(db, home) for home in touched.values()}
    for glass, home in homes.items():
        home.require("planned", "open", "closed", "revealed")
        if glass not in seen.glasses:
            raise Refusal(f"There is no glass {glass} here. Nothing was changed.")
        if seen.glasses[glass].entrants is None:
            raise Refusal(f"Someone else entered glass {glass}. You can change that after the reveal.")
        sample_id = samples.get(db, home, glass).id
        db.execute("DELETE FROM entrants WHERE sample_id = ?", (sample_id,))
        query = "INSERT OR IGNORE INTO entrants (sample_id, seat_id, typed_by) VALUES (?, ?, ?)"
        db.executemany(query, [(sample_id, seat_id, host_id) for seat_id in seat_ids[glass]])
        if seat_ids[glass] and home.state in ("planned", "open") and not home.revision:
            rows.update(db, "seats", seats.take(db, home, host_id), knows_some=True)
    for home in touched.values():
        outsiders.match_entrants(db, home)
    revised = [corrections.revise(db, home, standings[home.id]) for home in touched.values()]
    corrections.follow_in_final(db, seen.flight)
    outsiders.drop_unused(db, seen.flight)
    return any(revised)


def _seat(db: Connection, flight: Flight, taster_id: int) -> int:
    """Seat an entrant in the first flight: a seat in the glass's own would tell them where their entry is."""
    first = flights.get(db, flight.server_id, flight.tasting_id)
    query = "SELECT 1 FROM seats WHERE flight_id = ? AND taster_id = ?"
    is_new = db.execute(query, (first.id, taster_id)).fetchone() is None
    seat_id = seats.take(db, first, taster_id)
    if is_new:
        rows.update(db, "seats", seat_id, sorts_by_name=True)
    return seat_id


def name(db: Connection, host: Member, flight_id: int, typed: Mapping[int, str]) -> bool:
    """Give each of these glasses an entrant who is only a name, or none for an empty one."""
    seen = roster(db, host, flight_id)
    seat_ids: dict[int, list[int]] = {}
    for glass, text in typed.items():
        seat_ids[glass] = []
        if person := limits.tidy(text, limits.DETAIL, "An entrant's name"):
            seat_ids[glass].append(_seat(db, seen.flight, outsiders.find_or_add(db, seen.flight, person)))
    return _enter(db, host, seen, seat_ids)


def pick(db: Connection, host: Member, flight_id: int, glass: int, members: list[Member]) -> bool:
    seen = roster(db, host, flight_id)
    seat_ids = [_seat(db, seen.flight, tasters.enrol(db, member)) for member in members[:MOST_MAKERS]]
    return _enter(db, host, seen, {glass: seat_ids})


def pick_guest(db: Connection, host: Member, flight_id: int, glass: int, guest: int) -> bool:
    seen = roster(db, host, flight_id)
    if guest not in seen.guests:
        raise Refusal("That guest is not at this table.")
    return _enter(db, host, seen, {glass: [_seat(db, seen.flight, guest)]})
