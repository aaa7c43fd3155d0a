"""The overall ranking of a tasting's flights: one joint fit, or the reason why there can be none.

It is stored without its scores or its tasters' figures, which would link an anonymous taster's pseudonyms.
"""

from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec import Struct, structs

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.result import Awards, Result, TasterResult
from blindpour.inference.summary.caveats import outside_main_group
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.tasting import bringers, finalists, flights, samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Pours, Sample


class Inputs(Struct, frozen=True):
    """What an overall ranking is made from."""

    revisions: dict[int, int]  # by flight id
    pours: Pours  # glasses from one bottle are one item, whatever their flights


class Obstacle(Struct, frozen=True, tag=True):
    """Why the flights cannot be compared, and those that stand apart. A final takes a comparison's place."""

    kind: Literal["places", "scoresheets", "pseudonyms", "tasters", "empty", "final"]
    flights: list[int]


class Stored(Struct, frozen=True):
    """One revision of the overall ranking."""

    id: int
    sources: Inputs
    result: Result | None
    obstacle: Obstacle | None

    @property
    def fell_back(self) -> bool:
        return self.result is not None and self.result.model is None


class Overall(Struct, frozen=True):
    """The ranking that stands, joined to today's names."""

    stored: Stored
    former: Stored | None  # the one that it replaces
    flights: dict[int, Flight]
    samples: dict[int, Sample]
    names: dict[int, str]  # by glass
    brought: dict[int, dict[int, str]]  # by glass and taster id
    podiums: dict[int, Result]  # by flight id: their own results, where a plan or a final makes it a contest
    voided_in_heats: list[int]  # of the final's glasses
    lot: dict[int, bool]  # whether each glass that tied for a place in the final won it
    has_entrants: bool  # even if it names none

    @property
    def first(self) -> Flight:
        return next(iter(self.flights.values()))

    @property
    def final(self) -> Flight | None:
        return finalists.final_among(list(self.flights.values()))

    def name(self, item: int) -> str:
        return self.names[item]


def all_of(db: Connection, tasting_id: int) -> list[Stored]:
    """Every overall ranking that a tasting has had, oldest first."""
    found = []
    for row in db.execute("SELECT * FROM overalls WHERE tasting_id = ? ORDER BY id", (tasting_id,)):
        sources = msgspec.json.decode(row["sources"], type=Inputs)
        result = msgspec.json.decode(row["result"], type=Result | None)
        obstacle = msgspec.json.decode(row["obstacle"], type=Obstacle | None)
        found.append(Stored(row["id"], sources, result, obstacle))
    return found


def _sources(db: Connection, revealed: list[Flight]) -> Inputs:
    contents: list[Sample] = []
    for flight in revealed:
        contents += samples.by_glass(db, flight).values()
    # An imported flight gets its first revision only when it is opened, which changes nothing here.
    revisions = {flight.id: max(flight.revision, 1) for flight in revealed}
    # A finalist without a name is an item of its own. Stored rankings have it so, and must still match.
    return Inputs(
        revisions, samples.pours(one if one.name else structs.replace(one, entry=None) for one in contents)
    )


def is_finished(siblings: list[Flight]) -> bool:
    """Whether there is an overall ranking to give: two flights or more are revealed, and none is to come."""
    states = [flight.state for flight in siblings if flight.state != "cancelled"]
    return len(states) > 1 and set(states) == {"revealed"}


def is_next(siblings: list[Flight]) -> bool:
    """Whether a joint fit is to follow the next reveal."""
    counted = [flight for flight in siblings if flight.state != "cancelled"]
    ahead = [flight.state for flight in counted if flight.state != "revealed"]
    is_fitted = len(counted) > 1 and all(flight.has_scores and not flight.is_final for flight in counted)
    return is_fitted and ahead in (["open"], ["closed"])


def size(db: Connection, flight: Flight) -> tuple[int, int]:
    """About how many tasters and drinks the joint fit of this flight's tasting has so far."""
    query = """SELECT count(DISTINCT taster_id) FROM flights JOIN seats ON flight_id = flights.id
               WHERE tasting_id = ? AND (alias OR EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id))"""
    (tasters,) = db.execute(query, (flight.tasting_id,)).fetchone()
    return tasters, len(samples.pours(samples.of_tasting(db, flight).values()))


def due(db: Connection, tasting_id: int, retry: bool = False) -> tuple[Inputs, Dataset | Obstacle] | None:
    """What to fit, or why not, unless the latest overall ranking has covered just that.

    With `retry`, one that had to do without the model does not count.
    """
    siblings = flights.of_tasting(db, tasting_id)
    if not is_finished(siblings):
        return None
    revealed = [flight for flight in siblings if flight.state == "revealed"]
    sources = _sources(db, revealed)
    stored = all_of(db, tasting_id)
    if stored and stored[-1].sources == sources and not (retry and stored[-1].fell_back):
        return None
    if revealed[0].channel_id and not all(results.latest(db, flight).result for flight in revealed):
        return None  # the flights' own results go first
    ratings = {flight.id: _ratings(db, flight, sources.pours) for flight in revealed if flight.has_scores}
    if obstacle := _obstacle(revealed, ratings):
        return sources, obstacle
    numbers: dict[int, int] = {}  # in order of appearance, so that an import of it is fitted alike
    together = []
    for of_flight in ratings.values():
        for rating in of_flight:
            together.append(structs.replace(rating, taster=numbers.setdefault(rating.taster, len(numbers))))
    return sources, Dataset(revealed[0].scale, list(sources.pours), together)


def _ratings(db: Connection, flight: Flight, pours: Pours) -> list[Rating]:
    """The scores behind a flight's result, by taster ids and the tasting's items."""
    query = "SELECT alias, taster_id FROM seats WHERE flight_id = ?"
    taster_of = dict(db.execute(query, (flight.id,)).fetchall())
    item_in = {glass: item for item, glasses in pours.items() for glass in glasses}
    own = results.scores(db, flight).ratings
    return [Rating(taster_of[rating.taster], item_in[rating.item], rating.score) for rating in own]


def _obstacle(revealed: list[Flight], ratings: dict[int, list[Rating]]) -> Obstacle | None:
    if final := finalists.final_among(revealed):
        return Obstacle("final", [final.id])
    if unscored := [flight.id for flight in revealed if not flight.has_scores]:
        return Obstacle("places", unscored)
    if unlike := [flight.id for flight in revealed if flight.scoresheet != revealed[0].scoresheet]:
        return Obstacle("scoresheets", unlike)
    if revealed[0].anonymous and revealed[0].channel_id is None:
        return Obstacle("pseudonyms", [])
    attendance = {(flight_id, rating.taster) for flight_id, own in ratings.items() for rating in own}
    if not attendance:
        return Obstacle("empty", [])
    if apart := outside_main_group(attendance):
        return Obstacle("tasters", apart)
    return None


def store(db: Connection, tasting_id: int, sources: Inputs, outcome: Result | Obstacle) -> None:
    """Add the next revision, unless the flights have changed meanwhile or it is there already."""
    has_model = isinstance(outcome, Result) and outcome.model is not None
    if (wanted := due(db, tasting_id, retry=has_model)) is None or wanted[0] != sources:
        return
    is_retry = any(former.sources == sources for former in all_of(db, tasting_id))
    result = None
    if isinstance(outcome, Result):
        head_count = [TasterResult(id=number, n=0) for number in range(len(outcome.tasters))]
        result = structs.replace(outcome, tasters=head_count, awards=Awards())
    rows.insert(
        db,
        "overalls",
        tasting_id=tasting_id,
        sources=rows.to_json(sources),
        result=rows.to_json(result),
        obstacle=rows.to_json(None if result else outcome),
    )
    if is_retry:  # no flight has changed, so nothing else would get it posted
        results.mark_unposted(db, flights.at_hand(db, tasting_id))


def current(db: Connection, tasting_id: int) -> Overall | None:
    """The latest overall ranking, for as long as the results that it was made from stand."""
    if not (stored := all_of(db, tasting_id)):
        return None
    latest, siblings = stored[-1], flights.of_tasting(db, tasting_id)
    covered = [one for one in siblings if one.id in latest.sources.revisions and one.state == "revealed"]
    if _sources(db, covered) != latest.sources:
        return None
    contents: dict[int, Sample] = {}
    brought: dict[int, dict[int, str]] = {}
    for flight in covered:
        contents |= samples.by_glass(db, flight)
        brought |= bringers.by_glass(db, flight)
    podiums = {}
    if any(one.plan or one.is_final for one in covered):
        for flight in covered:
            if flight.revision and (result := results.latest(db, flight).result):
                podiums[flight.id] = result
    former = stored[-2] if len(stored) > 1 else None
    final = finalists.final_among(covered)
    voided = finalists.voided_in_heats(db, final) if final else []
    by_id, names = {flight.id: flight for flight in covered}, samples.labels(contents)
    lot = finalists.lot(db, final) if final else {}
    has_entrants = any(bringers.credited(db, flight) for flight in covered)
    return Overall(latest, former, by_id, contents, names, brought, podiums, voided, lot, has_entrants)


def revealed(db: Connection, tasting_id: int) -> Overall:
    if overall := current(db, tasting_id):
        return overall
    raise Refusal(_("The overall ranking has to wait until every flight is revealed."))
