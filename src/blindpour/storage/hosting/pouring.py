"""Dealing the brought bottles into glasses at random, and who may see which half of the deal."""

import random
from sqlite3 import Connection
from string import ascii_uppercase

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.hosting import bringing, finals, splitting
from blindpour.storage.tasting import (
    bottles,
    bringers,
    flight_names,
    flights,
    samples,
    seats,
    tasters,
    tastings,
)
from blindpour.storage.tasting.bottles import Bottle
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import NOBODY, Member

BAGS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]


class Instructions(Struct, frozen=True):
    """The part of the secret that is one person's to know."""

    bags: dict[str, str] = {}  # letter -> name
    pours: dict[int, str] = {}  # glass -> letter, or the name itself for a lone pourer
    flight_names: dict[int, str] = {}  # by glass, if there are several flights


def appoint(
    db: Connection, host: Member, flight_id: int, pourer: Member, bagger: Member | None, alone: bool = False
) -> None:
    """Deal the bottles on the first call. Later calls hand the same deal to other people.

    A pourer on their own is shown every name, so a bagger stays until replaced, or dismissed with `alone`.
    """
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if flight.is_final:
        if bagger:
            raise Unchanged(_("A final is poured by one person, without a bagger."))
        flights.change(db, flight, pourer_id=tasters.enrol(db, pourer))
        return
    if bagger and alone:
        raise Unchanged(_("Pick a bagger or tick “Nobody bags”, but not both."))
    pourer_id = tasters.enrol(db, pourer)
    bagger_id = None if alone else flight.bagger_id
    if bagger:
        bagger_id = tasters.enrol(db, bagger)
    if bagger_id == pourer_id:
        raise Unchanged(_("The secret can be split only between two different people."))
    if not bottles.are_dealt(db, flight):
        _deal(db, flight)
    for each in flights.of_tasting(db, flight.tasting_id):
        if each.state != "revealed" and not each.is_final:
            flights.change(db, each, pourer_id=pourer_id, bagger_id=bagger_id)


def _find_glasses(db: Connection, takers: list[Flight], waiting: list[Bottle]) -> list[tuple[Sample, Bottle]]:
    """Pair each bottle with a glass.

    Those that are meant for a flight go there, and the others fill the gaps in order.
    """
    chance = random.SystemRandom()
    ids = {flight.id for flight in takers}
    free = [bottle for bottle in waiting if bottle.meant_for not in ids]
    chance.shuffle(free)
    pairs: list[tuple[Sample, Bottle]] = []
    for flight in takers:
        empty = bringing.empty_glasses(db, flight)
        theirs = [bottle for bottle in waiting if bottle.meant_for == flight.id]
        while free and (len(theirs) < len(empty) or flight == takers[-1]):
            theirs.append(free.pop())
        chance.shuffle(theirs)
        empty += [bringing.add_glass(db, flight) for _bottle in theirs[len(empty) :]]
        pairs += zip(empty, theirs, strict=False)
    return pairs


def _deal(db: Connection, flight: Flight) -> None:
    """Shuffle the waiting bottles into glasses and bags, and drop the glasses that stay empty."""
    if not (waiting := bottles.waiting(db, flight)):
        raise Refusal(_("There are no bottles to pour. Everyone enters theirs with `/tasting bring`."))
    takers = bringing.to_pour(db, flight)
    if any(seat.done and not seat.excluded for each in takers for seat in seats.at_table(db, each)):
        raise Refusal(
            _(
                "Someone has scored, and a shuffle now would put wrong names on their scores. If the "
                "glasses are poured, tap **Name the samples**. If it was a slip, have them clear their "
                "pad first."
            )
        )
    entries = list({bottle.pool or bottle.id for bottle in waiting})
    bags = dict(zip(entries, random.SystemRandom().sample(BAGS[: len(entries)], len(entries)), strict=True))
    given = {key for bottle in waiting for key in bottle.facts}
    for sample, bottle in _find_glasses(db, takers, waiting):
        samples.pour(db, sample, bottle.id)
        # What a host typed for the glass stays. If some bringer gave that detail too, the host sees it on no
        # glass, as the one line that turned secret would be that bottle's.
        lent = sample.facts.keys() - bottle.facts.keys()
        authors = {key: NOBODY if key in given else sample.authors.get(key, NOBODY) for key in lent}
        known_to = sample.known_to if sample.facts else "[]"
        rows.update(db, "samples", sample.id, typed_by=rows.to_json(authors), known_to=known_to)
        rows.update(db, "bottles", bottle.id, bag=bags[bottle.pool or bottle.id])
    tastings.change(db, flight, is_gathering=False)
    for each in takers:
        _drop_empty_glasses(db, each)
    bottles.drop_unused(db, flight)
    first, *others = flights.of_tasting(db, flight.tasting_id)
    if not others:
        flights.change(db, first, **flight_names.columns(None))


def _drop_empty_glasses(db: Connection, flight: Flight) -> None:
    """A flight goes with its last glass, unless it is the first or has a voided one: then it keeps one."""
    spare = [sample for sample in bringing.empty_glasses(db, flight) if not samples.is_entered(db, sample)]
    is_emptied = len(spare) == len(samples.poured(db, flight))
    must_stay = flight.id == flight.tasting_id or len(spare) < len(samples.by_glass(db, flight))
    for sample in spare[1:] if is_emptied and must_stay else spare:
        samples.remove(db, sample)
    if is_emptied and not must_stay:
        splitting.remove(db, flight)


def instructions(db: Connection, member: Member, flight_id: int) -> Instructions:
    """The member's list to bag or pour from. Records that they now know it."""
    flight = bringing.being_poured(db, member.server_id, flight_id)
    flight.require("planned", "open")
    taster_id = tasters.find(db, member)
    if taster_id is None or taster_id not in (flight.pourer_id, flight.bagger_id):
        raise Refusal(_("That list is only for whoever the host chose to bag and pour."))
    learns = {"knows_bags": True, "knows_pours": True}
    if flight.is_final:
        rows.update(db, "seats", seats.take(db, flight, taster_id), **learns)
        return Instructions(pours=finals.pouring_list(db, flight))
    if flight.bagger_id:
        learns = {"knows_bags" if taster_id == flight.bagger_id else "knows_pours": True}
    labels = bringers.bottle_labels(db, flight)
    bags, pours = {}, {}
    flight_names: dict[int, str] = {}
    for each in bringing.to_pour(db, flight):
        rows.update(db, "seats", seats.take(db, each, taster_id), **learns)
        for glass, sample in samples.by_glass(db, each).items():
            if sample.bag and not sample.voided:
                bags[sample.bag] = labels.get(sample.bottle_id or 0, sample.name or "")
                pours[glass] = _("bag {letter}", letter=sample.bag) if flight.bagger_id else bags[sample.bag]
                flight_names |= {glass: each.name} if each.name else {}
    if taster_id == flight.bagger_id:
        return Instructions(bags={bag: bags[bag] for bag in sorted(bags, key=BAGS.index)})
    return Instructions(pours=pours, flight_names=flight_names)
