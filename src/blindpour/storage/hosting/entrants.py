"""The host says who made or brought each bottle. Like its name, that is their secret until the reveal."""

import zlib
from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.hosting import refilling
from blindpour.storage.names import name_key
from blindpour.storage.reveal import corrections
from blindpour.storage.tasting import bringers, flights, forms, samples, seats, tasters, typed_names
from blindpour.storage.tasting.bringers import Bringer
from blindpour.storage.tasting.flights import REPAIRABLE, Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member

MOST_MAKERS = 4  # of one entry
_IDS_SET_ASIDE = 2000  # for each tasting that has entrants, which is more than it can have


class Entered(Struct, frozen=True):
    """One glass, as a host may see it."""

    drink: str | None
    entrants: list[Bringer] | None  # None while they are someone else's secret


class Roster(Struct, frozen=True):
    flight: Flight
    glasses: dict[int, Entered]  # those of the flight's form
    guests: dict[int, str]  # at its table, by taster id


def _seen(db: Connection, flight: Flight, sample: Sample, host_id: int | None) -> Entered:
    is_public, author = samples.is_public(flight, sample), sample.authors.get("entrants")
    sees_name = is_public or sample.is_typed_by(host_id)
    # Entrants that were typed for another glass of its bottle show as none, or they would tell of the repeat.
    entrants: list[Bringer] | None = []
    if is_public or sample.is_typed_by(host_id, "entrants") or (sees_name and sample.listed_by):
        entrants = bringers.of_bottle(db, sample.bottle_id)
    elif sample.bag or sample.listed_by or (author and refilling.entrant_ids(db, sample.bottle_id)):
        entrants = None
    return Entered(sample.name if sees_name else None, entrants)


def roster(db: Connection, host: Member, flight_id: int) -> Roster:
    asked = flights.hosted(db, host, flight_id)
    if asked.channel_id is None:
        raise Refusal(_("An imported tasting keeps the entrants of its file."))
    host_id = tasters.find(db, host)
    glasses: dict[int, Entered] = {}
    guests: dict[int, str] = {}
    for flight in forms.in_one_form(db, asked):
        guests |= {seat.taster_id: seat.name for seat in seats.at_table(db, flight) if seat.sponsor_user_id}
        if not flight.is_final:
            glasses |= {
                glass: _seen(db, flight, one, host_id) for glass, one in samples.by_glass(db, flight).items()
            }
    return Roster(asked, dict(sorted(glasses.items())), guests)


def any_entered(db: Connection, host: Member, flight_id: int) -> bool:
    query = "SELECT 1 FROM bottles JOIN bringers ON bottle_id = id WHERE tasting_id = ? AND listed_by IS NULL"
    return db.execute(query, (flights.hosted(db, host, flight_id).tasting_id,)).fetchone() is not None


def _enter(db: Connection, host: Member, seen: Roster, entered: Mapping[int, list[int]]) -> bool:
    """Replace the entrants of these glasses, given by taster ids. Returns whether that revises a result.

    The first entrants of a bottle that is poured twice are those of both glasses. Different ones make it two.
    """
    flight, host_id = seen.flight, tasters.enrol(db, host)
    for glass in entered:
        if glass not in seen.glasses:
            raise Unchanged(_("There is no glass {glass} here.", glass=glass))
        if seen.glasses[glass].entrants is None:
            raise Refusal(
                _("Someone else entered glass {glass}. You can change that after the reveal.", glass=glass)
            )
    tied = {typed.id: typed.person for typed in typed_names.of_tasting(db, flight)}
    people = {glass: {tied.get(one, one) for one in ids} for glass, ids in entered.items()}
    with refilling.changing(db, flight, entered) as repair:
        heats = refilling.in_heats(db, flight)
        had = {glass: refilling.entrant_ids(db, heats[glass].bottle_id) for glass in entered}
        for glass, ids in entered.items():
            home, others = flights.with_glass(db, flight, glass), refilling.repeats(heats, heats[glass])
            home.require(*REPAIRABLE)
            with_them = all(
                people.get(one.glass, had[glass] or people[glass]) == people[glass] for one in others
            )
            for bottle_id in refilling.bottles_to_change(db, heats[glass], others, with_them):
                bringers.replace(db, bottle_id, ids)
            if ids and home.state in ("planned", "open") and not home.revision:
                rows.update(db, "seats", seats.take(db, home, host_id), knows_some=True)
        for glass in entered:
            samples.credit(db, flights.with_glass(db, flight, glass), glass, "entrants", host_id, tells=False)
        changed = [glass for glass in entered if people[glass] != had[glass]]
        refilling.join_repeats(db, flight, host_id, changed, by_name=False)
    typed_names.drop_unused(db, flight)
    return repair.is_revised


def _unordered_id(db: Connection, flight: Flight, name: str) -> int:
    """An id for a new entrant. Menus carry ids, and the next in line would tell the glasses' order."""
    (first,) = db.execute("SELECT entrant_ids FROM tastings WHERE id = ?", (flight.tasting_id,)).fetchone()
    if first is None:
        query = "UPDATE sqlite_sequence SET seq = seq + ?1 WHERE name = 'tasters' RETURNING seq - ?1 + 1"
        (first,) = db.execute(query, (_IDS_SET_ASIDE,)).fetchone()
        rows.update(db, "tastings", flight.tasting_id, entrant_ids=first)
    start = zlib.crc32(name_key(name).encode())
    ids = (first + (start + step) % _IDS_SET_ASIDE for step in range(_IDS_SET_ASIDE))
    query = """SELECT 1 FROM tasters WHERE id = ?1
               UNION SELECT 1 FROM erasures WHERE (server_id, taster_id) = (?2, ?1)"""
    return int(next(one for one in ids if not db.execute(query, (one, flight.server_id)).fetchone()))


def name(db: Connection, host: Member, flight_id: int, typed: Mapping[int, list[str | int]]) -> bool:
    """Give each of these glasses its entrants: typed names, and the taster ids of those who stay."""
    seen = roster(db, host, flight_id)
    ids: dict[str | int, int] = {}
    for glass, team in typed.items():
        if len(team) > MOST_MAKERS:
            raise Refusal(
                _(
                    "An entry has {most} entrants at most, and glass {glass} has {given}.",
                    most=MOST_MAKERS,
                    glass=glass,
                    given=len(team),
                )
            )
        ids |= {one.id: one.imported_as or one.id for one in seen.glasses[glass].entrants or []}
    for text in (one for team in typed.values() for one in team if isinstance(one, str)):
        person = limits.tidy(text, limits.DETAIL) or ""
        is_new, new_id = not typed_names.find(db, seen.flight, person), _unordered_id(db, seen.flight, person)
        ids[text] = typed_names.find_or_add(db, seen.flight, person, new_id).id
        if is_new:
            typed_names.take_suggestion(db, seen.flight, ids[text])
    return _enter(db, host, seen, {glass: [ids[one] for one in team] for glass, team in typed.items()})


def pick(db: Connection, host: Member, flight_id: int, glass: int, members: list[Member]) -> bool:
    """Enter members for a glass. A ballot of just one's name is taken to be theirs."""
    seen = roster(db, host, flight_id)
    flight, members = seen.flight, members[:MOST_MAKERS]
    ballots = [
        one for member in members if (one := typed_names.find(db, flight, member.name)) and one.on_paper
    ]
    ids = [tasters.enrol(db, one, _unordered_id(db, flight, str(one.user_id))) for one in members]
    is_revised = _enter(db, host, seen, {glass: ids})
    with corrections.revising(db, flights.of_tasting(db, flight.tasting_id) if ballots else []) as repair:
        for ballot in ballots:
            typed_names.take_suggestion(db, flight, ballot.id)
    return is_revised or repair.is_revised


def pick_guest(db: Connection, host: Member, flight_id: int, glass: int, guest: int) -> bool:
    seen = roster(db, host, flight_id)
    if guest not in seen.guests:
        raise Refusal(_("That guest is not at this table."))
    return _enter(db, host, seen, {glass: [guest]})
