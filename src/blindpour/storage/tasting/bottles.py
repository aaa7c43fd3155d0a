"""Bring your own: bottles entered in private, and the glasses that follow their number.

A bottle is brought to the whole tasting, whichever flight it was entered in, unless it is meant for one.
"""

from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import is_respelling, name_key
from blindpour.storage.tasting import flights, samples, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import DETAILS, FIELDS, Sample
from blindpour.storage.tasting.tasters import Member

_SEATS = "SELECT seats.id FROM flights JOIN seats ON flight_id = flights.id WHERE tasting_id = ?"


class Bottle(Struct, frozen=True):
    name: str
    style: str | None = None
    origin: str | None = None
    price: float | None = None
    meant_for: int | None = None  # a flight's id


class Brought(Struct, frozen=True):
    """One member's bottles, as they are stored."""

    bottles: list[Bottle]
    glasses: dict[int, int]  # by place in the list: the extra glasses, which they pour themselves
    may_pour: bool  # scoring has begun, and a bottle of theirs is still waiting for a glass
    flight_names: dict[int, str]  # by id: the flights that a bottle of theirs is or can be meant for


def _of(db: Connection, flight: Flight, taster_id: int | None = None) -> list[Bottle]:
    query = f"""SELECT * FROM bottles
                WHERE seat_id IN ({_SEATS} AND taster_id = coalesce(?, taster_id)) ORDER BY id"""
    return rows.select(db, Bottle, query, flight.tasting_id, taster_id)


def bringer_names(db: Connection, flight: Flight) -> list[str]:
    query = f"""SELECT tasters.name FROM bottles JOIN seats ON seats.id = seat_id
                JOIN tasters ON tasters.id = taster_id
                WHERE seat_id IN ({_SEATS}) GROUP BY taster_id ORDER BY min(seat_id)"""
    return [name for (name,) in db.execute(query, (flight.tasting_id,))]


def to_pour(db: Connection, flight: Flight) -> list[Flight]:
    """The tasting's flights that can still take a bottle."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    return [one for one in siblings if one.state in ("planned", "open") and not one.is_final]


def being_poured(db: Connection, server_id: int, flight_id: int) -> Flight:
    """This flight or, once its scoring has ended, the next that can take a bottle."""
    flight = flights.get(db, server_id, flight_id)
    return flight if flight.state in ("planned", "open") else next(iter(to_pour(db, flight)), flight)


def _open_to_bottles(db: Connection, member: Member, flight_id: int) -> Flight:
    flight = flights.open_to(db, member, being_poured(db, member.server_id, flight_id).id, "planned")
    flight.refuse_if_triangle("brought bottles")
    if flight.is_final:
        raise Refusal("The tasting has got to its final, so it takes no more bottles. Nothing was changed.")
    return flight


def _is_gathering(db: Connection, flight: Flight) -> bool:
    """Whether bottles still gather: none is dealt, and no glass is known to hold something else."""
    brought = {name_key(bottle.name) for bottle in _of(db, flight)}
    contents = samples.of_tasting(db, flight).values()
    for sample in contents:
        if sample.bag or sample.repours or (sample.name and name_key(sample.name) not in brought):
            return False
        if not brought and not sample.voided and not sample.is_blank:
            return False
    if any(one.revision for one in flights.of_tasting(db, flight.tasting_id)):
        return False
    return any(not sample.name and not sample.voided for sample in contents)


def _own_glasses(db: Connection, flight: Flight, taster_id: int) -> dict[int, Sample]:
    """The glass that each of a person's bottles was dealt into or poured into by them, by its place."""
    free = [
        sample
        for sample in samples.of_tasting(db, flight).values()
        if sample.bag or sample.authors.get("name") == taster_id
    ]
    found = {}
    for place, bottle in enumerate(_of(db, flight, taster_id), start=1):
        same = [sample for sample in free if sample.key == name_key(bottle.name)]
        if same:  # two people may have brought the same drink
            found[place] = max(same, key=lambda sample: _likeness(sample, bottle))
            free.remove(found[place])
    return found


def _likeness(sample: Sample, bottle: Bottle) -> int:
    return sum(getattr(sample, field) == getattr(bottle, field) for field in FIELDS)


def _flight_names(db: Connection, flight: Flight, own: list[Bottle]) -> dict[int, str]:
    """The names of the flights that a bottle can be meant for, by id.

    A calendar has none: a bottle for a given day would not be blind.
    """
    if flight.is_calendar:
        return {}
    ids = {one.id for one in to_pour(db, flight)} | {bottle.meant_for for bottle in own}
    return {
        one.id: one.name for one in flights.of_tasting(db, flight.tasting_id) if one.name and one.id in ids
    }


def brought_by(db: Connection, member: Member, flight_id: int) -> Brought:
    flight = _open_to_bottles(db, member, flight_id)
    if (taster_id := tasters.find(db, member)) is None:
        return Brought([], {}, may_pour=False, flight_names=_flight_names(db, flight, []))
    own = _of(db, flight, taster_id)
    glasses = _own_glasses(db, flight, taster_id)
    return Brought(
        own,
        {place: sample.glass for place, sample in glasses.items() if not sample.bag},
        may_pour=samples.any_scored(db, flight) and any(bottle in own for bottle in waiting(db, flight)),
        flight_names=_flight_names(db, flight, own),
    )


def bring(db: Connection, member: Member, flight_id: int, typed: dict[int, Bottle]) -> None:
    """Replace the member's bottles, given by their places in the list.

    One that is in a glass is corrected there. Once the gathering is over, a new one becomes the next glass.
    """
    flight = _open_to_bottles(db, member, flight_id)
    taster_id = tasters.enrol(db, member)
    gathering, before = _is_gathering(db, flight), samples.of_tasting(db, flight)
    stored = dict(enumerate(_of(db, flight, taster_id), start=1))
    if typed == stored:
        return
    seat_id = seats.take(db, flight, taster_id)
    successors, new = _match(stored, typed)
    for place, sample in _own_glasses(db, flight, taster_id).items():
        _correct(db, flight, sample, stored[place], successors.get(place), taster_id)
    query = f"DELETE FROM bottles WHERE seat_id IN ({_SEATS} AND taster_id = ?)"
    db.execute(query, (flight.tasting_id, taster_id))
    query = "INSERT INTO bottles (seat_id, name, style, origin, price, meant_for) VALUES (?, ?, ?, ?, ?, ?)"
    db.executemany(query, [(seat_id, *structs.astuple(bottle)) for bottle in typed.values()])
    for each in to_pour(db, flight):
        samples.follow_respellings(db, each, before)
    for place, bottle in successors.items():
        for sample in samples.of_tasting(db, flight).values():
            if not sample.bag and sample.key == name_key(bottle.name):
                _lend_details(db, sample, stored[place], bottle)
    if gathering:
        _match_glasses(db, flight, withdrawn=len(stored) - len(typed))
    else:
        _pour(db, flight, new, taster_id)


def _match(stored: dict[int, Bottle], typed: dict[int, Bottle]) -> tuple[dict[int, Bottle], list[Bottle]]:
    """What each stored bottle has become, by its name or else by its place; and the bottles that are new."""
    unmatched, successors = dict(typed), {}
    for place, bottle in stored.items():
        same = [line for line, other in unmatched.items() if name_key(other.name) == name_key(bottle.name)]
        if same:
            successors[place] = unmatched.pop(same[0])
    for place in stored:
        if place not in successors and place in unmatched:
            successors[place] = unmatched.pop(place)
    return successors, list(unmatched.values())


def _correct(
    db: Connection, flight: Flight, sample: Sample, old: Bottle, new: Bottle | None, taster_id: int
) -> None:
    if new is None:
        raise Refusal("A poured bottle stays on your list. The host can void its glass. Nothing was changed.")
    if new.meant_for not in (None, old.meant_for):
        raise Refusal("A bottle that has its glass stays in its flight. Nothing was changed.")
    flight = flights.with_glass(db, flight, sample.glass)
    # During a show the answer must not depend on which flight holds the bottle.
    is_showing = any(one.state == "showing" for one in flights.of_tasting(db, flight.tasting_id))
    if new != old and (flight.revision or is_showing):
        raise Refusal("A result is out, so only the host can correct its drinks. Nothing was changed.")
    for field in FIELDS:
        value = getattr(new, field)
        if value == getattr(old, field):
            continue
        if sample.bag:  # its bringer must not learn the glass, so it gets no author
            authors = samples.get(db, flight, sample.glass).authors
            authors.pop(field, None)
            rows.update(db, "samples", sample.id, **{field: value}, typed_by=rows.to_json(authors))
        else:
            samples.write(db, flight, sample.glass, field, value, taster_id)


def _match_glasses(db: Connection, flight: Flight, withdrawn: int) -> None:
    """Add or remove glasses until each bottle has one, but keep as many as the host asked for."""
    count = len(_of(db, flight))
    if count > limits.GLASSES and not flight.name:
        raise Refusal(f"That would make {count} bottles, and a tasting has {limits.GLASSES} glasses at most.")
    for _ in range(count - _glasses(db, flight)):
        samples.append(db, to_pour(db, flight)[-1])
    if withdrawn > 0:
        _trim_to(db, flight, count)


def _glasses(db: Connection, flight: Flight) -> int:
    siblings = flights.of_tasting(db, flight.tasting_id)
    return sum(len(samples.poured(db, one)) for one in siblings if one.state != "cancelled")


def _trim_to(db: Connection, flight: Flight, glasses: int) -> None:
    """Take back the glasses that were added for bottles, until the tasting has this many."""
    last = to_pour(db, flight)[-1]
    elsewhere = _glasses(db, flight) - len(samples.poured(db, last))
    samples.trim(db, last, max(glasses - elsewhere, last.planned_glasses))


def _pour(db: Connection, flight: Flight, bottles: list[Bottle], taster_id: int) -> None:
    for bottle in bottles:
        home = next((one for one in to_pour(db, flight) if one.id == bottle.meant_for), flight)
        glass = samples.append(db, home).glass
        for field in FIELDS:
            samples.write(db, home, glass, field, getattr(bottle, field), taster_id)
        seats.take(db, home, taster_id)
        seats.mark_knowers(db, home)


def pour_as_extra(db: Connection, member: Member, flight_id: int) -> None:
    """Make the member's waiting bottles the next glasses: for a latecomer to a table that is poured."""
    flight = _open_to_bottles(db, member, flight_id)
    taster_id = tasters.enrol(db, member)
    unpoured = waiting(db, flight)
    own = [bottle for bottle in _of(db, flight, taster_id) if bottle in unpoured]
    _trim_to(db, flight, len(_of(db, flight)) - len(own))
    _pour(db, flight, own, taster_id)


def follow_names(db: Connection, flight: Flight, before: dict[int, Sample]) -> None:
    """Give a bottle its glass's corrected name, and a glass that is named after a bottle its details."""
    _rename_bottles(db, flight, before)
    brought = {name_key(bottle.name): bottle for bottle in _of(db, flight)}
    for glass, sample in samples.of_tasting(db, flight).items():
        old, new = before[glass].key, sample.key
        if old != new and (new in brought or (old in brought and not sample.bag)):
            _lend_details(db, sample, brought.get(old), brought.get(new, Bottle("")))


def _rename_bottles(db: Connection, flight: Flight, before: dict[int, Sample]) -> None:
    """Rename the bottles whose glasses' names were corrected.

    A host may also have put the wrong bottle's name on a glass, and that bottle must keep its own.
    """
    after = samples.of_tasting(db, flight)
    query = f"SELECT id, name FROM bottles WHERE seat_id IN ({_SEATS})"
    keys = {bottle_id: name_key(name) for bottle_id, name in db.execute(query, (flight.tasting_id,))}
    taken = {*keys.values(), *(sample.key for sample in before.values())}
    in_glasses = {sample.key for sample in after.values() if not sample.repours}
    for glass, sample in before.items():
        old, new = sample.name, after[glass].name
        if not old or not new or name_key(old) in in_glasses or name_key(new) in taken:
            continue
        is_settled = sample.bag or flights.with_glass(db, flight, glass).state == "revealed"
        if is_settled or is_respelling(old, new) or name_key(old) in name_key(new):
            for bottle_id, key in keys.items():
                if key == name_key(old):
                    rows.update(db, "bottles", bottle_id, name=new)


def _lend_details(db: Connection, sample: Sample, old: Bottle | None, new: Bottle) -> None:
    """Replace the details that the glass had from `old`. What anyone typed for the glass itself stays."""
    for field in DETAILS:
        if field not in sample.authors and getattr(sample, field) == getattr(old, field, None):
            rows.update(db, "samples", sample.id, **{field: getattr(new, field)})


def waiting(db: Connection, flight: Flight) -> list[Bottle]:
    """Bottles that are in no glass yet."""
    contents = samples.of_tasting(db, flight).values()
    if any(sample.bag for sample in contents):
        return []
    named = {name_key(sample.name) for sample in contents if sample.name}
    return [bottle for bottle in _of(db, flight) if name_key(bottle.name) not in named]
