"""A final's glasses, each poured from a bottle of the heats. Which one is the pourer's secret."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.tasting import flights, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample


def final_among(siblings: list[Flight]) -> Flight | None:
    return next((one for one in siblings if one.is_final and one.state != "cancelled"), None)


def heats_among(siblings: list[Flight]) -> list[Flight]:
    return [one for one in siblings if not one.is_final and one.state != "cancelled"]


def is_heat(db: Connection, flight: Flight) -> bool:
    """Whether a final follows this flight."""
    return not flight.is_final and final_among(flights.of_tasting(db, flight.tasting_id)) is not None


def sources(db: Connection, flight: Flight) -> dict[int, Sample]:
    """By the number of each glass of a final, the first glass of the heats that has the same in it.

    That is a voided one only if they all are.
    """
    finals = {one.id for one in flights.of_tasting(db, flight.tasting_id) if one.is_final}
    contents = samples.of_tasting(db, flight).values() if finals else []
    first: dict[int | None, Sample] = {}
    for sample in sorted(contents, key=lambda sample: sample.voided):
        if sample.entry and sample.flight_id not in finals:
            first.setdefault(sample.entry, sample)
    return {one.glass: first[one.entry] for one in contents if one.flight_id in finals and one.entry in first}


def voided_in_heats(db: Connection, final: Flight) -> list[int]:
    """The final's glasses whose bottles no longer count in the heats."""
    own = samples.by_glass(db, final)
    return [glass for glass, source in sources(db, final).items() if glass in own and source.voided]


def record_lot(db: Connection, final: Flight, has_won: dict[int, bool]) -> None:
    """Store how a lot fell for these samples of the heats, by their ids."""
    for sample_id, won in has_won.items():
        rows.insert(db, "lots", final_id=final.id, sample_id=sample_id, won=won)


def lot(db: Connection, final: Flight) -> dict[int, bool]:
    """Whether each glass that was in a lot for the final won it. That is a secret until the reveal."""
    query = "SELECT glass, won FROM lots JOIN samples ON id = sample_id WHERE final_id = ? ORDER BY glass"
    return {glass: bool(won) for glass, won in db.execute(query, (final.id,))}


@contextmanager
def following(db: Connection, flight: Flight) -> Iterator[None]:
    """Keep a final right while glasses of the heats get other bottles.

    A bottle that the bot dealt was poured again by its bag or name, and any other by its glass's number.
    """
    by_glass = sources(db, flight)
    before = samples.of_tasting(db, flight) if by_glass else {}
    yield
    after = samples.of_tasting(db, flight) if by_glass else {}
    still_there = sources(db, flight)
    for glass, source in by_glass.items():
        is_untouched = after[glass].bottle_id == before[glass].bottle_id
        has_moved = after[source.glass].bottle_id != source.bottle_id
        if is_untouched and has_moved and not (source.bag and glass in still_there):
            bottle_id = samples.bottle_in(db, after[source.glass])
            rows.update(db, "samples", after[glass].id, bottle_id=bottle_id)
