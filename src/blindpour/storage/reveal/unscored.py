"""What counts in a flight whose scoresheet has no scores: its places, or its picks."""

from sqlite3 import Connection

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.places import ranking_result
from blindpour.inference.result import Result
from blindpour.inference.triangle import Trial, triangle_result
from blindpour.storage.scoring import cup_marks, place_marks
from blindpour.storage.tasting import bringers
from blindpour.storage.tasting.flights import Flight


def _aliases(db: Connection, flight: Flight) -> dict[int, int]:
    query = "SELECT id, alias FROM seats WHERE flight_id = ? AND NOT excluded ORDER BY alias"
    return dict(db.execute(query, (flight.id,)).fetchall())


def _own_entries(db: Connection, flight: Flight) -> dict[int, set[int]]:
    """By seat id, the glasses that leave its ranking."""
    seat_of = dict(db.execute("SELECT taster_id, id FROM seats WHERE flight_id = ?", (flight.id,)).fetchall())
    found: dict[int, set[int]] = {}
    for taster_id, glass in bringers.own(db, flight):
        if taster_id in seat_of:
            found.setdefault(seat_of[taster_id], set()).add(glass)
    return found


def trials(db: Connection, flight: Flight) -> dict[int, Trial]:
    """The triangle trials that have a pick, by alias."""
    dealt = cup_marks.of(db, flight) if flight.kind == "triangle" else {}
    counted = _aliases(db, flight)
    return {alias: dealt[seat] for seat, alias in counted.items() if seat in dealt and dealt[seat].pick}


def figures(db: Connection, flight: Flight) -> list[tuple[int, int, float]]:
    """Each place as an alias, a glass and the place. A pick has the odd glass, and 1 if it was found."""
    if flight.kind == "triangle":
        return [(alias, one.odd_glass, float(one.is_right)) for alias, one in trials(db, flight).items()]
    rankings, found = place_marks.of(db, flight), []
    own = _own_entries(db, flight)
    for seat_id, alias in _aliases(db, flight).items():
        if seat_id in rankings:
            places = rankings[seat_id].without(own.get(seat_id, set())).places
            found += [(alias, glass, place) for glass, place in sorted(places.items())]
    return found


def dataset(db: Connection, flight: Flight, item_in: dict[int, int]) -> Dataset:
    """The flight's places or picks as a result's input. `item_in` gives each glass's item."""
    ratings = [Rating(alias, item_in[glass], figure) for alias, glass, figure in figures(db, flight)]
    preferred = filter(None, (trial.preferred_glass for trial in trials(db, flight).values()))
    preferences = tuple(item_in[glass] for glass in preferred)
    items = list(dict.fromkeys(item_in.values()))
    return Dataset(flight.scale, items, ratings, unscored=flight.kind, preferences=preferences)


def result_of(marks: Dataset) -> Result:
    """Work out the result of a ranking or a triangle test. It needs no model, and so no worker."""
    return triangle_result(marks) if marks.unscored == "triangle" else ranking_result(marks)
