"""The marks of any flight, whatever its kind of scoresheet, and which of them count."""

from sqlite3 import Connection
from typing import assert_never

from blindpour.inference.dataset import AnyDataset, Picks, Places
from blindpour.inference.places import ranking_result
from blindpour.inference.result import Result
from blindpour.inference.scoresheet import Scoresheet
from blindpour.inference.triangle import triangle_result
from blindpour.storage.scoring.kinds.cup_marks import CupMarks
from blindpour.storage.scoring.kinds.place_marks import PlaceMarks
from blindpour.storage.scoring.kinds.score_marks import ScoreMarks
from blindpour.storage.scoring.marks import Counted, Marks
from blindpour.storage.tasting.flights import Flight


def marks(db: Connection, flight_id: int, sheet: Scoresheet, with_comments: bool = True) -> Marks:
    match sheet.kind:
        case "score" | "parts":
            return ScoreMarks(db, flight_id, sheet, with_comments)
        case "ranking":
            return PlaceMarks(db, flight_id, sheet)
        case "triangle":
            return CupMarks(db, flight_id, sheet)
    assert_never(sheet.kind)


def counted(db: Connection, flight: Flight, with_comments: bool = False) -> list[Counted]:
    """The marks that count, by alias and glass. The view `weighed_servings` decides which do."""
    query = "SELECT id, taster_id, coalesce(alias, 0) FROM seats WHERE flight_id = ?"
    seats = {seat_id: (taster_id, alias) for seat_id, taster_id, alias in db.execute(query, (flight.id,))}
    query = "SELECT seat_id, glass FROM weighed_servings WHERE flight_id = ? AND left_out IS NOT NULL"
    left_out = {(seat_id, glass) for seat_id, glass in db.execute(query, (flight.id,))}
    given = marks(db, flight.id, flight.scoresheet, with_comments).read(without=left_out)
    found = [
        Counted(*seats[seat_id], glass, mark)
        for (seat_id, glass), mark in given.items()
        if (seat_id, glass) not in left_out
    ]
    return sorted(found, key=lambda one: (one.alias, one.glass))


def dataset(db: Connection, flight: Flight, item_in: dict[int, int]) -> AnyDataset:
    """The marks that count, as a result's input. `item_in` gives each glass's item."""
    return marks(db, flight.id, flight.scoresheet).dataset(counted(db, flight), item_in)


def result_without_model(marks: Places | Picks) -> Result:
    return ranking_result(marks) if isinstance(marks, Places) else triangle_result(marks)
