"""A flight as anyone may see it before the reveal: who has done how much, and never what."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.hosting import bringing, closing, finals, headway
from blindpour.storage.hosting.headway import Headway
from blindpour.storage.questions import Question
from blindpour.storage.reveal import results
from blindpour.storage.scoring import guess_points, guesses
from blindpour.storage.scoring.guess_points import RunningTotals
from blindpour.storage.tasting import bottles, bringers, flights, samples, seats, tasters, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.seats import Seat
from blindpour.storage.tasting.tasters import Member


class Table(Struct, frozen=True):
    flight: Flight
    host: str | None
    pourer: str | None
    bagger: str | None
    glasses: list[int]
    voided: list[int]
    unnamed: list[int]
    described: list[int]  # those of them that have details or answers
    seats: list[Seat]
    lineup: list[str]
    waiting_bottles: int
    bringers: list[str]
    any_scored: bool
    reveals_itself: bool  # at its closing time
    unanswered: list[Question]  # for every glass
    flights: list[Flight]  # all of the tasting's, this one included

    @property
    def tasters(self) -> list[Seat]:
        """The seats that are awaited: those with a list or, without a plan, guests and all who have begun."""
        if self.flight.plan:
            return [seat for seat in self.seats if seat.listed]
        return [seat for seat in self.seats if seat.done or seat.has_parts or seat.sponsor_user_id]

    @property
    def usually_due(self) -> int:
        return headway.usually_due(self.flight, len(self.glasses))

    def due(self, seat: Seat) -> int:
        """How many glasses this person is to taste here."""
        return seat.listed or self.usually_due

    @property
    def unfinished(self) -> list[Seat]:
        return [seat for seat in self.tasters if seat.done < self.due(seat) and not seat.excluded]


class Board(Struct, frozen=True):
    """A whole tasting."""

    table: Table  # of the flight at hand
    under_way: list[Flight]  # that one, and any others that have opened and are not revealed
    tasters: list[Headway]
    glasses: dict[int, list[int]]  # of every flight, by its id
    guessers: RunningTotals  # over the flights revealed so far, if it has several


class HostView(Struct, frozen=True):
    table: Table
    is_host: bool  # rather than a co-host or a server manager
    is_manager: bool
    cohosts: list[int]  # their user ids
    can_reopen: bool
    can_cancel: bool
    fell_back: bool
    cancelled_before: Flight | None
    next_glass: int
    all_glasses: list[int]  # that count, in any flight
    any_scored: bool  # in any flight
    pours: bool
    can_gather: bool
    can_have_final: bool
    too_close: bool  # so that a final is worth offering


def load(db: Connection, server_id: int, flight_id: int) -> Table:
    """Who is at a flight and how far they are."""
    flight = flights.get(db, server_id, flight_id)
    contents = samples.by_glass(db, flight).values()
    unnamed = [sample.glass for sample in contents if not sample.voided and not sample.name]
    people = (flight.host_id, flight.pourer_id, flight.bagger_id)
    stored = db.execute("SELECT id, name FROM tasters WHERE id IN (?, ?, ?)", people)
    names = {taster_id: tasters.called(name) for taster_id, name in stored}
    return Table(
        flight,
        host=names.get(flight.host_id),
        pourer=names.get(flight.pourer_id),
        bagger=names.get(flight.bagger_id),
        glasses=[sample.glass for sample in contents if not sample.voided],
        voided=[sample.glass for sample in contents if sample.voided],
        unnamed=[] if flight.hides_its_drinks else unnamed,
        described=[sample.glass for sample in contents if sample.glass in unnamed and sample.facts],
        seats=seats.at_table(db, flight),
        lineup=guesses.lineup(db, flight),
        waiting_bottles=0 if flight.is_final else len(bottles.waiting(db, flight)),
        bringers=list(bringers.listers(db, flight).values()),
        unanswered=[one for one in flight.game if all(sample.answer_to(one) is None for sample in contents)],
        any_scored=samples.any_scored(db, flight),
        reveals_itself=flight.auto_reveal and not finals.is_due(db, flight),
        flights=flights.of_tasting(db, flight.tasting_id) if flight.name else [flight],
    )


def load_board(db: Connection, server_id: int, flight_id: int, known: RunningTotals | None = None) -> Board:
    """What the board of this flight's tasting shows. `known` are the totals that it showed last."""
    flight = flights.get(db, server_id, flight_id)
    at_hand = load(db, server_id, flights.at_hand(db, flight.tasting_id).id if flight.name else flight_id)
    under_way = [at_hand.flight]
    for other in at_hand.flights:
        if other.id != at_hand.flight.id and other.state in ("open", "closed", "showing"):
            under_way.append(other)
    glasses = {other.id: samples.poured(db, other) for other in at_hand.flights}
    people = headway.by_person(db, under_way[:1] if at_hand.flight.is_final else under_way, glasses)
    guessers = guess_points.running_totals(db, at_hand.flights if flight.name else [], known)
    return Board(at_hand, under_way, people, glasses, guessers)


def load_for_host(db: Connection, host: Member, flight_id: int) -> HostView:
    """What the host's panel shows, provided that this member may host."""
    flight = flights.hosted(db, host, flight_id)
    result = results.latest(db, flight).result if flight.state == "revealed" else None
    table = load(db, host.server_id, flight_id)
    return HostView(
        table,
        is_host=flight.host_id is not None and tasters.find(db, host) == flight.host_id,
        is_manager=host.is_manager,
        cohosts=tastings.cohosts(db, flight),
        can_reopen=closing.can_reopen(db, host, flight),
        can_cancel=closing.can_cancel(db, flight),
        fell_back=result is not None and result.fell_back,
        cancelled_before=closing.cancelled_before(db, host, flight),
        all_glasses=[glass for glass, sample in samples.of_tasting(db, flight).items() if not sample.voided],
        next_glass=samples.next_number(db, flight),
        any_scored=samples.any_scored_in_tasting(db, flight),
        pours=flight.pourer_id is not None and tasters.find(db, host) == flight.pourer_id,
        can_gather=bringing.can_gather(db, flight),
        can_have_final=not finals.obstacle(db, flight),
        too_close=finals.is_too_close(db, flight),
    )
