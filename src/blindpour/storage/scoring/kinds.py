"""The marks of any flight, whatever its kind of scoresheet, and which of them count."""

from sqlite3 import Connection
from typing import assert_never

from blindpour.inference.dataset import Dataset
from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage.scoring.cup_marks import CupMarks
from blindpour.storage.scoring.marks import Counted, Marks
from blindpour.storage.scoring.part_marks import ScoreMarks
from blindpour.storage.scoring.place_marks import PlaceMarks
from blindpour.storage.tasting import bringers, samples
from blindpour.storage.tasting.flights import Flight


def marks(db: Connection, flight_id: int, sheet: Scoresheet) -> Marks:
    match sheet.kind:
        case "score" | "parts":
            return ScoreMarks(db, flight_id, sheet)
        case "ranking":
            return PlaceMarks(db, flight_id, sheet)
        case "triangle":
            return CupMarks(db, flight_id, sheet)
    assert_never(sheet.kind)


def counted(db: Connection, flight: Flight) -> list[Counted]:
    """All marks but those of excluded tasters, voided glasses and own entries, by alias and glass."""
    query = "SELECT id, taster_id, coalesce(alias, 0) FROM seats WHERE flight_id = ? AND NOT excluded"
    seats = {seat_id: (taster_id, alias) for seat_id, taster_id, alias in db.execute(query, (flight.id,))}
    seat_ids = {taster_id: seat_id for seat_id, (taster_id, _) in seats.items()}
    own = {
        (seat_ids[taster_id], glass) for taster_id, glass in bringers.own(db, flight) if taster_id in seat_ids
    }
    poured = set(samples.poured(db, flight))
    found = [
        Counted(*seats[seat_id], glass, mark)
        for (seat_id, glass), mark in marks(db, flight.id, flight.scoresheet).read(without=own).items()
        if seat_id in seats and glass in poured
    ]
    return sorted(found, key=lambda one: (one.alias, one.glass))


def dataset(db: Connection, flight: Flight, item_in: dict[int, int]) -> Dataset:
    """The marks that count, as a result's input. `item_in` gives each glass's item."""
    return marks(db, flight.id, flight.scoresheet).dataset(counted(db, flight), item_in)
