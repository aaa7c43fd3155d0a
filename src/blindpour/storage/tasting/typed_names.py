"""The names that a host types at a live tasting, of entrants and on ballots, and who each of them is.

Each is a row of `tasters`, as the names of an imported sheet are. It is a person of its own until it is tied
to someone, who then has its bottles and ballots. A name is never matched with another tasting's.
"""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.tasting import flights, seats
from blindpour.storage.tasting.flights import Flight

_HAS_MARKS = f"""(score IS NOT NULL OR EXISTS (
    SELECT 1 FROM marks WHERE (marks.seat_id, marks.sample_id) = (servings.seat_id, servings.sample_id)
    AND {seats.DECIDES}))"""


class TypedName(Struct, frozen=True):
    id: int
    name: str
    linked_to: int | None
    on_paper: bool
    is_confirmed: bool

    @property
    def person(self) -> int:
        """The taster id under which its bottles and marks are stored."""
        return self.linked_to or self.id


class Person(seats.Named, frozen=True):
    """Someone at a tasting. Their `id` is their taster id."""

    user_id: int | None
    own_name: str  # without what tells them from a namesake
    judges: bool  # they have glasses or a ballot
    enters: bool


def of_tasting(db: Connection, flight: Flight) -> list[TypedName]:
    """The tasting's typed names, alphabetically."""
    query = "SELECT * FROM tasters WHERE typed_at = ? AND imported = 'name' ORDER BY name COLLATE NOCASE"
    return rows.select(db, TypedName, query, flight.tasting_id)


def get(db: Connection, flight: Flight, name_id: int) -> TypedName:
    for typed in of_tasting(db, flight):
        if typed.id == name_id:
            return typed
    raise Unchanged(_("That name is not at this tasting any more."))


def find(db: Connection, flight: Flight, name: str) -> TypedName | None:
    key = name_key(name)
    same = (typed for typed in of_tasting(db, flight) if name_key(typed.name) == key)
    return max(same, key=lambda typed: typed.on_paper, default=None)


def find_or_add(db: Connection, flight: Flight, name: str, new_id: int | None = None) -> TypedName:
    """The typed name that is spelt like this, whose latest spelling stands."""
    if known := find(db, flight, name):
        rows.update(db, "tasters", known.id, name=name)
        return get(db, flight, known.id)
    columns = {"id": new_id, "server_id": flight.server_id, "typed_at": flight.tasting_id}
    return get(db, flight, rows.insert(db, "tasters", name=name, imported="name", **columns))


def people(db: Connection, flight: Flight) -> list[Person]:
    """Everyone who has a part in the tasting, once each and alphabetically."""
    query = f"""
        WITH seated AS (
            SELECT taster_id, EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id) AS has_glasses
            FROM flights JOIN seats ON flight_id = flights.id WHERE tasting_id = ?1),
        judges AS (
            SELECT taster_id FROM seated WHERE has_glasses
            UNION SELECT coalesce(linked_to, id) FROM tasters WHERE typed_at = ?1 AND on_paper),
        entrants AS (
            SELECT taster_id FROM bottles JOIN bringers ON bottle_id = bottles.id WHERE tasting_id = ?1)
        SELECT tasters.id, tasters.user_id, tasters.name AS own_name, {seats.NAMED},
            tasters.id IN judges AS judges, tasters.id IN entrants AS enters
        FROM tasters LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
        WHERE (coalesce(tasters.user_id, tasters.sponsor_id) OR tasters.imported = 'name') AND tasters.id IN (
            SELECT taster_id FROM seated UNION SELECT * FROM judges UNION SELECT * FROM entrants
            UNION SELECT taster_id FROM cohosts WHERE tasting_id = ?1 UNION SELECT ?2)
        AND tasters.linked_to IS NULL
        ORDER BY tasters.name COLLATE NOCASE, is_only_a_name, tasters.id"""
    return seats.told_apart(rows.select(db, Person, query, flight.tasting_id, flight.host_id))


def namesakes(flight: Flight, table: list[Person], name: str) -> list[Person]:
    """The members and guests whom a name could mean. In an anonymous tasting that would tell who is there."""
    same = [one for one in table if not one.is_only_a_name and name_key(one.own_name) == name_key(name)]
    return [] if flight.anonymous else same


def suggested(flight: Flight, table: list[Person], typed: TypedName) -> Person | None:
    """The one member or guest of just that name, unless it is known who the name is."""
    found = [] if typed.linked_to or typed.is_confirmed else namesakes(flight, table, typed.name)
    return found[0] if len(found) == 1 else None


def take_suggestion(db: Connection, flight: Flight, name_id: int) -> None:
    """Tie a name to whoever `suggested` gives, unless their marks would clash. A receipt must show it."""
    typed = get(db, flight, name_id)
    person = suggested(flight, people(db, flight), typed)
    if person and not _obstacle(db, flight, typed, person.id):
        tie(db, flight, typed, person.id)


def rename(db: Connection, flight: Flight, typed: TypedName, name: str) -> None:
    """Respell a name on paper. It gains any entries under the new spelling, and loses a suggested tie."""
    other = find(db, flight, name)
    if other and other.id == typed.id:
        rows.update(db, "tasters", typed.id, name=name)
        return
    person = other.linked_to if other else None
    if typed.is_confirmed:
        person = typed.linked_to
    tie(db, flight, typed, person)
    if other:
        tie(db, flight, get(db, flight, other.id), person or typed.id)
        db.execute("UPDATE bringers SET imported_as = ? WHERE imported_as = ?", (typed.id, other.id))
    rows.update(db, "tasters", typed.id, name=name)
    take_suggestion(db, flight, typed.id)


def marked_glasses(db: Connection, flight: Flight, taster_id: int, *, on_paper: bool) -> list[int]:
    """The glasses that a person has scored or placed, either on a phone or on paper."""
    query = f"""SELECT glass FROM seats JOIN servings ON seat_id = seats.id
                JOIN samples ON samples.id = sample_id WHERE seats.flight_id = ? AND taster_id = ?
                AND (keyed_by IS NOT NULL) = ? AND {_HAS_MARKS} ORDER BY glass"""
    return [glass for (glass,) in db.execute(query, (flight.id, taster_id, on_paper))]


def _obstacle(db: Connection, flight: Flight, typed: TypedName, person: int) -> str | None:
    """Why the name's ballots do not fit together with this person's own marks, if they do not."""
    left_out: dict[int, bool] = {}
    for each in flights.of_tasting(db, flight.tasting_id) if typed.on_paper else []:
        ballot = set(marked_glasses(db, each, typed.person, on_paper=True))
        theirs = [*marked_glasses(db, each, person, on_paper=False)]
        theirs += marked_glasses(db, each, person, on_paper=True)
        # Two halves of a ranking would each have a first place.
        if ballot and theirs and (ballot.intersection(theirs) or not each.has_scores):
            return _(
                "Both have scored the same glass. If they are one person, first correct the ballot: "
                "take it out, or type - for the glasses that were scored twice."
            )
        left_out |= {seat.taster_id: seat.excluded for seat in seats.at_table(db, each) if seat.done}
    if {left_out.get(typed.person), left_out.get(person)} == {True, False}:
        return _("One of the two is left out. First count them again under People, **Leave out**.")
    return None


def tie(db: Connection, flight: Flight, typed: TypedName, person: int | None) -> None:
    """Give a name's bottles and ballots to this person or, with None, back to the name itself."""
    person = person or typed.id
    if person == typed.person:
        return
    if why := _obstacle(db, flight, typed, person):
        raise Unchanged(why)
    rows.update(db, "tasters", typed.id, linked_to=None if person == typed.id else person)
    db.execute("UPDATE tasters SET linked_to = ? WHERE linked_to = ?", (person, typed.id))
    query = """UPDATE OR REPLACE bringers SET taster_id = ?1, is_named = 1
               WHERE ?2 IN (imported_as, taster_id)"""
    db.execute(query, (person, typed.id))
    for role in ("judge", "entrant"):
        query = f"UPDATE OR REPLACE stand_ins SET {role}_id = ?1 WHERE ?2 IN ({role}_id, {role}_as)"
        db.execute(query, (person, typed.id))
    query = "SELECT id, flight_id FROM seats WHERE ?1 IN (imported_as, taster_id) AND taster_id = ?2"
    for seat_id, flight_id in db.execute(query, (typed.id, typed.person)).fetchall():
        home = flights.get(db, flight.server_id, flight_id)
        _move_ballot(db, typed, seat_id, seats.take(db, home, person))


def _move_ballot(db: Connection, typed: TypedName, old: int, new: int) -> None:
    """Move what was keyed in from one seat to another. What either seat has from a phone stays."""
    moving = "SELECT sample_id FROM servings WHERE seat_id = :old AND (keyed_by OR :whole)"
    taken = f"SELECT sample_id FROM servings WHERE seat_id = :new AND {_HAS_MARKS}"
    keyed = f"SELECT sample_id FROM servings WHERE seat_id = :old AND keyed_by EXCEPT {taken}"
    names = {"old": old, "new": new, "whole": typed.linked_to is None, "name": typed.id}
    for step in (
        f"UPDATE marks SET value = NULL WHERE seat_id = :new AND kind = 'part' AND sample_id IN ({keyed})",
        f"""INSERT INTO servings (seat_id, sample_id, position, score, skipped, keyed_by)
            SELECT :new, sample_id, position, score, skipped, keyed_by FROM servings
            WHERE seat_id = :old AND sample_id IN ({moving} EXCEPT {taken})
            ON CONFLICT DO UPDATE SET position = coalesce(position, excluded.position), edits = edits + 1,
                score = excluded.score, skipped = excluded.skipped, keyed_by = excluded.keyed_by""",
        """INSERT INTO marks (seat_id, sample_id, kind, number, value)
            SELECT :new, sample_id, kind, number, value FROM marks WHERE seat_id = :old AND kind != 'guess'
            AND sample_id IN (SELECT sample_id FROM servings WHERE seat_id = :old AND keyed_by)
            ON CONFLICT DO UPDATE SET value = excluded.value""",
        "UPDATE seats SET imported_as = iif(id = :new, :name, NULL) WHERE id IN (:old, :new)",
    ):
        db.execute(step, names)
    if names["whole"]:
        db.execute("DELETE FROM servings WHERE seat_id = ?", (old,))
    take_out_ballot(db, old)
    # A result knows the ballot by its seat's alias, so that goes along where it can.
    query = """UPDATE seats SET (alias, excluded) = (SELECT alias, excluded FROM seats WHERE id = :old)
               WHERE id = :new AND alias IS NULL AND NOT EXISTS (
                   SELECT 1 FROM servings WHERE seat_id IN (:old, :new) AND keyed_by IS NULL AND {})"""
    if db.execute(query.format(seats.DONE), names).rowcount:
        rows.update(db, "seats", old, alias=None, excluded=False)
    seats.give_up_if_unused(db, old)


def take_out_ballot(db: Connection, seat_id: int) -> None:
    """Remove a seat's keyed marks. Its list stays, and so do notes, comments and guesses from a phone."""
    keyed = "seat_id = ?1 AND sample_id IN (SELECT sample_id FROM servings WHERE seat_id = ?1 AND keyed_by)"
    for step in (
        f"UPDATE marks SET value = NULL WHERE {keyed} AND kind != 'guess'",
        f"DELETE FROM marks WHERE {keyed} AND coalesce(value, comment) IS NULL",
        f"""DELETE FROM servings WHERE {keyed} AND coalesce(note, locked) IS NULL AND NOT edits
            AND (position IS NULL OR (SELECT plan FROM seats JOIN flights ON flights.id = flight_id
                                      WHERE seats.id = ?1) IS NULL)
            AND sample_id NOT IN (SELECT sample_id FROM marks WHERE seat_id = ?1)""",
        f"UPDATE servings SET score = NULL, skipped = 0, keyed_by = NULL WHERE {keyed}",
    ):
        db.execute(step, (seat_id,))


def drop_unused(db: Connection, flight: Flight) -> None:
    """Forget the names that stand for nothing any more, such as a corrected typo."""
    query = """DELETE FROM tasters WHERE typed_at = ? AND NOT on_paper
               AND NOT EXISTS (SELECT 1 FROM bringers WHERE tasters.id IN (taster_id, imported_as))
               AND NOT EXISTS (SELECT 1 FROM seats WHERE taster_id = tasters.id AND alias IS NOT NULL)
               AND NOT EXISTS (SELECT 1 FROM stand_ins WHERE entrant_id = tasters.id)
               AND NOT EXISTS (SELECT 1 FROM tasters AS other WHERE other.linked_to = tasters.id)"""
    db.execute(query, (flight.tasting_id,))
