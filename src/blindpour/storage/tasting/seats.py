"""Who is at one flight's table, and in what role."""

import random
from collections import Counter
from sqlite3 import Connection
from typing import TypeVar

from msgspec import Struct, structs

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.tasting import samples, tasters
from blindpour.storage.tasting.flights import Flight

DECIDES = "kind IN ('place', 'pick')"  # SQL about a mark: it stands in place of a score
# SQL about a serving: it is scored, skipped, placed or picked.
DONE = f"""(score IS NOT NULL OR skipped OR EXISTS (
    SELECT 1 FROM marks WHERE marks.seat_id = servings.seat_id AND marks.sample_id = servings.sample_id
    AND {DECIDES} AND value IS NOT NULL))"""
# SQL about a seat: it has begun a sheet in parts, or has its cups.
HAS_PARTS = """EXISTS (
    SELECT 1 FROM marks WHERE seat_id = seats.id AND kind IN ('part', 'cup') AND value IS NOT NULL)"""
# The columns of `Named` after its id, for a query that joins `tasters` and their `sponsors`.
NAMED = """tasters.name, sponsors.user_id AS sponsor_user_id, sponsors.name AS sponsor,
    tasters.imported IS NOT NULL AS is_only_a_name"""


class Named(Struct, frozen=True):
    """What it takes to tell a seat from its namesakes."""

    id: int
    name: str
    sponsor_user_id: int | None
    sponsor: str | None
    is_only_a_name: bool  # typed by a host, or from a sheet


N = TypeVar("N", bound=Named)


class Seat(Named, frozen=True):
    taster_id: int
    user_id: int | None
    twin_consent: bool
    alias: int | None
    excluded: bool
    knew_order: bool
    knows_some: bool
    knows_bottles: bool
    saw_ballots: bool
    done: int  # glasses scored, placed or skipped; 1 for a pick
    listed: int  # glasses on their list, under a plan
    has_parts: bool  # they have begun a sheet or have their cups, even if nothing is done

    @property
    def phone_user_id(self) -> int | None:
        return self.user_id or self.sponsor_user_id

    def public_name(self, flight: Flight) -> str:
        """What stands beside their scores."""
        return pseudonym(self.alias) if flight.anonymous else self.name


def pseudonym(alias: int | None) -> str:
    # TRANSLATORS: stands for a person's name in an anonymous tasting
    return _("Taster {number}", number=alias)


def at_table(db: Connection, flight: Flight) -> list[Seat]:
    query = f"""
        SELECT seats.*, {NAMED}, tasters.user_id, tasters.twin_consent,
            knows_bags AND knows_pours AS knew_order, {HAS_PARTS} AS has_parts,
            (SELECT count(*) FROM servings JOIN samples ON samples.id = sample_id
             WHERE seat_id = seats.id AND NOT voided AND {DONE}) AS done,
            (SELECT count(*) FROM servings JOIN samples ON samples.id = sample_id
             WHERE seat_id = seats.id AND position AND NOT voided) AS listed
        FROM seats JOIN tasters ON tasters.id = taster_id
        LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
        WHERE flight_id = ? ORDER BY seats.id"""
    return told_apart(rows.select(db, Seat, query, flight.id))


def names(db: Connection, flight: Flight) -> dict[int, str]:
    """The names that `at_table` gives, by seat id, without counting anybody's servings."""
    query = f"""SELECT seats.id, {NAMED} FROM seats JOIN tasters ON tasters.id = taster_id
                LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
                WHERE flight_id = ? ORDER BY seats.id"""
    return {seat.id: seat.name for seat in told_apart(rows.select(db, Named, query, flight.id))}


def told_apart(seats: list[N]) -> list[N]:
    """Give namesakes different names: a guest by their sponsor, and others by the order they came in."""
    namesakes = Counter(seat.name.casefold() for seat in seats)
    given: Counter[str] = Counter()
    found = {}
    for seat in sorted(seats, key=lambda seat: seat.is_only_a_name):  # a member keeps the plain name
        name = tasters.called(seat.name)
        if seat.sponsor_user_id and namesakes[name.casefold()] > 1:
            name = _("{name} ({member}'s guest)", name=name, member=seat.sponsor)
        given[name.casefold()] += 1
        if (number := given[name.casefold()]) > 1:
            name = f"{name} ({number})"
        found[seat.id] = seat if name == seat.name else structs.replace(seat, name=name)
    return [found[seat.id] for seat in seats]


def take(db: Connection, flight: Flight, taster_id: int) -> int:
    """The id of this taster's seat. There is no joining step: the first thing they do seats them."""
    query = "SELECT id FROM seats WHERE flight_id = ? AND taster_id = ?"
    if seat := db.execute(query, (flight.id, taster_id)).fetchone():
        return int(seat["id"])
    # A host who only hosts takes nobody's place.
    query = "SELECT count(*) FROM seats WHERE flight_id = ? AND taster_id IS NOT ?"
    (seated,) = db.execute(query, (flight.id, flight.host_id)).fetchone()
    if seated >= limits.TASTERS and taster_id != flight.host_id:
        raise Refusal(_("This table is full: a tasting has room for {most} tasters.", most=limits.TASTERS))
    # Whoever is left out by name stays so. One who is left out by pseudonym must not be followed.
    query = """INSERT INTO seats (flight_id, taster_id, imported_as, excluded)
               VALUES (?1, ?2, (SELECT id FROM tasters WHERE id = ?2 AND imported IS NOT NULL),
               NOT ?3 AND EXISTS (
                   SELECT 1 FROM flights JOIN seats ON flight_id = flights.id
                   WHERE tasting_id = ?4 AND taster_id = ?2 AND excluded)) RETURNING id"""
    return int(
        db.execute(query, (flight.id, taster_id, flight.anonymous, flight.tasting_id)).fetchone()["id"]
    )


def give_up_if_unused(db: Connection, seat_id: int) -> None:
    """Delete a seat that holds nothing, as it would let its taster see the tasting. A guest keeps theirs."""
    query = """DELETE FROM seats WHERE id = ? AND alias IS NULL
               AND NOT (only_lends OR knows_bags OR knows_pours OR knows_some OR knows_bottles OR saw_ballots)
               AND NOT EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id)
               AND (SELECT sponsor_id FROM tasters WHERE tasters.id = taster_id) IS NULL"""
    db.execute(query, (seat_id,))


def carry_over(db: Connection, source: Flight, target: Flight) -> None:
    """Seat one flight's people at another that takes over a glass, with what they know of the glasses."""
    query = """INSERT INTO seats (flight_id, taster_id, excluded, only_lends, knows_bags, knows_pours,
                   knows_bottles, imported_as, saw_ballots)
               SELECT ?, taster_id, excluded, only_lends, knows_bags, knows_pours,
                   knows_bottles, imported_as, saw_ballots FROM seats
               WHERE flight_id = ? ORDER BY id ON CONFLICT DO UPDATE SET
               imported_as = coalesce(imported_as, excluded.imported_as),
               saw_ballots = saw_ballots OR excluded.saw_ballots,
               knows_bottles = knows_bottles OR excluded.knows_bottles,
               knows_bags = knows_bags OR excluded.knows_bags,
               knows_pours = knows_pours OR excluded.knows_pours"""
    db.execute(query, (target.id, source.id))


def carry_guests(db: Connection, source: Flight, target: Flight) -> None:
    """Seat one flight's guests at the next, and keep who only lends their phone."""
    query = """SELECT taster_id, only_lends FROM seats JOIN tasters ON tasters.id = taster_id
               WHERE flight_id = ? AND (sponsor_id OR only_lends) ORDER BY seats.id"""
    for taster_id, only_lends in db.execute(query, (source.id,)).fetchall():
        rows.update(db, "seats", take(db, target, taster_id), only_lends=only_lends)


def give_aliases(db: Connection, flight: Flight) -> None:
    """Number the tasters for the result. A number, once given, stays."""
    seats = at_table(db, flight)
    # Whoever scored nothing needs a pseudonym too, for their notes and unfinished sheets to stand under.
    query = """SELECT seat_id FROM seats JOIN servings ON seat_id = seats.id WHERE flight_id = ?
               AND (note IS NOT NULL OR EXISTS (
                   SELECT 1 FROM marks WHERE (marks.seat_id, marks.sample_id, kind)
                   = (servings.seat_id, servings.sample_id, 'part')))"""
    writers = {seat_id for (seat_id,) in db.execute(query, (flight.id,))}
    newcomers = [seat for seat in seats if seat.alias is None and (seat.done or seat.id in writers)]
    if flight.anonymous:
        random.SystemRandom().shuffle(newcomers)
    for alias, seat in enumerate(newcomers, start=max((seat.alias or 0 for seat in seats), default=0) + 1):
        rows.update(db, "seats", seat.id, alias=alias)


def mark_knowers(db: Connection, flight: Flight) -> None:
    """Record who has typed names. Whoever has typed all of them, or all but one, knows the whole order."""
    counted = [sample for sample in samples.by_glass(db, flight).values() if not sample.voided]
    authors = Counter(
        sample.authors["name"] for sample in counted if sample.name and "name" in sample.authors
    )
    for taster_id, named in authors.items():
        knows = "knows_bags = 1, knows_pours = 1" if named >= len(counted) - 1 else "knows_some = 1"
        db.execute(f"UPDATE seats SET {knows} WHERE id = ?", (take(db, flight, taster_id),))
