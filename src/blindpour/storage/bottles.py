"""Bring your own: bottles entered in private, and the glasses that follow their number."""

from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.refusal import Refusal
from blindpour.storage import limits, pads, rows, samples, seats, tasters
from blindpour.storage.names import name_key
from blindpour.storage.samples import FIELDS
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import Tasting


class Bottle(Struct, frozen=True):
    name: str
    style: str | None = None
    origin: str | None = None
    price: float | None = None


def _of(db: Connection, tasting: Tasting, taster_id: int | None = None) -> list[Bottle]:
    query = """SELECT bottles.* FROM seats JOIN bottles ON seat_id = seats.id
               WHERE tasting_id = ? AND taster_id = coalesce(?, taster_id) ORDER BY bottles.id"""
    return rows.select(db, Bottle, query, tasting.id, taster_id)


def _is_untouched(db: Connection, tasting: Tasting) -> bool:
    flight = samples.of(db, tasting).values()
    described = any(sample.voided or any(getattr(sample, field) for field in FIELDS) for sample in flight)
    return not described and not samples.any_scored(db, tasting)


def _is_gathering(db: Connection, tasting: Tasting) -> bool:
    """Once it has begun on an untouched flight, gathering goes on until the glasses have names."""
    named = any(sample.name for sample in samples.of(db, tasting).values())
    return not named and (bool(_of(db, tasting)) or _is_untouched(db, tasting))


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
        authors = rows.to_json(dict.fromkeys(FIELDS, taster_id))
        rows.update(db, "samples", sample.id, **structs.asdict(bottle), typed_by=authors)
        late[sample.glass] = bottle.name
    seats.mark_knowers(db, tasting)
    return late


def _match_glasses(db: Connection, tasting: Tasting) -> None:
    count = len(_of(db, tasting))
    if count > limits.GLASSES:
        raise Refusal(f"That would make {count} bottles, and a tasting has {limits.GLASSES} glasses at most.")
    if _is_untouched(db, tasting):
        db.execute("DELETE FROM samples WHERE tasting_id = ?", (tasting.id,))
    for _ in range((count or tasting.planned_glasses) - len(samples.poured(db, tasting))):
        samples.append(db, tasting)


def waiting(db: Connection, tasting: Tasting) -> list[Bottle]:
    """Bottles that are in no glass yet."""
    flight = samples.of(db, tasting).values()
    if any(sample.bag for sample in flight):
        return []
    named = {name_key(sample.name) for sample in flight if sample.name}
    return [bottle for bottle in _of(db, tasting) if name_key(bottle.name) not in named]


def bringers(db: Connection, tasting: Tasting) -> dict[str, list[str]]:
    """Who brought each drink, by the key of its name."""
    query = """SELECT DISTINCT bottles.name, tasters.name FROM seats JOIN bottles ON seat_id = seats.id
               JOIN tasters ON tasters.id = taster_id WHERE tasting_id = ? ORDER BY seats.id"""
    people: dict[str, list[str]] = {}
    for drink, person in db.execute(query, (tasting.id,)):
        people.setdefault(name_key(drink), []).append(person)
    return people
