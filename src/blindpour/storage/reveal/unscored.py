"""What counts in a flight whose scoresheet has no scores: its places, or its picks."""

from sqlite3 import Connection

from blindpour.inference.dataset import Dataset
from blindpour.inference.places import ranking_result
from blindpour.inference.result import Result
from blindpour.inference.triangle import Trial, triangle_result
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting import samples
from blindpour.storage.tasting.flights import Flight


def trials(db: Connection, flight: Flight) -> dict[int, Trial]:
    """The triangle trials that have a pick, by alias."""
    counted = [] if flight.has_scores else kinds.counted(db, flight)
    return {one.alias: one.mark.trial for one in counted if one.mark.trial}


def figures(db: Connection, flight: Flight) -> list[tuple[int, int, float]]:
    """Each place as an alias, a glass and the place. A pick has the odd glass, and 1 if it was found."""
    by_glass = dataset(db, flight, {glass: glass for glass in samples.of(db, flight)})
    return [(one.taster, one.item, one.score) for one in by_glass.ratings]


dataset = kinds.dataset


def result_of(marks: Dataset) -> Result:
    """Work out the result of a ranking or a triangle test. It needs no model, and so no worker."""
    return triangle_result(marks) if marks.unscored == "triangle" else ranking_result(marks)
