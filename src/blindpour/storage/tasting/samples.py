"""The glasses of a tasting, and what is in them."""

import hashlib
from sqlite3 import Connection
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.tasting import tasters, tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting

Field = Literal["name", "style", "origin", "price"]
FIELDS: tuple[Field, ...] = get_args(Field)
DETAILS = FIELDS[1:]

_ENTERED = "coalesce(score, note, guessed_name, guessed_price) IS NOT NULL"


class Sample(Struct, frozen=True):
    id: int
    glass: int
    voided: bool
    name: str | None
    style: str | None
    origin: str | None
    price: float | None
    typed_by: str
    known_to: str
    bag: str | None
    in_lineup: bool

    @property
    def authors(self) -> dict[str, int]:
        return msgspec.json.decode(self.typed_by, type=dict[str, int])

    @property
    def knowers(self) -> list[int]:
        """Everyone who has ever typed its name or price, whoever has typed over it since."""
        return msgspec.json.decode(self.known_to, type=list[int])

    @property
    def is_blank(self) -> bool:
        return not self.voided and all(getattr(self, field) is None for field in FIELDS)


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
    glasses = list(of(db, tasting))
    raise Refusal(f"There is no glass {glass}: the glasses go from {glasses[0]} to {glasses[-1]}.")


def append(db: Connection, tasting: Tasting) -> Sample:
    glasses = of(db, tasting)
    if len(glasses) >= limits.GLASSES:
        raise Refusal(f"A tasting has {limits.GLASSES} glasses at most, voided ones included.")
    glass = max(glasses, default=0) + 1
    db.execute("INSERT INTO samples (tasting_id, glass) VALUES (?, ?)", (tasting.id, glass))
    return get(db, tasting, glass)


def add(db: Connection, host: Member, tasting_id: int, glass: int) -> None:
    """Taking the new glass's number makes a double tap add one glass."""
    tasting = tastings.hosted(db, host, tasting_id, "open")
    if glass not in of(db, tasting):
        append(db, tasting)
        tastings.change(db, tasting, planned_glasses=len(of(db, tasting)))


def trim(db: Connection, tasting: Tasting, keep: int) -> None:
    """Take glasses off the end until `keep` count, stopping at one for which anything was entered."""
    flight = list(of(db, tasting).values())
    spare = len(poured(db, tasting)) - keep
    query = f"SELECT 1 FROM scores WHERE sample_id = ? AND {_ENTERED}"
    while spare > 0 and flight[-1].is_blank and not db.execute(query, (flight[-1].id,)).fetchone():
        db.execute("DELETE FROM samples WHERE id = ?", (flight.pop().id,))
        spare -= 1


def write(db: Connection, tasting: Tasting, glass: int, field: Field, value: object, author: int) -> None:
    """Store what a person typed for a glass, and that they now know it."""
    sample = get(db, tasting, glass)
    authors = sample.authors
    # A correction of what is public does not take the line from its author, should scoring reopen.
    if tasting.state != "revealed" or field not in authors:
        authors[field] = author
    rows.update(db, "samples", sample.id, **{field: value}, typed_by=rows.to_json(authors))
    if value is None or field not in ("name", "price"):
        return
    rows.update(db, "samples", sample.id, known_to=rows.to_json(sorted({*sample.knowers, author})))
    if tasting.state == "open" and not tasting.revision:
        # Whoever can type an answer while the game is on had it at hand when they guessed.
        query = """UPDATE scores SET name_guess_counts = 0, price_guess_counts = 0
                   WHERE sample_id = ? AND seat_id IN (SELECT id FROM seats WHERE taster_id = ?)"""
        db.execute(query, (sample.id, author))


def follow_respellings(db: Connection, tasting: Tasting, before: dict[int, Sample]) -> None:
    """Bottles and guesses name a drink, so they follow a corrected spelling."""
    after = of(db, tasting)
    old_keys = {name_key(sample.name or "") for sample in before.values()}
    new_keys = {name_key(sample.name or "") for sample in after.values()}
    at_table = "seat_id IN (SELECT id FROM seats WHERE tasting_id = ?)"
    for glass, sample in before.items():
        old, new = sample.name, after[glass].name
        if old and new and name_key(old) not in new_keys and name_key(new) not in old_keys:
            for table, column in (("bottles", "name"), ("scores", "guessed_name")):
                db.execute(
                    f"UPDATE {table} SET {column} = ? WHERE {column} = ? AND {at_table}",
                    (new, old, tasting.id),
                )


def any_scored(db: Connection, tasting: Tasting) -> bool:
    """A tap that was undone does not count."""
    query = f"SELECT 1 FROM samples JOIN scores ON sample_id = samples.id WHERE tasting_id = ? AND {_ENTERED}"
    return bool(tasting.revision or db.execute(query, (tasting.id,)).fetchone())


class Hidden(Struct, frozen=True):
    """Stands for something that another person typed, until the reveal."""


Value = str | float | Hidden | None
Flight = dict[Field, dict[int, Value]]


def fingerprint(flight: Flight) -> str:
    """Stands for what a form shows, so that its submission can tell what was changed and by whom."""
    visible = []
    for field, values in flight.items():
        visible += [(field, glass, value) for glass, value in values.items() if value not in (None, Hidden())]
    return hashlib.sha256(msgspec.json.encode(visible)).hexdigest()[:16]


def flight_seen_by(db: Connection, host: Member, tasting_id: int) -> Flight:
    tasting = tastings.hosted(db, host, tasting_id)
    host_id = tasters.find(db, host)

    def is_theirs(sample: Sample, field: Field) -> bool:
        return host_id is not None and sample.authors.get(field) == host_id

    def seen(sample: Sample, field: Field) -> Value:
        value: str | float | None = getattr(sample, field)
        if tasting.state == "revealed" or is_theirs(sample, field):
            return value
        # That a secret bottle has no price could give it away as surely as its price.
        is_secret = sample.name is not None and not is_theirs(sample, "name")
        return Hidden() if is_secret or value is not None else None

    samples = of(db, tasting).values()
    return {field: {sample.glass: seen(sample, field) for sample in samples} for field in FIELDS}
