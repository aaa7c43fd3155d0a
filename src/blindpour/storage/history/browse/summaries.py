"""What the history's list says of a tasting, and of each of its flights."""

from collections import defaultdict
from sqlite3 import Connection, Cursor
from statistics import fmean

from msgspec import Struct, json

from blindpour.inference.dataset import Dataset
from blindpour.inference.result import Result
from blindpour.languages import _
from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.reveal import overall, results
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting.flights import of_tasting
from blindpour.storage.tasting.seats import DECIDES


class Winners(Struct, frozen=True):
    names: list[str]  # none for a triangle test
    by_mean: bool  # because there is no result yet


class Place(Struct, frozen=True):
    glass: int
    name: str
    is_first: bool
    score: float
    scores: int  # how many it is based on


class Summary(Struct, frozen=True):
    flights: list[PastFlight]  # those that are revealed
    glasses: int
    tasters: int
    is_running: bool
    winners: Winners | None  # None for flights without an overall ranking

    @property
    def first(self) -> PastFlight:
        return self.flights[0]


def summarise(db: Connection, flights: list[PastFlight]) -> Summary:
    """Sum up the revealed flights of one tasting."""
    first, ids = flights[0], rows.to_json([past.id for past in flights])
    chosen = "flight_id IN (SELECT value FROM json_each(?))"
    (glasses,) = db.execute(f"SELECT count(*) FROM revealed_pours WHERE {chosen}", (ids,)).fetchone()
    # Pseudonyms start afresh in each flight, so an anonymous tasting counts its fullest flight.
    query = f"""SELECT count(DISTINCT taster_id) FROM revealed_servings AS one WHERE {chosen}
                AND (score IS NOT NULL OR EXISTS (
                    SELECT 1 FROM seats JOIN marks ON seat_id = seats.id AND {DECIDES}
                    WHERE (seats.flight_id, seats.taster_id) = (one.flight_id, one.taster_id)))
                GROUP BY iif(anonymous, flight_id, 0)"""
    tasters = max((number for (number,) in db.execute(query, (ids,))), default=0)
    is_running = archive.is_running(db, first)
    best = None
    deciding = flights if len(flights) == 1 else [past for past in flights if past.is_final]
    if deciding and not is_running:
        best = winners(db, deciding[0])
    elif not is_running and (whole := overall.current(db, first.tasting_id)) and whole.stored.result:
        best = Winners([whole.name(item.id) for item in whole.stored.result.items if item.rank == 1], False)
    return Summary(flights, glasses, tasters, is_running, best)


def winners(db: Connection, past: PastFlight) -> Winners:
    ranked, by_mean = places(db, past)
    return Winners([place.name for place in ranked if place.is_first], by_mean)


def places(db: Connection, past: PastFlight) -> tuple[list[Place], bool]:
    """A flight's ranking, best first, and whether it is by the plain mean because there is no result yet."""
    names = _names(db.execute("SELECT glass, name FROM revealed_pours WHERE flight_id = ?", (past.id,)))
    query = "SELECT result FROM results WHERE flight_id = ? AND revision = ? AND result IS NOT NULL"
    if stored := db.execute(query, (past.id, past.revision)).fetchone():
        return _places_in(json.decode(stored[0], type=Result), names), False
    if not past.has_scores:
        flight = next(one for one in of_tasting(db, past.tasting_id) if one.id == past.id)
        marks = results.read_dataset(db, flight)[1]
        assert not isinstance(marks, Dataset)
        return _places_in(kinds.result_without_model(marks), names), False
    query = """SELECT min(glass), round(avg(score), 6), count(*) FROM revealed_scores WHERE flight_id = ?
               GROUP BY coalesce(item_id, name, -glass)"""
    return _places_by_mean(db.execute(query, (past.id,)).fetchall(), names), True


def overall_places(db: Connection, first: PastFlight) -> tuple[list[Place], bool]:
    """A tasting's overall ranking, and whether it is by the plain mean because there is no result yet.

    It is empty if the flights cannot be compared.
    """
    query = """SELECT glass, revealed_pours.name FROM revealed_pours
               JOIN flights ON flights.id = flight_id WHERE tasting_id = ?"""
    names = _names(db.execute(query, (first.tasting_id,)))
    if whole := overall.current(db, first.tasting_id):
        return _places_in(whole.stored.result, names) if whole.stored.result else [], False
    _key, dataset = overall.due(db, first.tasting_id) or (None, None)  # imported, and not opened yet
    scores = defaultdict(list)
    for rating in dataset.ratings if isinstance(dataset, Dataset) else []:
        scores[rating.item].append(rating.score)
    means = [(glass, round(fmean(given), 6), len(given)) for glass, given in scores.items()]
    return _places_by_mean(means, names), True


def _names(pours: Cursor) -> dict[int, str]:
    return {glass: name or _("Glass {glass}", glass=glass) for glass, name in pours}


def _places_by_mean(means: list[tuple[int, float, int]], names: dict[int, str]) -> list[Place]:
    """Rank glasses, each given with its mean and its number of scores."""
    ranked = sorted(means, key=lambda one: (-one[1], one[0]))
    return [Place(glass, names[glass], mean == ranked[0][1], mean, scores) for glass, mean, scores in ranked]


def _places_in(result: Result, names: dict[int, str]) -> list[Place]:
    ranked = [item for item in result.items if item.rank]
    return [
        Place(item.id, names[item.id], item.rank == 1, result.score(item) or 0, item.n) for item in ranked
    ]
