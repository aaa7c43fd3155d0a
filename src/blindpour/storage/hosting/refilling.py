"""What all changes to a glass's bottle share: parting and joining bottles, and what follows."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.reveal import corrections
from blindpour.storage.reveal.corrections import Repair
from blindpour.storage.tasting import bottles, bringers, finalists, flights, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample


@contextmanager
def changing(
    db: Connection, flight: Flight, glasses: Collection[int], names: Iterable[str] = ()
) -> Iterator[Repair]:
    """Wrap a change to these glasses, which may give them these names. Finals, guesses and results follow."""
    before = samples.of_tasting(db, flight)
    keys = {*map(name_key, names), *(before[glass].key for glass in glasses)} - {""}
    entries = {before[glass].entry for glass in glasses} - {None}
    reached = {
        one.flight_id
        for one in before.values()
        if one.glass in glasses or one.entry in entries or one.key in keys
    }
    touched = [one for one in flights.of_tasting(db, flight.tasting_id) if one.id in reached or one.is_final]
    with corrections.revising(db, touched) as repair:
        with finalists.following(db, flight):
            yield repair
        bottles.drop_unused(db, flight)
        for each in touched:
            samples.follow_respellings(db, each, before)


def in_heats(db: Connection, flight: Flight) -> dict[int, Sample]:
    """The tasting's glasses without those of a final, which only follow them."""
    finals = {one.id for one in flights.of_tasting(db, flight.tasting_id) if one.is_final}
    return {
        glass: one for glass, one in samples.of_tasting(db, flight).items() if one.flight_id not in finals
    }


def known_to(db: Connection, flight: Flight, taster_id: int | None) -> dict[int, Sample]:
    """The named glasses of `in_heats` that this person may see: those they named, and the public ones."""
    homes = {one.id: one for one in flights.of_tasting(db, flight.tasting_id)}
    return {
        glass: one
        for glass, one in in_heats(db, flight).items()
        if one.name and (samples.is_public(homes[one.flight_id], one) or one.is_typed_by(taster_id))
    }


def repeats(contents: dict[int, Sample], sample: Sample) -> list[Sample]:
    """The other glasses that rank as one with this."""
    return [
        one for one in contents.values() if one.entry and one.entry == sample.entry and one.id != sample.id
    ]


def bottles_to_change(db: Connection, sample: Sample, others: list[Sample], with_them: bool) -> list[int]:
    """The ids of the bottles to change for this glass. Unless `with_them`, it parts from its repeats."""
    if with_them:
        return list({samples.bottle_in(db, one) for one in (sample, *others)})
    bottle_id = samples.bottle_in(db, sample)
    if any(one.bottle_id == bottle_id for one in others):
        bottle_id = bottles.copy(db, bottle_id)
        rows.update(db, "samples", sample.id, bottle_id=bottle_id)
    rows.update(db, "bottles", bottle_id, pool=None)
    return [bottle_id]


def entrant_ids(db: Connection, bottle_id: int | None) -> set[int]:
    return {one.id for one in bringers.of_bottle(db, bottle_id)}


def join_repeats(
    db: Connection, flight: Flight, typist: int, glasses: Collection[int], by_name: bool
) -> None:
    """Pour each of these glasses from the one other bottle of its name that the typist may see.

    Different details or entrants keep the two apart. After a change of name, a bottle without entrants
    takes the other's; after a change of entrants, they must be the same.
    """
    counts = Counter(one.key for one in known_to(db, flight, typist).values())
    named = samples.of_tasting(db, flight)
    for glass in sorted(glass for glass in glasses if counts[named[glass].key] > 1):
        known = known_to(db, flight, typist)
        if not (sample := known.get(glass)) or sample.listed_by:
            continue
        twins = [
            other
            for other in known.values()
            if (other.glass < glass or other.glass not in glasses) and _could_be(db, sample, other, by_name)
        ]
        if len({twin.entry for twin in twins}) == 1:
            _join(db, flight, typist, sample, twins[0])


def _could_be(db: Connection, sample: Sample, other: Sample, by_name: bool) -> bool:
    if other.key != sample.key or other.entry == sample.entry:
        return False
    if any(other.facts.get(key, value) != value for key, value in sample.facts.items()):
        return False
    ours, theirs = entrant_ids(db, sample.bottle_id), entrant_ids(db, other.bottle_id)
    return ours == theirs if ours and theirs else by_name


def _join(db: Connection, flight: Flight, typist: int, sample: Sample, twin: Sample) -> None:
    old_id, bottle_id = samples.bottle_in(db, sample), samples.bottle_in(db, twin)
    bottles.share_bringers(db, old_id, bottle_id)
    for one in in_heats(db, flight).values():
        if one.bottle_id == old_id:
            samples.pour(db, one, bottle_id)
    for line, author in (*sample.authors.items(), *twin.authors.items()):
        if author == typist and line != "name":
            samples.share_line(db, bottle_id, line, typist)
