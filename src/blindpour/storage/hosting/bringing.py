"""Bring your own: bottles entered in private, and the glasses that follow their number.

A bottle is brought to the whole tasting, whichever flight it was entered in, unless it is meant for one.
"""

from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.hosting import calendars, splitting
from blindpour.storage.names import name_key
from blindpour.storage.tasting import bottles, bringers, flights, samples, seats, tasters, tastings
from blindpour.storage.tasting.bottles import DETAILS, FIELDS, Bottle
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member


class Line(Struct, frozen=True):
    """A bottle as its bringer's list has it."""

    name: str
    style: str | None = None
    origin: str | None = None
    price: float | None = None
    meant_for: int | None = None  # a flight's id


class Brought(Struct, frozen=True):
    """One member's list."""

    lines: list[Line]
    glasses: dict[int, tuple[str | None, int]]  # by line number: the flight and glass of those they pour
    repeats: list[str]  # the names that are one bottle, poured more than once
    may_pour: bool  # the table seems to be poured, and a bottle of theirs is still waiting for a glass
    flight_names: dict[int, str]  # by id: the flights that a bottle of theirs is or can be meant for


def to_pour(db: Connection, flight: Flight) -> list[Flight]:
    """The tasting's flights that can still take a bottle."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    return [one for one in siblings if one.state in ("planned", "open") and not one.is_final]


def being_poured(db: Connection, server_id: int, flight_id: int) -> Flight:
    """This flight or, once its scoring has ended, the next that can take a bottle."""
    flight = flights.get(db, server_id, flight_id)
    return flight if flight.state in ("planned", "open") else next(iter(to_pour(db, flight)), flight)


def empty_glasses(db: Connection, flight: Flight) -> list[Sample]:
    return [sample for sample in samples.by_glass(db, flight).values() if samples.is_empty(db, sample)]


def add_glass(db: Connection, flight: Flight) -> Sample:
    """Make room for one more bottle: in this flight or, in a calendar, at its end."""
    return samples.append(db, calendars.day_with_room(db, flight) if flight.is_calendar else flight)


def set_gathering(db: Connection, host: Member, flight_id: int, is_on: bool) -> None:
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if is_on and not can_gather(db, flight):
        raise Refusal(_("The bottles are dealt, or a result is out, so a late one becomes the next glass."))
    tastings.change(db, flight, is_gathering=is_on)


def can_gather(db: Connection, flight: Flight) -> bool:
    siblings = flights.of_tasting(db, flight.tasting_id)
    return not bottles.are_dealt(db, flight) and not any(one.revision or one.is_final for one in siblings)


def own_list(db: Connection, flight: Flight, taster_id: int | None) -> dict[int, Line]:
    """A person's bottles by id. What a host typed for a glass is left out: it would tell which that is."""
    contents = samples.of_tasting(db, flight).values()
    found = {}
    for bottle in bottles.brought(db, flight):
        if bottle.listed_by == taster_id:
            glasses = [one for one in contents if one.bottle_id == bottle.id]
            secret = {line for one in glasses if one.authors.get("name") != taster_id for line in one.authors}
            details = (None if field in secret else getattr(bottle, field) for field in DETAILS)
            found[bottle.id] = Line(bottle.name or "", *details, bottle.meant_for)  # type: ignore[call-arg]
    return found


def _open_to_bottles(db: Connection, member: Member, flight_id: int) -> Flight:
    flight = flights.open_to(db, member, being_poured(db, member.server_id, flight_id).id, "planned")
    flight.require_room_for(Option.BOTTLES)
    return flight


def _flight_names(db: Connection, flight: Flight, own: list[Line]) -> dict[int, str]:
    """The names of the flights that a bottle can be meant for, by id.

    A calendar has none: a bottle for a given day would not be blind.
    """
    if flight.is_calendar:
        return {}
    ids = {one.id for one in to_pour(db, flight)} | {line.meant_for for line in own}
    return {
        one.id: one.name for one in flights.of_tasting(db, flight.tasting_id) if one.name and one.id in ids
    }


def brought_by(db: Connection, member: Member, flight_id: int) -> Brought:
    flight, taster_id = _open_to_bottles(db, member, flight_id), tasters.find(db, member)
    own, contents = own_list(db, flight, taster_id), samples.of_tasting(db, flight)
    numbers = {bottle_id: number for number, bottle_id in enumerate(own, start=1)}
    glasses = {}
    for glass, sample in contents.items():
        if sample.bottle_id in numbers and sample.authors.get("name") == taster_id:
            glasses[numbers[sample.bottle_id]] = flights.with_glass(db, flight, glass).name, glass
    repeats = [one.name or "" for one in bottles.brought(db, flight) if one.id in own and one.pool == one.id]
    is_poured = samples.any_scored(db, flight) or any(sample.name for sample in contents.values())
    has_waiting = any(bottle.id in own for bottle in bottles.waiting(db, flight))
    may_pour = is_poured and has_waiting and not flight.is_upcoming
    lines = list(own.values())
    return Brought(lines, glasses, repeats, may_pour, _flight_names(db, flight, lines))


def bring(db: Connection, member: Member, flight_id: int, typed: dict[int, Line]) -> None:
    """Replace the member's list with these lines, by their numbers.

    Once the gathering is over, a new bottle becomes the next glass.
    """
    flight = _open_to_bottles(db, member, flight_id)
    taster_id = tasters.enrol(db, member)
    stored, before = own_list(db, flight, taster_id), samples.of_tasting(db, flight)
    successors, new_lines = _match(stored, typed)
    kept = [bottles.get(db, bottle_id) for bottle_id in successors]
    for bottle_id, line in stored.items():
        if successors.get(bottle_id) != line:
            _correct(db, flight, bottles.get(db, bottle_id), line, successors.get(bottle_id))
    bottles.move_photos(db, kept)
    new_ids = []
    for line in new_lines:
        columns = structs.asdict(line) | {"tasting_id": flight.tasting_id, "listed_by": taster_id}
        new_ids.append(rows.insert(db, "bottles", **columns))
        bringers.add(db, new_ids[-1], taster_id)
    changed = [bottle_id for bottle_id, line in successors.items() if line.name != stored[bottle_id].name]
    _pool_repeats(db, flight, taster_id, [*changed, *new_ids])
    for each in to_pour(db, flight):
        samples.follow_respellings(db, each, before)
    if flight.is_gathering:
        _make_room(db, flight, len(new_ids))
    else:
        _pour_late(db, flight, [bottles.get(db, bottle_id) for bottle_id in new_ids], taster_id)
    take_back_glasses(db, flight, len(bottles.waiting(db, flight)))


def _match(stored: dict[int, Line], typed: dict[int, Line]) -> tuple[dict[int, Line], list[Line]]:
    """By id, the line that each bottle has become; and the lines that are new.

    A line keeps its bottle when it moves up or down the list, and when its name is corrected in place.
    """
    unmatched, successors = dict(typed), {}
    for bottle_id, line in stored.items():
        same = [number for number, other in unmatched.items() if name_key(other.name) == name_key(line.name)]
        if same:
            successors[bottle_id] = unmatched.pop(same[0])
    for number, bottle_id in enumerate(stored, start=1):
        if bottle_id not in successors and number in unmatched:
            successors[bottle_id] = unmatched.pop(number)
    return successors, list(unmatched.values())


def _correct(db: Connection, flight: Flight, bottle: Bottle, old: Line, new: Line | None) -> None:
    homes = {one.flight_id for one in samples.of_tasting(db, flight).values() if one.bottle_id == bottle.id}
    if new is None:
        if homes:
            raise Unchanged(_("A poured bottle stays on your list. The host can void its glass."))
        db.execute("DELETE FROM bottles WHERE id = ?", (bottle.id,))
        return
    if homes and new.meant_for not in (None, old.meant_for):
        raise Unchanged(_("A bottle that has its glass stays in its flight."))
    # During a show the answer must not depend on which flight holds the bottle.
    for each in flights.of_tasting(db, flight.tasting_id):
        if each.state == "showing" or (each.revision and each.id in homes):
            raise Unchanged(_("A result is out, so only the host can correct its drinks."))
    for field in (*FIELDS, "meant_for"):
        if (value := getattr(new, field)) != getattr(old, field):
            rows.update(db, "bottles", bottle.id, **{field: value})
            if field in DETAILS and bottle.listed_by:
                samples.share_line(db, bottle.id, field, bottle.listed_by)


def _pool_repeats(db: Connection, flight: Flight, taster_id: int, named_ids: list[int]) -> None:
    """Make a name that now stands twice on one list rank as one, and a name that no longer does by itself."""
    own = [bottle for bottle in bottles.brought(db, flight) if bottle.listed_by == taster_id]
    pools = {bottle.pool for bottle in own if bottle.id in named_ids} - {None}
    keys = {bottle.key for bottle in own if bottle.id in named_ids or bottle.pool in pools}
    for key in keys:
        first, *others = (bottle.id for bottle in own if bottle.key == key)
        for bottle_id in (first, *others):
            rows.update(db, "bottles", bottle_id, pool=first if others else None)


def _make_room(db: Connection, flight: Flight, new_bottles: int) -> None:
    """Add a glass for each new bottle that finds no empty one."""
    count = len(bottles.brought(db, flight))
    if count > limits.GLASSES and not flight.name:
        raise Refusal(
            _(
                "That would make {bottles} bottles, and a tasting has {most} glasses at most.",
                bottles=count,
                most=limits.GLASSES,
            )
        )
    takers = to_pour(db, flight)
    lacking = len(bottles.waiting(db, flight)) - sum(len(empty_glasses(db, each)) for each in takers)
    for _bottle in range(min(lacking, new_bottles)):
        add_glass(db, takers[-1])


def take_back_glasses(db: Connection, flight: Flight, needed: int) -> None:
    """Take back glasses that were added for bottles, until only this many are empty. The host's own stay."""
    takers = [each for each in to_pour(db, flight) if not each.revision]
    spare = sum(len(empty_glasses(db, each)) for each in takers) - needed
    for each in reversed(takers):
        contents = list(samples.by_glass(db, each).values())
        while spare > 0 and len(contents) > each.planned_glasses and samples.is_spare(db, contents[-1]):
            samples.remove(db, contents.pop())
            spare -= 1
        if contents:
            return
        splitting.remove(db, each)


def _pour_late(db: Connection, flight: Flight, late: list[Bottle], taster_id: int) -> None:
    """Give each bottle the next glass, which its bringer pours and so knows."""
    for bottle in late:
        takers = to_pour(db, flight)
        # A dealt calendar can have an empty glass: one that a host added, or a day from an older version.
        waiting_days = [day for day in takers if day.is_calendar and day.state == "planned" and day.pourer_id]
        free = [sample for day in waiting_days for sample in empty_glasses(db, day)]
        meant = next((one for one in takers if one.id == bottle.meant_for), flight)
        sample = free[0] if free else add_glass(db, meant)
        home = flights.get(db, flight.server_id, sample.flight_id)
        samples.pour(db, sample, bottle.id)
        for field in FIELDS:
            samples.credit(db, home, sample.glass, field, taster_id, tells=True)
        seats.mark_knowers(db, home)


def pour_as_extra(db: Connection, member: Member, flight_id: int) -> None:
    """Make the member's waiting bottles the next glasses: for a latecomer to a table that is poured."""
    flight = _open_to_bottles(db, member, flight_id)
    taster_id, waiting = tasters.enrol(db, member), bottles.waiting(db, flight)
    own = [bottle for bottle in waiting if bottle.listed_by == taster_id]
    take_back_glasses(db, flight, len(waiting) - len(own))
    _pour_late(db, flight, own, taster_id)
