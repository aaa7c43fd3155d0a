"""The glasses of a flight, and what is in them."""

from sqlite3 import Connection
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.questions import BOTTLE, Answer, Question
from blindpour.storage.tasting import flights, lists
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

Field = Literal["name", "style", "origin", "price"]
FIELDS: tuple[Field, ...] = get_args(Field)
DETAILS = FIELDS[1:]

_ENTERED = """(coalesce(score, note) IS NOT NULL OR EXISTS (
    SELECT 1 FROM marks WHERE marks.seat_id = servings.seat_id AND marks.sample_id = servings.sample_id
))"""


class Sample(Struct, frozen=True):
    id: int
    flight_id: int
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
    repours: int | None  # in a final: the id of the glass that it is poured from
    answers: str  # as JSON: see `answer_to`
    shown_as: str | None  # its first name in a one-by-one reveal: empty without one, None until its turn

    @property
    def key(self) -> str:
        """Equal for glasses that hold the same drink, and empty without a name."""
        return name_key(self.name or "")

    @property
    def authors(self) -> dict[str, int]:
        return msgspec.json.decode(self.typed_by, type=dict[str, int])

    @property
    def knowers(self) -> list[int]:
        """Everyone who has ever typed its name, its price or an answer, whoever has typed over it since."""
        return msgspec.json.decode(self.known_to, type=list[int])

    @property
    def is_blank(self) -> bool:
        is_empty = all(getattr(self, field) is None for field in FIELDS) and not self.typed_answers
        return not self.voided and is_empty

    @property
    def typed_answers(self) -> dict[int, Answer]:
        return msgspec.json.decode(self.answers, type=dict[int, Answer])

    def answer_to(self, question: Question) -> Answer | None:
        if question.kind == "bottle":
            return self.name if self.in_lineup else None
        return (self.price or None) if question.kind == "price" else self.typed_answers.get(question.id)


class Moved(Refusal):
    """The screen was made before the tasting was split."""


def of(db: Connection, flight: Flight) -> dict[int, Sample]:
    """The flight's samples by glass number, voided ones included."""
    query = "SELECT * FROM samples WHERE flight_id = ? ORDER BY glass"
    return {sample.glass: sample for sample in rows.select(db, Sample, query, flight.id)}


def of_tasting(db: Connection, flight: Flight) -> dict[int, Sample]:
    """As `of`, for all flights of its tasting."""
    query = """SELECT samples.* FROM flights JOIN samples ON flight_id = flights.id
               WHERE tasting_id = ? ORDER BY glass"""
    return {sample.glass: sample for sample in rows.select(db, Sample, query, flight.tasting_id)}


def poured(db: Connection, flight: Flight) -> list[int]:
    """The numbers of the glasses that count."""
    query = "SELECT glass FROM samples WHERE flight_id = ? AND NOT voided ORDER BY glass"
    return [glass for (glass,) in db.execute(query, (flight.id,))]


def get(db: Connection, flight: Flight, glass: int) -> Sample:
    query = "SELECT * FROM samples WHERE flight_id = ? AND glass = ?"
    for sample in rows.select(db, Sample, query, flight.id, glass):
        return sample
    if flights.with_glass(db, flight, glass).id != flight.id:
        raise Moved(f"Glass {glass} is in another flight now. Nothing was changed.")
    glasses = list(of_tasting(db, flight))
    raise Refusal(f"There is no glass {glass}: the glasses go from {glasses[0]} to {glasses[-1]}.")


def next_number(db: Connection, flight: Flight) -> int:
    """The number that a new glass gets. Numbers run on through all of a tasting's flights."""
    query = """SELECT coalesce(max(glass), 0) + 1 FROM flights JOIN samples ON flight_id = flights.id
               WHERE tasting_id = ?"""
    return int(db.execute(query, (flight.tasting_id,)).fetchone()[0])


def append(db: Connection, flight: Flight) -> Sample:
    """Add an empty glass with the tasting's next number."""
    flight.refuse_if_triangle("further glasses")
    if flight.is_final:
        raise Refusal("A final holds only the leaders, so it takes no other glass. Nothing was changed.")
    glasses = of(db, flight)
    if len(glasses) >= limits.GLASSES:
        raise Refusal(f"A {flight.noun} has {limits.GLASSES} glasses at most, voided ones included.")
    if len(of_tasting(db, flight)) >= limits.ALL_GLASSES:
        raise Refusal(f"A tasting has {limits.ALL_GLASSES} glasses at most, voided ones included.")
    glass = next_number(db, flight)
    db.execute("INSERT INTO samples (flight_id, glass) VALUES (?, ?)", (flight.id, glass))
    lists.serve_late_glass(db, flight, glass)
    return get(db, flight, glass)


def add(db: Connection, host: Member, flight_id: int, glass: int) -> None:
    """Add the glass of this number, unless it is there, so that a double tap adds only one."""
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if glass not in of(db, flight):
        if glass != next_number(db, flight):
            raise Refusal("The glasses have changed since this screen was made. Open it again.")
        append(db, flight)
        flights.change(db, flight, planned_glasses=len(of(db, flight)))


def is_entered(db: Connection, sample: Sample) -> bool:
    """Whether any taster has entered anything for this glass."""
    query = f"SELECT 1 FROM servings WHERE sample_id = ? AND {_ENTERED}"
    return db.execute(query, (sample.id,)).fetchone() is not None


def trim(db: Connection, flight: Flight, keep: int) -> None:
    """Take glasses off the end until `keep` count, stopping at one for which anything was entered."""
    contents = list(of(db, flight).values())
    spare = len(poured(db, flight)) - keep
    while spare > 0 and contents[-1].is_blank and not is_entered(db, contents[-1]):
        db.execute("DELETE FROM samples WHERE id = ?", (contents.pop().id,))
        spare -= 1


def is_public(flight: Flight, sample: Sample) -> bool:
    return flight.state == "revealed" or (flight.state == "showing" and sample.shown_as is not None)


def write(db: Connection, flight: Flight, glass: int, field: Field, value: object, author: int) -> None:
    """Store what a person typed for a glass, and that they now know it."""
    sample = get(db, flight, glass)
    rows.update(db, "samples", sample.id, **{field: value})
    _credit(db, flight, sample, field, author)
    if value is not None and field in ("name", "price"):
        _note_knower(db, sample, author)


def write_answer(
    db: Connection, flight: Flight, glass: int, question: Question, answer: Answer | None, author: int
) -> None:
    """As `write`, for the answer to one of the host's questions."""
    sample = get(db, flight, glass)
    answers = sample.typed_answers
    answers.pop(question.id, None)
    if answer is not None:
        answers[question.id] = answer
        _note_knower(db, sample, author)
    rows.update(db, "samples", sample.id, answers=rows.to_json(answers))
    _credit(db, flight, sample, str(question.id), author)


def _credit(db: Connection, flight: Flight, sample: Sample, line: str, author: int) -> None:
    # A correction of what is public does not take the line from its author, should scoring reopen.
    if not is_public(flight, sample) or line not in sample.authors:
        rows.update(db, "samples", sample.id, typed_by=rows.to_json(sample.authors | {line: author}))


def _note_knower(db: Connection, sample: Sample, author: int) -> None:
    rows.update(db, "samples", sample.id, known_to=rows.to_json(sorted({*sample.knowers, author})))


def respell_guesses(db: Connection, flight: Flight, question: Question, old: str, new: str) -> None:
    query = """UPDATE marks SET value = ? WHERE kind = 'guess' AND number = ? AND value = ?
               AND seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
    db.execute(query, (new, question.id, old, flight.id))


def follow_respellings(db: Connection, flight: Flight, before: dict[int, Sample]) -> None:
    """Rewrite the guesses that name a drink whose spelling has been corrected since `before`."""
    after = of(db, flight)
    before = {glass: before[glass] for glass in after}
    old_keys = {sample.key for sample in before.values()}
    new_keys = {sample.key for sample in after.values()}
    for glass, sample in before.items():
        old, new = sample.name, after[glass].name
        if old and new and name_key(old) not in new_keys and name_key(new) not in old_keys:
            respell_guesses(db, flight, BOTTLE, old, new)


def any_scored(db: Connection, flight: Flight) -> bool:
    """Whether anyone has entered anything in this flight. A tap that was undone does not count."""
    query = (
        f"SELECT 1 FROM samples JOIN servings ON sample_id = samples.id WHERE flight_id = ? AND {_ENTERED}"
    )
    return bool(flight.revision or db.execute(query, (flight.id,)).fetchone())


def any_scored_in_tasting(db: Connection, flight: Flight) -> bool:
    return any(any_scored(db, other) for other in flights.of_tasting(db, flight.tasting_id))
