"""A result joined to today's names: all that its messages and charts are drawn from."""

from sqlite3 import Connection
from statistics import median

from msgspec import Struct, structs

from blindpour.inference.jobs import Labels
from blindpour.inference.result import Result
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.reveal import remarks, results
from blindpour.storage.reveal.remarks import Remark
from blindpour.storage.reveal.results import Revision
from blindpour.storage.scoring import guess_points
from blindpour.storage.scoring.guess_points import Game
from blindpour.storage.tasting import bringers, finalists, flights, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.seats import Seat
from blindpour.storage.tasting.tasters import Member

LEAST_PRICED = 3


class Reveal(Struct, frozen=True):
    flight: Flight
    revision: Revision
    result: Result
    samples: dict[int, Sample]
    names: dict[int, str]  # by glass
    seats: list[Seat]
    remarks: list[Remark]  # only those that the screen at hand needs
    brought: dict[int, dict[int, str]]  # by glass and taster id
    game: Game
    unfinished: list[tuple[int | None, int]]  # the alias and glass of each sheet that lacks a part
    has_entrants: bool  # even if it names none
    own_scores: list[tuple[int, int]]  # the seat and glass of each that was left out
    voided_in_heats: list[int]  # of a final's glasses
    hidden_notes: int
    is_heat: bool  # a final decides the winner

    def name(self, item: int) -> str:
        return self.names[item]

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

    def ranked_glasses(self) -> list[list[int]]:
        """Each item's glasses, the best item first."""
        return [self.revision.pours[item.id] for item in self.result.items]

    def labels(self) -> Labels:
        counted = {taster.id for taster in self.result.tasters}
        names = {seat.alias: seat.public_name(self.flight) for seat in self.seats if seat.alias}
        tasters = {alias: names[alias] for alias in sorted(counted)}
        return Labels(
            self.flight.full_title, {item: self.name(item) for item in self.revision.pours}, tasters
        )


def _unfinished(db: Connection, flight: Flight) -> list[tuple[int | None, int]]:
    """The alias and glass of each sheet that lacks a part. Whoever finished none has no alias."""
    if not flight.scoresheet.parts:
        return []
    query = """SELECT alias, glass FROM weighed_servings AS sheets
               WHERE flight_id = ? AND score IS NULL AND left_out IS NULL AND EXISTS (
                   SELECT 1 FROM marks WHERE marks.seat_id = sheets.seat_id AND sample_id = sheets.sample_id
                   AND kind = 'part' AND value IS NOT NULL)
               ORDER BY seat_id, glass"""
    return [(alias, glass) for alias, glass in db.execute(query, (flight.id,))]


def own_scores(db: Connection, flight: Flight) -> list[tuple[int, int]]:
    """The seat and glass of each score or place that the result leaves out as its taster's own."""
    query = f"""SELECT seat_id, glass FROM weighed_servings AS servings
                WHERE flight_id = ? AND left_out = 'own' AND NOT skipped AND {seats.DONE} ORDER BY 1, 2"""
    return list(map(tuple, db.execute(query, (flight.id,)))) if flight.own_scores_out else []


def _bare(db: Connection, flight: Flight) -> Reveal:
    """A result without its remarks and guesses."""
    revision = results.latest(db, flight)
    if revision.result is None:
        raise Refusal(_(results.STILL_COUNTING))
    contents = samples.by_glass(db, flight)
    names = samples.labels(contents)
    if flight.state == "showing":  # where one place must not tell that another has its name
        names |= {glass: sample.name for glass, sample in contents.items() if sample.name}
    return Reveal(
        flight=flight,
        revision=revision,
        result=revision.result,
        samples=contents,
        names=names,
        seats=seats.at_table(db, flight),
        remarks=[],
        brought=bringers.by_glass(db, flight),
        game=Game(),
        unfinished=_unfinished(db, flight),
        has_entrants=bool(bringers.credited(db, flight)),
        own_scores=own_scores(db, flight),
        voided_in_heats=finalists.voided_in_heats(db, flight) if flight.is_final else [],
        hidden_notes=remarks.count_hidden(db, flight),
        is_heat=finalists.is_heat(db, flight),
    )


def load(db: Connection, flight: Flight) -> Reveal:
    """Load a flight's result for its messages, even in mid-show. The caller decides how much may be seen.

    Of the remarks it has only those that may be quoted there.
    """
    reveal = _bare(db, flight)
    quotable = remarks.to_quote(db, flight, reveal.ranked_glasses(), on_each=reveal.revision.one_by_one)
    return structs.replace(reveal, remarks=quotable, game=guess_points.load_game(db, flight))


def for_buttons(db: Connection, server_id: int, flight_id: int) -> Reveal:
    """Load a result without remarks and guesses, or refuse while any of it is secret."""
    flight = flights.get(db, server_id, flight_id)
    if flight.state != "revealed":
        raise Refusal(_("That has to wait until the whole result is revealed."))
    return _bare(db, flight)


def for_cards(db: Connection, member: Member, flight_id: int) -> Reveal:
    """Load a result with the remarks and guesses that were entered on this member's phone."""
    reveal = for_buttons(db, member.server_id, flight_id)
    flight, own = reveal.flight, [seat.id for seat in reveal.seats if seat.phone_user_id == member.user_id]
    return structs.replace(
        reveal, remarks=remarks.by_seats(db, flight, own), game=guess_points.load_game(db, flight, own)
    )
