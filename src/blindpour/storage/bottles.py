"""Bring your own: bottles entered in private, dealt into glasses at random, and who may see the deal."""

import random
from sqlite3 import Connection
from string import ascii_uppercase

from msgspec import Struct, structs

from blindpour.refusal import Refusal
from blindpour.storage import limits, pads, rows, samples, seats, tasters, tastings
from blindpour.storage.names import name_key
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import Tasting

BAGS = [*ascii_uppercase, *(letter * 2 for letter in ascii_uppercase)]


class Bottle(Struct, frozen=True):
    name: str
    style: str | None = None
    origin: str | None = None
    price: float | None = None


class Instructions(Struct, frozen=True):
    """The part of the secret that is one person's to know."""

    bags: dict[str, str] = {}  # letter -> name
    pours: dict[int, str] = {}  # glass -> letter, or the name itself for a lone pourer


def _of(db: Connection, tasting: Tasting, taster_id: int | None = None) -> list[Bottle]:
    query = """SELECT bottles.* FROM seats JOIN bottles ON seat_id = seats.id
               WHERE tasting_id = ? AND taster_id = coalesce(?, taster_id) ORDER BY bottles.id"""
    return rows.select(db, Bottle, query, tasting.id, taster_id)


def _is_gathering(db: Connection, tasting: Tasting) -> bool:
    """Until a glass has a name or a score, the glasses can still follow the bottles."""
    named = any(sample.name for sample in samples.of(db, tasting).values())
    return not named and not samples.any_scored(db, tasting)


def editable(db: Connection, member: Member, tasting_id: int) -> list[Bottle]:
    tasting = pads.open_to(db, member, tasting_id)
    taster_id = tasters.find(db, member)
    return _of(db, tasting, taster_id) if taster_id and _is_gathering(db, tasting) else []


def bring(db: Connection, member: Member, tasting_id: int, bottles: list[Bottle]) -> dict[int, str]:
    """Replace the member's bottles. Once pouring has begun, add them as new glasses and return those."""
    tasting = pads.open_to(db, member, tasting_id)
    taster_id = tasters.enrol(db, member)
    seat_id = seats.take(db, tasting, taster_id)
    gathering = _is_gathering(db, tasting)
    if gathering:
        db.execute("DELETE FROM bottles WHERE seat_id = ?", (seat_id,))
    entered = {name_key(bottle.name) for bottle in _of(db, tasting, taster_id)}
    bottles = [bottle for bottle in bottles if name_key(bottle.name) not in entered]
    query = "INSERT INTO bottles (seat_id, name, style, origin, price) VALUES (?, ?, ?, ?, ?)"
    db.executemany(query, [(seat_id, *structs.astuple(bottle)) for bottle in bottles])
    if gathering:
        _match_glasses(db, tasting)
        return {}
    late = {}
    for bottle in bottles:
        sample = samples.append(db, tasting)
        authors = rows.to_json(dict.fromkeys(samples.FIELDS, taster_id))
        rows.update(db, "samples", sample.id, **structs.asdict(bottle), typed_by=authors)
        late[sample.glass] = bottle.name
    return late


def _match_glasses(db: Connection, tasting: Tasting) -> None:
    count = len(_of(db, tasting))
    if count > limits.GLASSES:
        raise Refusal(f"That would make {count} bottles, and a tasting has {limits.GLASSES} glasses at most.")
    if count:
        db.execute("DELETE FROM samples WHERE tasting_id = ?", (tasting.id,))
        for _ in range(count):
            samples.append(db, tasting)


def appoint(db: Connection, host: Member, tasting_id: int, pourer: Member, bagger: Member | None) -> None:
    """Deal the bottles on the first call. Later calls hand the same deal to other people."""
    tasting = tastings.hosted(db, host, tasting_id, "open")
    if bagger and bagger.user_id == pourer.user_id:
        raise Refusal("The secret can be split only between two different people.")
    flight = samples.of(db, tasting).values()
    if not any(sample.bag for sample in flight):
        _deal(db, tasting)
    bagger_id = tasters.enrol(db, bagger) if bagger else None
    tastings.change(db, tasting, pourer_id=tasters.enrol(db, pourer), bagger_id=bagger_id)


def waiting(db: Connection, tasting: Tasting) -> list[Bottle]:
    """Bottles that are in no glass yet."""
    flight = samples.of(db, tasting).values()
    if any(sample.bag for sample in flight):
        return []
    named = {name_key(sample.name) for sample in flight if sample.name}
    return [bottle for bottle in _of(db, tasting) if name_key(bottle.name) not in named]


def _deal(db: Connection, tasting: Tasting) -> None:
    bottles = waiting(db, tasting)
    if not bottles:
        raise Refusal("There are no bottles to pour. Everyone enters theirs with `/tasting bring`.")
    empty = [sample for sample in samples.of(db, tasting).values() if not sample.name and not sample.voided]
    empty += [samples.append(db, tasting) for _ in bottles[len(empty) :]]
    chance = random.SystemRandom()
    chance.shuffle(bottles)
    bags = chance.sample(BAGS[: len(bottles)], len(bottles))
    for sample, bottle, bag in zip(empty, bottles, bags, strict=False):
        rows.update(db, "samples", sample.id, **structs.asdict(bottle), bag=bag, typed_by="{}")


def instructions(db: Connection, member: Member, tasting_id: int) -> Instructions:
    """Also records what the member now knows."""
    tasting = tastings.get(db, member.server_id, tasting_id)
    tasting.require("open")
    taster_id = tasters.find(db, member)
    if taster_id is None or taster_id not in (tasting.pourer_id, tasting.bagger_id):
        raise Refusal("That list is only for whoever the host chose to bag and pour.")
    seat_id = seats.take(db, tasting, taster_id)
    dealt = [
        (sample.glass, sample.bag, sample.name or "")
        for sample in samples.of(db, tasting).values()
        if sample.bag
    ]
    if taster_id == tasting.bagger_id:
        rows.update(db, "seats", seat_id, knows_bags=True)
        return Instructions(
            bags={bag: name for _, bag, name in sorted(dealt, key=lambda deal: BAGS.index(deal[1]))}
        )
    if tasting.bagger_id:
        rows.update(db, "seats", seat_id, knows_pours=True)
        return Instructions(pours={glass: f"bag {bag}" for glass, bag, _ in dealt})
    rows.update(db, "seats", seat_id, knows_bags=True, knows_pours=True)
    return Instructions(pours={glass: name for glass, _, name in dealt})


def bringers(db: Connection, tasting: Tasting) -> dict[str, list[str]]:
    """Who brought each drink, by the key of its name."""
    query = """SELECT DISTINCT bottles.name, tasters.name FROM seats JOIN bottles ON seat_id = seats.id
               JOIN tasters ON tasters.id = taster_id WHERE tasting_id = ? ORDER BY seats.id"""
    people: dict[str, list[str]] = {}
    for drink, person in db.execute(query, (tasting.id,)):
        people.setdefault(name_key(drink), []).append(person)
    return people
