"""Who a typed name is: the entrants who seem not to judge, tying one to a judge, and a corrected spelling.

None of this tells which glass is whose, so any host may do it before the reveal.
"""

from collections.abc import Callable
from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.reveal import corrections
from blindpour.storage.tasting import bottles, flights, outsiders, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


class Judge(seats.Named, frozen=True):
    """Someone who has glasses or a paper ballot. Their `id` is their taster id."""

    user_id: int | None


class LooseEnds(Struct, frozen=True):
    """Why a score for an own entry might count, where it should not."""

    untied: dict[int, str] = {}  # the entrants who are none of the judges, by taster id
    unentered: list[int] = []  # the glasses that have no entrant
    absent_bringers: list[str] = []  # who brought a bottle, and may be on paper under another name


def judges(db: Connection, flight: Flight) -> list[Judge]:
    """Those of the whole tasting, alphabetically."""
    query = f"""SELECT DISTINCT tasters.id, tasters.user_id, {seats.NAMED}
                FROM flights JOIN seats ON flight_id = flights.id JOIN tasters ON tasters.id = taster_id
                LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
                WHERE tasting_id = ?
                AND (keyed_by OR EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id))
                ORDER BY tasters.name COLLATE NOCASE, tasters.id"""
    return seats.told_apart(rows.select(db, Judge, query, flight.tasting_id))


def _untied(db: Connection, flight: Flight, host_id: int | None) -> dict[int, str]:
    """The typed names that are no judge's, and the members who may be on paper under another name.

    Every host can list the typed names, but only whoever picked a member knows that they have entered.
    """
    table = judges(db, flight)
    on_paper = {judge.id for judge in table if judge.is_only_a_name}
    tied = {judge.id for judge in table}
    tied |= {*outsiders.phone_namesakes(db, flight), *outsiders.paper_namesakes(db, flight)}
    query = """SELECT sample_id, taster_id, tasters.name, imported = 'name', typed_by
               FROM entrants JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
               WHERE seats.flight_id = ? AND coalesce(user_id, imported) IS NOT NULL
               ORDER BY tasters.name COLLATE NOCASE"""
    entries = db.execute(query, (flight.tasting_id,)).fetchall() if table else []
    with_ballot = {sample_id for sample_id, taster_id, *_ in entries if taster_id in on_paper}
    found = {}
    for sample_id, taster_id, name, is_typed, typed_by in entries:
        may_be_on_paper = on_paper and typed_by == host_id and sample_id not in with_ballot
        if taster_id not in tied and (is_typed or may_be_on_paper):
            found[taster_id] = name
    return found


def _absent(db: Connection, flight: Flight, bringers: list[str]) -> list[str]:
    on_paper = {name_key(name) for name in outsiders.on_paper(db, flight).values()}
    judging = on_paper | outsiders.names_on_phones(db, flight)
    return [name for name in bringers if on_paper and name_key(name) not in judging]


def _unentered(db: Connection, flight: Flight) -> list[int]:
    query = """SELECT glass FROM flights JOIN samples ON flight_id = flights.id
               WHERE tasting_id = ? AND state NOT IN ('planned', 'cancelled') AND NOT is_final AND NOT voided
               AND NOT EXISTS (SELECT 1 FROM entrants WHERE sample_id = samples.id) ORDER BY glass"""
    return [glass for (glass,) in db.execute(query, (flight.tasting_id,))]


def loose_ends(db: Connection, host: Member, flight_id: int) -> LooseEnds:
    flight = flights.hosted(db, host, flight_id)
    if not flight.leaves_out_own:
        return LooseEnds()
    untied = _untied(db, flight, tasters.find(db, host))
    if bringers := bottles.bringer_names(db, flight):  # which glasses hold their bottles is a secret
        return LooseEnds(untied, absent_bringers=_absent(db, flight, bringers))
    return LooseEnds(untied, _unentered(db, flight))


def candidates(db: Connection, host: Member, flight_id: int, entrant: int) -> tuple[str, list[Judge]]:
    """An untied entrant's name, and the judges whom they may be."""
    if not (name := loose_ends(db, host, flight_id).untied.get(entrant)):
        raise Refusal("That entrant has been changed or found meanwhile. Nothing was changed.")
    flight = flights.get(db, host.server_id, flight_id)
    is_typed = entrant in outsiders.of(db, flight)
    return name, [judge for judge in judges(db, flight) if is_typed or judge.is_only_a_name]


def _throughout(db: Connection, flight: Flight, change: Callable[[], None]) -> bool:
    """Make a change that any flight's result may hang on, and return whether one is revised."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    if any(one.state == "showing" for one in siblings):
        raise Refusal("That has to wait for the reveal to end.")
    standings = [corrections.standing(db, one) for one in siblings]
    change()
    revised = [corrections.revise(db, one, was) for one, was in zip(siblings, standings, strict=True)]
    outsiders.drop_unused(db, flight)
    return any(revised)


def _hand_over(db: Connection, flight: Flight, entrant: int, judge: int) -> None:
    """Make an entrant's entries the judge's. A member keeps them too, for the sake of their feedback."""
    first = flights.get(db, flight.server_id, flight.tasting_id)
    old, new = seats.take(db, first, entrant), seats.take(db, first, judge)
    query = """INSERT OR IGNORE INTO entrants (sample_id, seat_id, typed_by)
               SELECT sample_id, ?, typed_by FROM entrants WHERE seat_id = ?"""
    db.execute(query, (new, old))
    if entrant in outsiders.of(db, flight):
        db.execute("DELETE FROM entrants WHERE seat_id = ?", (old,))


def tie(db: Connection, host: Member, flight_id: int, entrant: int, judge: int) -> bool:
    """Say which judge an untied entrant is. Returns whether that revises a result."""
    if judge not in (one.id for one in candidates(db, host, flight_id, entrant)[1]):
        raise Refusal("That taster is not at this table.")
    flight = flights.get(db, host.server_id, flight_id)
    return _throughout(db, flight, lambda: _hand_over(db, flight, entrant, judge))


def rename(db: Connection, flight: Flight, taster_id: int, name: str) -> bool:
    """Give someone on paper a name that no ballot has, and any entries that were typed under it.

    Returns whether that revises a result.
    """
    if name_key(name) in outsiders.names_on_phones(db, flight):
        raise outsiders.OnAPhone

    def change() -> None:
        if entrant := outsiders.find(db, flight, name):
            _hand_over(db, flight, entrant, taster_id)
        rows.update(db, "tasters", taster_id, name=name)

    return _throughout(db, flight, change)
