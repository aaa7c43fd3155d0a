"""A final's glasses, each poured again from a glass of the heats. Which one is the pourer's secret.

Until the final is revealed they hold no names at all, so that no form or count can give the leaders away.
"""

from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.tasting import flights, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import FIELDS, Sample


def final_among(siblings: list[Flight]) -> Flight | None:
    return next((one for one in siblings if one.is_final and one.state != "cancelled"), None)


def heats_among(siblings: list[Flight]) -> list[Flight]:
    return [one for one in siblings if not one.is_final and one.state != "cancelled"]


def sources(db: Connection, final: Flight) -> dict[int, Sample]:
    """By the number of a final's glass, the glass of the heats that it repeats."""
    by_id = {sample.id: sample for sample in samples.of_tasting(db, final).values()}
    return {glass: by_id[sample.repours] for glass, sample in samples.of(db, final).items() if sample.repours}


def copy_contents(db: Connection, final: Flight) -> None:
    """Give a final's glasses their sources' names and details, except what was typed for them since."""
    own = samples.of(db, final)
    for glass, source in sources(db, final).items():
        for field in FIELDS:
            if field not in own[glass].authors:
                rows.update(db, "samples", own[glass].id, **{field: getattr(source, field)})


def follow_bottles(db: Connection, flight: Flight, first: Sample, second: Sample) -> None:
    """Keep a final's glasses on their dealt bottles after a swap in the heats.

    A dealt bottle was poured again by its bag or name, and any other by its number.
    """
    moved = {one.id: other.id for one, other in ((first, second), (second, first)) if one.bag}
    for final in flights.of_tasting(db, flight.tasting_id):
        for sample in samples.of(db, final).values():
            if sample.repours in moved:
                rows.update(db, "samples", sample.id, repours=moved[sample.repours])
