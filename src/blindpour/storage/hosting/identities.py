"""Who is who: what is unclear about the typed names before scores are counted, and the host's word on it.

None of this tells which glass is whose, so any host may see and do it before the reveal.
"""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.hosting import headway, refilling
from blindpour.storage.reveal import corrections
from blindpour.storage.scoring import kinds
from blindpour.storage.scoring.marks import Counted
from blindpour.storage.tasting import bottles, bringers, flights, samples, tasters, typed_names
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.typed_names import Person, TypedName


class WhoIsWho(Struct, frozen=True):
    names: list[TypedName]
    people: dict[int, Person]  # by taster id, alphabetically
    stand_ins: dict[int, bool]  # by taster id, those who could be an entrant, and whether the host said so


class LooseEnds(Struct, frozen=True):
    """Why a bottle might be credited wrongly, or a score count that should not."""

    suggested: list[str]  # typed entrants whom going on ties to the one member or guest of that name
    doubled: list[str]  # ballots that have the name of a member or guest, and are not tied to them
    ambiguous: list[str]  # typed names that several members or guests have
    absent: list[str]  # entrants who may be judging under another name
    unentered: list[int]  # the glasses that have no entrant
    unpoured: int  # brought bottles that are in no glass, and may be in one of this flight's
    has_names: bool  # of which a host could say who they are


def who_is_who(db: Connection, host: Member, flight_id: int) -> WhoIsWho:
    flight = flights.hosted(db, host, flight_id)
    if flight.anonymous:
        raise Unchanged(_("In an anonymous tasting a typed name is tied to nobody."))
    people = {one.id: one for one in typed_names.people(db, flight)}
    known = bringers.stand_ins(db, flight)
    stand_ins = {one.id: one.id in known for one in people.values() if _could_stand_in(flight, one)}
    return WhoIsWho(typed_names.of_tasting(db, flight), people, stand_ins)


def _could_stand_in(flight: Flight, person: Person) -> bool:
    """Whether an entrant may be scoring as this person, whose marks cannot join their own.

    That is a guest on a friend's phone or, since two halves of a ranking do not make one, a ranking on paper.
    """
    is_apart = bool(person.sponsor_user_id) or (person.is_only_a_name and not flight.has_scores)
    return flight.own_scores_out and person.judges and is_apart


def _suggestions(db: Connection, flight: Flight, table: list[Person]) -> list[TypedName]:
    """The typed entrants whose one namesake has come since they were typed."""
    names = typed_names.of_tasting(db, flight)
    return [one for one in names if not one.on_paper and typed_names.suggested(flight, table, one)]


def take_suggestions(db: Connection, flight: Flight) -> None:
    """Store the ties that `loose_ends` announces, before the scores are first counted."""
    found = [] if flight.revision else _suggestions(db, flight, typed_names.people(db, flight))
    with corrections.revising(db, flights.of_tasting(db, flight.tasting_id) if found else []):
        for typed in found:
            typed_names.take_suggestion(db, flight, typed.id)


def marks_to_count(db: Connection, flight: Flight) -> list[Counted]:
    """The marks that will count once `take_suggestions` has run."""
    own = set()
    if flight.own_scores_out and not flight.revision:
        table = typed_names.people(db, flight)
        ties = {one.id: typed_names.suggested(flight, table, one) for one in _suggestions(db, flight, table)}
        own = {(tied.id, glass) for name, glass in bringers.credited(db, flight) if (tied := ties.get(name))}
    return [one for one in kinds.counted(db, flight) if (one.taster_id, one.glass) not in own]


def _absent(db: Connection, flight: Flight, table: list[Person], names: list[TypedName]) -> list[Person]:
    """Typed entrants who do not judge and, if a stranger judges, any who have not finished."""
    known = bringers.stand_ins(db, flight)
    table = [one for one in table if one.id not in (*known, *known.values())]
    open_names = {one.id for one in names if not one.linked_to and not one.is_confirmed}
    unknown = [one for one in table if one.id in open_names or one.sponsor_user_id]
    has_strangers = any(one.judges and not one.enters for one in unknown)
    behind = set(headway.unfinished_tasters(db, flight)) - {one.person for one in names if one.on_paper}

    def is_absent(one: Person) -> bool:
        if one.is_only_a_name:
            return one.id in open_names and not one.judges
        return has_strangers and (not one.judges or one.id in behind)

    is_judged = known or any(one.judges for one in table)
    return [one for one in table if one.enters and is_absent(one)] if is_judged else []


def _unentered(db: Connection, flight: Flight) -> list[int]:
    query = """SELECT glass FROM flights JOIN samples ON flight_id = flights.id
               WHERE tasting_id = ? AND state NOT IN ('planned', 'cancelled') AND NOT is_final AND NOT voided
               AND NOT EXISTS (SELECT 1 FROM bringers WHERE bottle_id = samples.bottle_id) ORDER BY glass"""
    return [glass for (glass,) in db.execute(query, (flight.tasting_id,))]


def _unpoured(db: Connection, flight: Flight, picks_later: bool) -> int:
    """How many brought bottles wait, unless this flight has all of its own and the later ones have room.

    With `picks_later`, its glasses without a name will get theirs as they are unwrapped.
    """
    waiting = len(bottles.waiting(db, flight))
    later = {one.id for one in flights.of_tasting(db, flight.tasting_id) if one.state in flights.UNFINISHED}
    unpicked = [
        one for one in refilling.in_heats(db, flight).values() if not one.listed_by and not one.voided
    ]
    room = sum(one.flight_id in later and samples.is_empty(db, one) for one in unpicked)
    is_open = any(one.flight_id == flight.id and (one.name or not picks_later) for one in unpicked)
    return waiting if waiting > room or is_open else 0


def loose_ends(db: Connection, host: Member, flight_id: int, one_by_one: bool = False) -> LooseEnds:
    flight = flights.hosted(db, host, flight_id)
    table, names = typed_names.people(db, flight), typed_names.of_tasting(db, flight)
    suggested = [] if flight.revision else _suggestions(db, flight, table)
    taking_part = [one for one in table if one.judges or (one.enters and flight.own_scores_out)]
    ballots = [one for one in names if one.on_paper and not one.linked_to and not one.is_confirmed]
    shared = [one for one in names if len(typed_names.namesakes(flight, table, one.name)) > 1]
    absent = _absent(db, flight, table, names) if flight.own_scores_out else []
    return LooseEnds(
        [one.name for one in suggested],
        [one.name for one in ballots if typed_names.namesakes(flight, taking_part, one.name)],
        [one.name for one in shared if not one.is_confirmed and one not in ballots],
        [one.name for one in absent if all(one.id != typed.id for typed in suggested)],
        _unentered(db, flight) if flight.own_scores_out else [],
        _unpoured(db, flight, picks_later=one_by_one and not flight.own_scores_out),
        has_names=not flight.anonymous and any([*names, *(_could_stand_in(flight, one) for one in table)]),
    )


def tie(db: Connection, host: Member, flight_id: int, name_id: int, person: int | Member | None) -> bool:
    """Say who a typed name is: someone at the tasting, any member, or with None a person of its own.

    Returns whether that revises a result.
    """
    flight = flights.hosted(db, host, flight_id)
    table = who_is_who(db, host, flight_id).people
    if isinstance(person, int) and person not in table:
        raise Unchanged(_("That person is not at this tasting any more."))
    return settle(db, flight, name_id, tasters.enrol(db, person) if isinstance(person, Member) else person)


def settle(db: Connection, flight: Flight, name_id: int, person: int | None) -> bool:
    """Store who a typed name is, for good, and return whether that revises a result."""
    with corrections.revising(db, _flights_to_revise(db, flight)) as repair:
        typed_names.tie(db, flight, typed_names.get(db, flight, name_id), person)
        rows.update(db, "tasters", name_id, is_confirmed=True)
    return repair.is_revised


def set_stand_in(db: Connection, host: Member, flight_id: int, judge: int, entrant: int | None) -> bool:
    """Say which entrant scores as this judge, if any. Returns whether that revises a result."""
    flight = flights.hosted(db, host, flight_id)
    table = who_is_who(db, host, flight_id)
    if judge not in table.stand_ins or (entrant and entrant not in table.people):
        raise Unchanged(_("That person is not at this tasting any more."))
    with corrections.revising(db, _flights_to_revise(db, flight)) as repair:
        bringers.set_stand_in(db, flight, judge, entrant)
    return repair.is_revised


def _flights_to_revise(db: Connection, flight: Flight) -> list[Flight]:
    """Who someone is holds in all flights."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    if any(one.state == "showing" for one in siblings):
        raise Refusal(_("That has to wait for the reveal to end."))
    return siblings
