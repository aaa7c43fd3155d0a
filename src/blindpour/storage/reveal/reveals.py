"""A result joined to today's names: all that its messages and charts are drawn from."""

from sqlite3 import Connection
from statistics import median

from msgspec import Struct

from blindpour.inference.jobs import Labels
from blindpour.inference.result import Result
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import parts, results
from blindpour.storage.reveal.results import Revision
from blindpour.storage.scoring import guess_points
from blindpour.storage.scoring.guess_points import Game
from blindpour.storage.tasting import bringers, flights, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.seats import Seat

LEAST_PRICED = 3


class Remark(Struct, frozen=True):
    """A note, or a comment on a part, that a taster entered for a glass."""

    seat_id: int
    glass: int
    score: float | None
    note: str


class Reveal(Struct, frozen=True):
    flight: Flight
    revision: Revision
    result: Result
    samples: dict[int, Sample]
    seats: list[Seat]
    remarks: list[Remark]
    brought: dict[int, dict[int, str]]  # by glass and taster id
    game: Game
    unfinished: list[tuple[int | None, int]] = []  # the alias and glass of each sheet that lacks a part
    has_entrants: bool = False  # even if it names none
    own_scores: list[tuple[int, int]] = []  # the seat and glass of each that was left out

    def name(self, item: int) -> str:
        return self.samples[item].name or f"Glass {item}"

    def bringers(self, item: int) -> list[str]:
        people: dict[int, str] = {}
        for glass in self.revision.pours[item]:
            people |= self.brought.get(glass, {})
        return list(people.values())

    def price(self, item: int) -> float | None:
        return next(filter(None, (self.samples[glass].price for glass in self.revision.pours[item])), None)

    def winning_bringers(self) -> list[str]:
        winners = [item.id for item in self.result.items if item.rank == 1]
        return list(dict.fromkeys(person for item in winners for person in self.bringers(item)))

    def best_value(self) -> int | None:
        """The item of the better half with the most points for the money, unless that is a tie."""
        result = self.result
        if not result.has_scores:
            return None
        scores = {item.id: score for item in result.items if (score := result.score(item)) is not None}
        prices = {item: price for item in scores if (price := self.price(item))}
        if len(prices) < LEAST_PRICED or len(set(prices.values())) == 1:
            return None
        middle = median(scores[item] for item in prices)  # a cheap drink that nobody liked is no bargain
        value = {
            item: round((scores[item] - result.scale.low) / price, 6)
            for item, price in prices.items()
            if scores[item] >= middle
        }
        best, *tied = (item for item in value if value[item] == max(value.values()))
        return None if tied else best

    def labels(self) -> Labels:
        counted = {taster.id for taster in self.result.tasters}
        names = {seat.alias: seat.public_name(self.flight) for seat in self.seats if seat.alias}
        tasters = {alias: names[alias] for alias in sorted(counted)}
        return Labels(
            self.flight.full_title, {item: self.name(item) for item in self.revision.pours}, tasters
        )


def own_scores(db: Connection, flight: Flight) -> list[tuple[int, int]]:
    """The seat and glass of each score or place that the result leaves out as its taster's own."""
    query = """SELECT seat_id, glass FROM seats JOIN servings ON servings.seat_id = seats.id
               JOIN bringers USING (seat_id, sample_id) JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND NOT voided AND NOT excluded AND (score IS NOT NULL OR EXISTS (
                   SELECT 1 FROM marks WHERE (seat_id, sample_id, kind) = (seats.id, samples.id, 'place')))
               ORDER BY seat_id, glass"""
    return list(map(tuple, db.execute(query, (flight.id,)))) if flight.leaves_out_own else []


def bringers_told_apart(db: Connection, flight: Flight, table: list[Seat]) -> dict[int, dict[int, str]]:
    """Each glass's bringers by taster id, with namesakes called as they are beside their scores."""
    # A typed entrant and the paper ballot of that name are one person in two seats.
    names = {seat.taster_id: seat.name for seat in table if not seat.is_only_a_name}
    brought = bringers.by_glass(db, flight.id)
    for people in brought.values():
        people.update({taster_id: names[taster_id] for taster_id in people if taster_id in names})
    return brought


def load(db: Connection, flight: Flight) -> Reveal:
    """Load a flight's result, even in mid-show. The caller decides how much of it may be seen."""
    revision = results.latest(db, flight)
    if revision.result is None:
        raise Refusal(results.STILL_COUNTING)
    query = """SELECT seat_id, glass, score, note
               FROM seats JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND (alias IS NOT NULL OR NOT ?) AND NOT excluded AND NOT voided
               AND note IS NOT NULL ORDER BY glass, alias"""
    remarks = rows.select(db, Remark, query, flight.id, flight.anonymous)
    remarks += [Remark(*comment) for comment in parts.comments(db, flight)]
    table, credited = seats.of(db, flight), bringers.credited(db, flight)
    own = set()
    if flight.leaves_out_own:
        seat_ids = {seat.taster_id: seat.id for seat in table}
        own = {(seat_ids[taster_id], glass) for taster_id, glass in credited}
    return Reveal(
        flight,
        revision,
        revision.result,
        samples.of(db, flight),
        table,
        [remark for remark in remarks if (remark.seat_id, remark.glass) not in own],
        bringers_told_apart(db, flight, table),
        guess_points.of(db, flight),
        parts.unfinished(db, flight),
        bool(credited),
        own_scores(db, flight),
    )


def revealed(db: Connection, server_id: int, flight_id: int) -> Reveal:
    """Load a flight's result, or refuse while any of it is secret."""
    flight = flights.get(db, server_id, flight_id)
    if flight.state != "revealed":
        raise Refusal("That has to wait until the whole result is revealed.")
    return load(db, flight)
