"""Dealing the brought bottles into glasses at random, and who may see which half of the deal."""

import random
from sqlite3 import Connection
from string import ascii_uppercase

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.hosting import finals, splitting
from blindpour.storage.tasting import flights, samples, seats, tasters
from blindpour.storage.tasting.bottles import Bottle, being_poured, to_pour, waiting
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import FIELDS, Sample
from blindpour.storage.tasting.tasters import Member

BAGS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]


class Instructions(Struct, frozen=True):
    """The part of the secret that is one person's to know."""

    bags: dict[str, str] = {}  # letter -> name
    pours: dict[int, str] = {}  # glass -> letter, or the name itself for a lone pourer


def appoint(
    db: Connection, host: Member, flight_id: int, pourer: Member, bagger: Member | None, alone: bool = False
) -> None:
    """Deal the bottles on the first call. Later calls hand the same deal to other people.

    A pourer on their own is shown every name, so a bagger stays until replaced, or dismissed with `alone`.
    """
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if flight.is_final:
        if bagger:
            raise Refusal("A final is poured by one person, without a bagger. Nothing was changed.")
        flights.change(db, flight, pourer_id=tasters.enrol(db, pourer))
        return
    if bagger and alone:
        raise Refusal("Pick a bagger or tick “Nobody bags”, but not both. Nothing was changed.")
    pourer_id = tasters.enrol(db, pourer)
    bagger_id = None if alone else flight.bagger_id
    if bagger:
        bagger_id = tasters.enrol(db, bagger)
    if bagger_id == pourer_id:
        raise Refusal("The secret can be split only between two different people. Nothing was changed.")
    if not any(sample.bag for sample in samples.of_tasting(db, flight).values()):
        _deal(db, flight)
    for each in flights.of_tasting(db, flight.tasting_id):
        if each.state != "revealed" and not each.is_final:
            flights.change(db, each, pourer_id=pourer_id, bagger_id=bagger_id)


def _seat_bottles(db: Connection, takers: list[Flight], bottles: list[Bottle]) -> list[tuple[Sample, Bottle]]:
    """Pair each bottle with a glass.

    Those that are meant for a flight go there, and the others fill the gaps in order.
    """
    chance = random.SystemRandom()
    ids = {flight.id for flight in takers}
    free = [bottle for bottle in bottles if bottle.meant_for not in ids]
    chance.shuffle(free)
    pairs: list[tuple[Sample, Bottle]] = []
    for flight in takers:
        empty = [
            sample for sample in samples.of(db, flight).values() if not sample.name and not sample.voided
        ]
        theirs = [bottle for bottle in bottles if bottle.meant_for == flight.id]
        while free and (len(theirs) < len(empty) or flight == takers[-1]):
            theirs.append(free.pop())
        chance.shuffle(theirs)
        empty += [samples.append(db, flight) for _ in theirs[len(empty) :]]
        pairs += zip(empty, theirs, strict=False)
    return pairs


def _deal(db: Connection, flight: Flight) -> None:
    """Shuffle the waiting bottles into glasses and bags, and drop the glasses that stay empty."""
    bottles = waiting(db, flight)
    if not bottles:
        raise Refusal("There are no bottles to pour. Everyone enters theirs with `/tasting bring`.")
    takers = to_pour(db, flight)
    if any(seat.done and not seat.excluded for each in takers for seat in seats.of(db, each)):
        raise Refusal(
            "Someone has scored, and a shuffle now would put wrong names on their scores. If the glasses are "
            "poured, tap **Name the samples**. If it was a slip, have them clear their pad first."
        )
    bags = random.SystemRandom().sample(BAGS[: len(bottles)], len(bottles))
    for (sample, bottle), bag in zip(_seat_bottles(db, takers, bottles), bags, strict=True):
        contents = {field: getattr(bottle, field) for field in FIELDS}
        rows.update(db, "samples", sample.id, **contents, bag=bag, typed_by="{}", known_to="[]", answers="{}")
        db.execute("DELETE FROM entrants WHERE sample_id = ?", (sample.id,))
    for each in takers:
        must_stay = each.id == each.tasting_id or any(one.voided for one in samples.of(db, each).values())
        samples.trim(db, each, keep=1 if must_stay else 0)
        if not samples.of(db, each):
            splitting.remove(db, each)
    first, *others = flights.of_tasting(db, flight.tasting_id)
    if not others:
        flights.change(db, first, name=None)


def instructions(db: Connection, member: Member, flight_id: int) -> Instructions:
    """The member's list to bag or pour from. Records that they now know it."""
    flight = being_poured(db, member.server_id, flight_id)
    flight.require("planned", "open")
    taster_id = tasters.find(db, member)
    if taster_id is None or taster_id not in (flight.pourer_id, flight.bagger_id):
        raise Refusal("That list is only for whoever the host chose to bag and pour.")
    learns = {"knows_bags": True, "knows_pours": True}
    if flight.is_final:
        rows.update(db, "seats", seats.take(db, flight, taster_id), **learns)
        return Instructions(pours=finals.pouring_list(db, flight))
    if flight.bagger_id:
        learns = {"knows_bags" if taster_id == flight.bagger_id else "knows_pours": True}
    dealt = []
    for each in to_pour(db, flight):
        rows.update(db, "seats", seats.take(db, each, taster_id), **learns)
        for sample in samples.of(db, each).values():
            if sample.bag and not sample.voided:
                dealt.append((sample.glass, sample.bag, sample.name or ""))
    if taster_id == flight.bagger_id:
        return Instructions(
            bags={bag: name for _, bag, name in sorted(dealt, key=lambda deal: BAGS.index(deal[1]))}
        )
    if flight.bagger_id:
        return Instructions(pours={glass: f"bag {bag}" for glass, bag, _ in dealt})
    return Instructions(pours={glass: name for glass, _, name in dealt})
