"""Saying what is in the glasses: typing names and details, picking a brought bottle, and swapping."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.hosting import bringing, lineups, refilling
from blindpour.storage.names import is_respelling, name_key
from blindpour.storage.questions import Answer
from blindpour.storage.reveal import results
from blindpour.storage.scoring import locks
from blindpour.storage.tasting import bottles, bringers, finalists, flights, forms, samples, seats, tasters
from blindpour.storage.tasting.bottles import Field
from blindpour.storage.tasting.flights import LIVE, REPAIRABLE, Flight
from blindpour.storage.tasting.forms import Columns, Hidden, LinesChanged
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member

Outcome = Literal["unchanged", "saved", "corrected"]  # a correction is announced in the channel


class Ties(Struct, frozen=True):
    """What a host's names mean, as far as they may see."""

    bringers: dict[int, list[str]]  # by glass, of the bottles that were brought
    repeats: list[list[int]]  # the glasses of each bottle that is poured more than once
    namesakes: list[list[int]]  # glasses of one name, from different bottles
    waiting: int  # brought bottles that are in no glass


def describe(
    db: Connection,
    host: Member,
    flight_id: int,
    contents: Columns,
    shown: str | None = None,
    unwrapped: bool = False,
) -> Outcome:
    """Set the names, styles, origins or prices that differ. Glasses that are absent or `Hidden` keep theirs.

    `shown` is the fingerprint of what the form held when it was opened, if it held anything.
    With `unwrapped`, a new name is another bottle's than the brought one that was picked for the glass.
    """
    flight = flights.hosted(db, host, flight_id, *LIVE)
    seen = forms.contents_seen_by(db, host, flight_id)
    in_final = finalists.sources(db, flight)
    if shown == forms.fingerprint(contents) or not (changes := _changes(seen, contents, in_final)):
        return "unchanged"
    if shown and shown != forms.fingerprint({field: seen[field] for field in contents}):
        raise LinesChanged
    host_id = tasters.enrol(db, host)
    glasses = {glass for values in changes.values() for glass in values}
    names = {glass: str(name or "") for glass, name in changes.pop("name", {}).items()}
    with refilling.changing(db, flight, glasses, names.values()) as repair:
        if unwrapped:
            _put_back(db, flight, names)
        rename(db, flight, host_id, names, in_form=contents.get("name", {}))
        for field, values in changes.items():
            write_facts(db, flight, host_id, field, values)
        _after_naming(db, flight, names)
    return "corrected" if repair.is_revised else "saved"


def _changes(
    seen: Columns, contents: Columns, in_final: Collection[int]
) -> dict[Field, dict[int, Answer | None]]:
    changes: dict[Field, dict[int, Answer | None]] = {}
    for field, values in contents.items():
        for glass, value in values.items():
            if glass not in seen[field]:
                raise Unchanged(_("There is no glass {glass} here.", glass=glass))
            old = seen[field][glass]
            # Nobody may wipe out what they cannot see, and so could not type again.
            if isinstance(value, Hidden) or value == old or (old == Hidden() and value is None):
                continue
            if value is None and glass in in_final:  # a list of the entries says nothing against the final
                continue
            if old == Hidden() and field == "name":
                raise _someone_elses(glass)
            changes.setdefault(field, {})[glass] = value
    return changes


def _put_back(db: Connection, flight: Flight, names: Mapping[int, str]) -> None:
    """Take picked bottles out of their glasses again, unless the new name only mends a typo."""
    for glass, sample in refilling.in_heats(db, flight).items():
        is_picked = glass in names and sample.listed_by and not sample.bag
        if is_picked and not is_respelling(sample.name or "", names[glass]):
            rows.update(db, "samples", sample.id, bottle_id=None)


def _someone_elses(glass: int) -> Refusal:
    return Refusal(_("Someone else named glass {glass}. You can change that after the reveal.", glass=glass))


def _after_naming(db: Connection, flight: Flight, glasses: Collection[int]) -> None:
    for home in {flights.with_glass(db, flight, glass) for glass in glasses}:
        if home.state == "open":
            seats.mark_knowers(db, home)
    if glasses and flight.is_gathering:
        bringing.take_back_glasses(db, flight, len(bottles.waiting(db, flight)))


def write_facts(
    db: Connection, flight: Flight, host_id: int, key: str, values: Mapping[int, Answer | None]
) -> None:
    """Store one detail or answer for these glasses' bottles. `key` is as in `Sample.facts`."""
    contents = samples.of_tasting(db, flight)
    first: dict[int, int] = {}
    for glass, value in values.items():
        bottle_id = samples.bottle_in(db, contents[glass])
        if values[other := first.setdefault(bottle_id, glass)] != value:
            raise Unchanged(
                _(
                    "Glasses {other} and {glass} are one bottle, so their lines must agree. For two "
                    "bottles, give them different names or entrants.",
                    other=other,
                    glass=glass,
                )
            )
        bottles.set_facts(db, bottle_id, {key: value})
        tells = value is not None and key not in ("style", "origin")
        samples.credit(db, flights.with_glass(db, flight, glass), glass, key, host_id, tells)


def rename(
    db: Connection, flight: Flight, host_id: int, names: Mapping[int, str], in_form: Collection[int]
) -> None:
    """Store changed names, an empty one for none. The other glasses `in_form` were left as they are.

    The name of a brought bottle picks that bottle. Any other renames the one that is in the glass.
    """
    if not names:
        return
    before = samples.of_tasting(db, flight)
    renamed = [glass for glass, name in names.items() if name_key(name) != before[glass].key]
    picked = _brought_bottles_named(db, flight, host_id, {glass: names[glass] for glass in renamed})
    for glass, bottle_id in picked.items():
        samples.pour(db, before[glass], bottle_id)
    typed = {glass: name for glass, name in names.items() if glass not in picked}
    heats = refilling.in_heats(db, flight)
    was: dict[int, bottles.Bottle] = {}
    for glass, name in typed.items():
        sample = before[glass]
        others = refilling.repeats(heats, sample)
        is_typo = is_respelling(sample.name or "", name)
        follow = all(
            name_key(typed[one.glass]) == name_key(name)
            if one.glass in typed
            else is_typo and one.glass not in in_form
            for one in others
        )
        with_them = glass not in renamed or glass not in heats or (bool(name) and follow)
        is_shared = any(one.bottle_id == sample.bottle_id for one in others)
        if sample.listed_by and (not name or (is_shared and not with_them)):
            # The brought bottle is elsewhere, and keeps its name and all else.
            kept = rows.to_json({"name": sample.authors.get("name", host_id)})
            new_id = rows.insert(db, "bottles", tasting_id=flight.tasting_id, name=name or None)
            rows.update(db, "samples", sample.id, bottle_id=new_id, typed_by=kept)
            continue
        for bottle_id in refilling.bottles_to_change(db, sample, others, with_them):
            was.setdefault(bottle_id, bottles.get(db, bottle_id))
            rows.update(db, "bottles", bottle_id, name=name or None)
    new_keys = set(map(name_key, typed.values()))
    bottles.move_photos(
        db,
        [one for one in was.values() if one.key in new_keys or not _is_pictured_by_entrant(db, one, host_id)],
    )
    for glass, name in names.items():
        samples.credit(db, flights.with_glass(db, flight, glass), glass, "name", host_id, tells=bool(name))
    refilling.join_repeats(db, flight, host_id, [glass for glass in renamed if glass in typed], by_name=True)


def _is_pictured_by_entrant(db: Connection, bottle: bottles.Bottle, host_id: int) -> bool:
    """Whether an entrant other than this host took its photo, which then shows it whatever it is called."""
    return bottle.photo_by in refilling.entrant_ids(db, bottle.id) - {host_id}


def _brought_bottles_named(
    db: Connection, flight: Flight, host_id: int, names: Mapping[int, str]
) -> dict[int, int]:
    """By glass, the brought bottle that has its new name, among those that this host may see.

    One that is in no glass, or is leaving its glass, comes before one that would be poured twice.
    """
    if not (brought := bottles.brought(db, flight)):
        return {}
    known, heats = refilling.known_to(db, flight, host_id).values(), refilling.in_heats(db, flight)
    sees_all = lineups.may_see(db, flight, host_id)
    free = {one.id for one in bottles.waiting(db, flight) if sees_all or one.listed_by == host_id}
    free |= {one.bottle_id for one in known if one.glass in names and one.bottle_id}
    seen = [one for one in brought if one.id in free or any(glass.bottle_id == one.id for glass in known)]
    found = {}
    for glass in names.keys() & heats.keys():
        sample = heats[glass]
        entrants = set() if sample.listed_by else refilling.entrant_ids(db, sample.bottle_id)
        same = [one for one in seen if one.key == name_key(names[glass])]
        same = [one for one in same if not entrants or entrants == refilling.entrant_ids(db, one.id)]
        same = [one for one in same if one.id in free] or same
        if len({one.pool or one.id for one in same}) > 1:
            raise Unchanged(
                _(
                    "Several brought bottles have the name that you typed for glass {glass}. Leave that "
                    "line, and use **Pick the bottles** or **Swap names** for it.",
                    glass=glass,
                )
            )
        if same:
            found[glass] = same[0].id
            free.discard(same[0].id)
    return found


def pick(
    db: Connection, host: Member, flight_id: int, glass: int, bottle_id: int
) -> tuple[lineups.Offer, bool]:
    """Say which of the brought bottles is in a glass. Returns it, and whether that revises a result."""
    flight, host_id = flights.hosted(db, host, flight_id, *LIVE), tasters.enrol(db, host)
    lineup = lineups.load(db, host, flight_id)
    if not lineup.bottles or bottle_id not in lineup.bottles or glass not in lineup.glasses:
        raise Unchanged(_("That bottle or glass is not on offer any more."))
    if lineup.glasses[glass] == Hidden():
        raise _someone_elses(glass)
    home = flights.with_glass(db, flight, glass)
    glasses = ranked_with(db, host, home.id, glass) if home.state == "showing" else [glass]
    with refilling.changing(db, flight, glasses, [bottles.get(db, bottle_id).name or ""]) as repair:
        for each in glasses:
            samples.pour(db, samples.get(db, home, each), bottle_id)
            samples.credit(db, home, each, "name", host_id, tells=True)
        _after_naming(db, flight, glasses)
    return lineup.bottles[bottle_id], repair.is_revised


def ranked_with(db: Connection, host: Member, flight_id: int, glass: int) -> list[int]:
    """This glass and, once a result has given them one place, the others that are poured from its bottle."""
    flight = flights.hosted(db, host, flight_id)
    is_placed = flight.state in ("showing", "revealed")
    return results.latest(db, flight).pours.get(glass, [glass]) if is_placed else [glass]


def ties(db: Connection, host: Member, flight_id: int) -> Ties:
    flight = flights.hosted(db, host, flight_id)
    known = refilling.known_to(db, flight, tasters.find(db, host))
    by_name: dict[str, dict[int | None, list[int]]] = {}
    for glass, sample in known.items():
        by_name.setdefault(sample.key, {}).setdefault(sample.entry, []).append(glass)
    groups = [list(entries.values()) for entries in by_name.values()]
    brought = {glass: bringers.of_bottle(db, one.bottle_id) for glass, one in known.items() if one.listed_by}
    return Ties(
        {glass: [one.name for one in people] for glass, people in brought.items()},
        repeats=[glasses for group in groups for glasses in group if len(glasses) > 1],
        namesakes=[[glasses[0] for glasses in group] for group in groups if len(group) > 1],
        waiting=len(bottles.waiting(db, flight)),
    )


def swap(db: Connection, host: Member, flight_id: int, glass: int, other: int, request: int) -> None:
    """Swap the bottles in two glasses, which keep their scores. The same request swaps only once."""
    flight = flights.hosted(db, host, flight_id, *REPAIRABLE)
    if flight.last_swap == request:
        return
    homes = [flights.with_glass(db, flight, number) for number in (glass, other)]
    first, second = samples.get(db, homes[0], glass), samples.get(db, homes[1], other)
    is_within = homes[0].id == homes[1].id
    if not is_within and any(home.is_final for home in homes):
        raise Unchanged(_("A final's glass can swap only with another of the final."))
    _check_secrets(db, host, list(zip(homes, (first, second), strict=True)))
    columns = ["bottle_id", "typed_by", "known_to", *(["in_lineup"] if is_within else [])]
    flights.change(db, flight, last_swap=request)
    with refilling.changing(db, flight, [glass, other]):
        for source, target in ((first, second), (second, first)):
            rows.update(db, "samples", target.id, **{column: getattr(source, column) for column in columns})
        for home in homes:
            home.require(*REPAIRABLE)
            if not is_within and home.state == "open" and not home.revision:
                seats.mark_knowers(db, home)


def _check_secrets(db: Connection, host: Member, glasses: list[tuple[Flight, Sample]]) -> None:
    """Refuse a swap that would show what someone else typed: through a lock, a result or a line-up."""
    for (home, sample), (target, place) in (glasses, glasses[::-1]):
        if home.state == "revealed" or sample.is_blank or sample.is_typed_by(tasters.find(db, host)):
            continue
        if locks.any_locked(db, place):
            raise Refusal(
                _(
                    "That would show glass {glass} to those who have locked glass {other}. "
                    "Swap them once both are revealed.",
                    glass=sample.glass,
                    other=place.glass,
                )
            )
        if target.id != home.id and (target.state == "revealed" or place.in_lineup):
            raise Refusal(
                _(
                    "That would give away what is in glass {glass}. Swap them once both are revealed.",
                    glass=sample.glass,
                )
            )
