"""The glasses of a tasting, and what is in them."""

from sqlite3 import Connection
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits, rows, tasters, tastings
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import Tasting

Field = Literal["name", "style", "origin", "price"]
FIELDS: tuple[Field, ...] = get_args(Field)


class Sample(Struct, frozen=True):
    id: int
    glass: int
    voided: bool
    name: str | None
    style: str | None
    origin: str | None
    price: float | None
    typed_by: str
    bag: str | None
    in_lineup: bool

    @property
    def authors(self) -> dict[str, int]:
        return msgspec.json.decode(self.typed_by, type=dict[str, int])


def of(db: Connection, tasting: Tasting) -> dict[int, Sample]:
    """By glass number, voided ones included."""
    query = "SELECT * FROM samples WHERE tasting_id = ? ORDER BY glass"
    return {sample.glass: sample for sample in rows.select(db, Sample, query, tasting.id)}


def poured(db: Connection, tasting: Tasting) -> list[int]:
    """The numbers of the glasses that count."""
    query = "SELECT glass FROM samples WHERE tasting_id = ? AND NOT voided ORDER BY glass"
    return [glass for (glass,) in db.execute(query, (tasting.id,))]


def get(db: Connection, tasting: Tasting, glass: int) -> Sample:
    query = "SELECT * FROM samples WHERE tasting_id = ? AND glass = ?"
    for sample in rows.select(db, Sample, query, tasting.id, glass):
        return sample
    raise Refusal(f"There is no glass {glass}: the glasses go from 1 to {len(of(db, tasting))}.")


def append(db: Connection, tasting: Tasting) -> Sample:
    glass = len(of(db, tasting)) + 1
    if glass > limits.GLASSES:
        raise Refusal(f"A tasting has {limits.GLASSES} glasses at most, voided ones included.")
    db.execute("INSERT INTO samples (tasting_id, glass) VALUES (?, ?)", (tasting.id, glass))
    return get(db, tasting, glass)


def add(db: Connection, host: Member, tasting_id: int, glass: int) -> None:
    """Taking the new glass's number makes a double tap add one glass."""
    tasting = tastings.hosted(db, host, tasting_id, "open")
    if glass not in of(db, tasting):
        append(db, tasting)


def any_scored(db: Connection, tasting: Tasting) -> bool:
    """A tap that was undone does not count."""
    query = """SELECT 1 FROM samples JOIN scores ON sample_id = samples.id
               WHERE tasting_id = ? AND coalesce(score, note, guessed_name, guessed_price) IS NOT NULL"""
    return bool(tasting.revision or db.execute(query, (tasting.id,)).fetchone())


class Hidden(Struct, frozen=True):
    """Stands for something that another person typed, until the reveal."""


Flight = dict[Field, dict[int, str | float | Hidden | None]]


def flight_seen_by(db: Connection, host: Member, tasting_id: int) -> Flight:
    tasting = tastings.hosted(db, host, tasting_id)
    host_id = tasters.find(db, host)

    def is_theirs(sample: Sample, field: Field) -> bool:
        return host_id is not None and sample.authors.get(field) == host_id

    def seen(sample: Sample, field: Field) -> str | float | Hidden | None:
        value: str | float | None = getattr(sample, field)
        if tasting.state == "revealed" or is_theirs(sample, field):
            return value
        # That a secret bottle has no price could give it away as surely as its price.
        is_secret = sample.name is not None and not is_theirs(sample, "name")
        return Hidden() if is_secret or value is not None else None

    samples = of(db, tasting).values()
    return {field: {sample.glass: seen(sample, field) for sample in samples} for field in FIELDS}
