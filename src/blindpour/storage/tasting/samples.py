"""The glasses of a flight, and what is in them."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

import msgspec

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.questions import BOTTLE, Answer, Question
from blindpour.storage.tasting import bottles, flights, lists
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member

Pours = dict[int, list[int]]  # the glasses of each item that is ranked, whose id is the first one's number

_ENTERED = """(coalesce(score, note) IS NOT NULL OR EXISTS (
    SELECT 1 FROM marks WHERE marks.seat_id = servings.seat_id AND marks.sample_id = servings.sample_id
))"""


class Sample(bottles.Contents, frozen=True):
    """A row of `full_samples`: a glass, with what its bottle holds."""

    id: int
    flight_id: int
    tasting_id: int
    glass: int
    voided: bool
    bottle_id: int | None
    entry: int | None  # equal for glasses that rank as one
    typed_by: str
    known_to: str
    in_lineup: bool
    shown_as: str | None  # its first name in a one-by-one reveal: empty without one, None until its turn

    @property
    def authors(self) -> dict[str, int]:
        """Who filled in this glass's line for "name", "entrants" and each of its `facts`."""
        return msgspec.json.decode(self.typed_by, type=dict[str, int])

    @property
    def knowers(self) -> list[int]:
        """Everyone who has ever typed its name, its price or an answer, whoever has typed over it since."""
        return msgspec.json.decode(self.known_to, type=list[int])

    def is_typed_by(self, taster_id: int | None, line: str = "name") -> bool:
        """Whether this person typed its name, or this other of its lines."""
        return taster_id is not None and self.authors.get(line) == taster_id

    @property
    def is_blank(self) -> bool:
        return not (self.voided or self.name or self.facts)

    def answer_to(self, question: Question) -> Answer | None:
        if question.kind == "bottle":
            return self.name if self.in_lineup else None
        return (self.price or None) if question.kind == "price" else self.typed_answers.get(question.id)


class Moved(Unchanged):
    """The screen was made before the tasting was split."""


def by_glass(db: Connection, flight: Flight) -> dict[int, Sample]:
    """The flight's samples by glass number, voided ones included."""
    query = "SELECT * FROM full_samples WHERE flight_id = ? ORDER BY glass"
    return {sample.glass: sample for sample in rows.select(db, Sample, query, flight.id)}


def of_tasting(db: Connection, flight: Flight) -> dict[int, Sample]:
    """The samples of all flights of its tasting, by glass number."""
    query = "SELECT * FROM full_samples WHERE tasting_id = ? ORDER BY glass"
    return {sample.glass: sample for sample in rows.select(db, Sample, query, flight.tasting_id)}


def pours(contents: Iterable[Sample]) -> Pours:
    """Group the glasses that count into items: those from one bottle are one."""
    grouped: dict[tuple[int | None, int], list[int]] = {}
    for sample in contents:
        if not sample.voided:
            grouped.setdefault((sample.entry, 0 if sample.entry else sample.glass), []).append(sample.glass)
    return {glasses[0]: glasses for glasses in grouped.values()}


def labels(contents: Mapping[int, Sample]) -> dict[int, str]:
    """What to call each glass in a result. Two bottles of one name are told apart by their first glasses."""
    firsts: dict[str, dict[int | None, int]] = {}
    for glass, sample in contents.items():
        if not sample.voided:
            firsts.setdefault(sample.key, {}).setdefault(sample.entry, glass)
    found = {}
    for glass, sample in contents.items():
        namesakes = firsts.get(sample.key, {})
        found[glass] = sample.name or _("Glass {glass}", glass=glass)
        if sample.name and len(namesakes) > 1:
            first = namesakes.get(sample.entry, glass)
            found[glass] = _("{name} (glass {glass})", name=sample.name, glass=first)
    return found


def poured(db: Connection, flight: Flight) -> list[int]:
    """The numbers of the glasses that count."""
    query = "SELECT glass FROM samples WHERE flight_id = ? AND NOT voided ORDER BY glass"
    return [glass for (glass,) in db.execute(query, (flight.id,))]


def get(db: Connection, flight: Flight, glass: int) -> Sample:
    query = "SELECT * FROM full_samples WHERE flight_id = ? AND glass = ?"
    for sample in rows.select(db, Sample, query, flight.id, glass):
        return sample
    if flights.with_glass(db, flight, glass).id != flight.id:
        raise Moved(_("Glass {glass} is in another flight now.", glass=glass))
    glasses = list(of_tasting(db, flight))
    raise Refusal(
        _(
            "There is no glass {glass}: the glasses go from {first} to {last}.",
            glass=glass,
            first=glasses[0],
            last=glasses[-1],
        )
    )


def next_number(db: Connection, flight: Flight) -> int:
    """The number that a new glass gets. Numbers run on through all of a tasting's flights."""
    query = """SELECT coalesce(max(glass), 0) + 1 FROM flights JOIN samples ON flight_id = flights.id
               WHERE tasting_id = ?"""
    return int(db.execute(query, (flight.tasting_id,)).fetchone()[0])


def append(db: Connection, flight: Flight) -> Sample:
    """Add an empty glass with the tasting's next number."""
    flight.require_room_for(Option.ADDING)
    glasses = by_glass(db, flight)
    for taken, most in ((glasses, limits.GLASSES), (of_tasting(db, flight), limits.ALL_GLASSES)):
        if len(taken) >= most:
            raise Refusal(_("There is room for {most} glasses at most, voided ones included.", most=most))
    glass = next_number(db, flight)
    db.execute("INSERT INTO samples (flight_id, glass) VALUES (?, ?)", (flight.id, glass))
    lists.serve_late_glass(db, flight, glass)
    return get(db, flight, glass)


def add(db: Connection, host: Member, flight_id: int, glass: int) -> None:
    """Add the glass of this number, unless it is there, so that a double tap adds only one."""
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if glass not in by_glass(db, flight):
        if glass != next_number(db, flight):
            raise Refusal(_("The glasses have changed since this screen was made. Open it again."))
        append(db, flight)
        flights.change(db, flight, planned_glasses=len(by_glass(db, flight)))


def is_entered(db: Connection, sample: Sample) -> bool:
    """Whether any taster has entered anything for this glass."""
    query = f"SELECT 1 FROM servings WHERE sample_id = ? AND {_ENTERED}"
    return db.execute(query, (sample.id,)).fetchone() is not None


def is_empty(db: Connection, sample: Sample) -> bool:
    """Whether the glass can take a brought bottle: it has neither a name nor an entrant."""
    has_entrants = db.execute("SELECT 1 FROM bringers WHERE bottle_id = ?", (sample.bottle_id,)).fetchone()
    return not (sample.voided or sample.name or has_entrants)


def is_spare(db: Connection, sample: Sample) -> bool:
    """Whether the glass can go without loss."""
    return sample.is_blank and is_empty(db, sample) and not is_entered(db, sample)


def remove(db: Connection, sample: Sample) -> None:
    db.execute("DELETE FROM samples WHERE id = ?", (sample.id,))


def is_public(flight: Flight, sample: Sample) -> bool:
    return flight.state == "revealed" or (flight.state == "showing" and sample.shown_as is not None)


def bottle_in(db: Connection, sample: Sample) -> int:
    """The id of the glass's bottle. One that had none gets a blank one."""
    if sample.bottle_id:
        return sample.bottle_id
    bottle_id = rows.insert(db, "bottles", tasting_id=sample.tasting_id)
    rows.update(db, "samples", sample.id, bottle_id=bottle_id)
    return bottle_id


def pour(db: Connection, sample: Sample, bottle_id: int) -> None:
    """Tie the glass to this bottle, which takes over any details and answers that it lacks.

    It takes over a photo too, if that is of the same drink.
    """
    bottle = bottles.get(db, bottle_id)
    if (
        sample.bottle_id
        and not sample.listed_by
        and bottles.is_same_drink(sample.name or "", bottle.name or "")
    ):
        bottles.share_photo(db, sample.bottle_id, bottle_id)
    has = bottle.facts
    lent = {} if sample.listed_by else {key: value for key, value in sample.facts.items() if key not in has}
    bottles.set_facts(db, bottle_id, lent)
    # Whoever typed a line must not be shown another value in its place.
    kept = {key: who for key, who in sample.authors.items() if sample.facts.get(key) == (lent | has).get(key)}
    rows.update(db, "samples", sample.id, bottle_id=bottle_id, typed_by=rows.to_json(kept))


def credit(db: Connection, flight: Flight, glass: int, line: str, author: int, tells: bool) -> None:
    """Record who filled in a glass's line and, if it `tells` what is guessed, that they know the glass."""
    sample = get(db, flight, glass)
    if tells:
        rows.update(db, "samples", sample.id, known_to=rows.to_json(sorted({*sample.knowers, author})))
    # A correction of what is public does not take the line from its author, should scoring reopen.
    if not is_public(flight, sample) or line not in sample.authors:
        rows.update(db, "samples", sample.id, typed_by=rows.to_json(sample.authors | {line: author}))
    if line != "name" and sample.bottle_id:
        share_line(db, sample.bottle_id, line, author, but=sample.id)


def share_line(db: Connection, bottle_id: int, line: str, author: int, but: int = 0) -> None:
    """Show what someone typed for a bottle on those of its glasses that they know, and to nobody else."""
    query = "SELECT * FROM full_samples WHERE bottle_id = ? AND id != ?"
    for sample in rows.select(db, Sample, query, bottle_id, but):
        authors = sample.authors
        if authors.pop(line, None) == author or sample.is_typed_by(author):
            authors[line] = author
        rows.update(db, "samples", sample.id, typed_by=rows.to_json(authors))


def respell_guesses(db: Connection, flight: Flight, question: Question, old: str, new: str) -> None:
    query = """UPDATE marks SET value = ? WHERE kind = 'guess' AND number = ? AND value = ?
               AND seat_id IN (SELECT id FROM seats WHERE flight_id = ?)"""
    db.execute(query, (new, question.id, old, flight.id))


def follow_respellings(db: Connection, flight: Flight, before: dict[int, Sample]) -> None:
    """Give guesses the names that have replaced those of the line-up since `before`.

    A guess is of a name and not of a bottle. It stays as it is when that name passes to another bottle, as
    when a host retypes two in the other order, or when its brought bottle turns out not to be in the glass.
    """
    listed = [one for one in by_glass(db, flight).values() if one.in_lineup and one.glass in before]
    old_keys = {before[one.glass].key for one in listed}
    spelling = {one.key: one.name for one in listed}
    for new in listed:
        old = before[new.glass]
        is_renamed = new.key not in old_keys and (new.bottle_id == old.bottle_id or not old.listed_by)
        name = spelling.get(old.key, new.name if is_renamed else None)
        if old.name and name and new.name != old.name:
            respell_guesses(db, flight, BOTTLE, old.name, name)
        elif new.name and not old.name:  # it was cleared, and only the guesses still have the old spelling
            for guess in _names_guessed(db, flight):
                if name_key(guess) not in spelling and bottles.is_same_drink(guess, new.name):
                    respell_guesses(db, flight, BOTTLE, guess, new.name)


def _names_guessed(db: Connection, flight: Flight) -> list[str]:
    query = """SELECT DISTINCT value FROM seats JOIN marks ON seat_id = seats.id
               WHERE flight_id = ? AND kind = 'guess' AND number = ?"""
    return [name for (name,) in db.execute(query, (flight.id, BOTTLE.id))]


def any_scored(db: Connection, flight: Flight) -> bool:
    """Whether anyone has entered anything in this flight. A tap that was undone does not count."""
    query = (
        f"SELECT 1 FROM samples JOIN servings ON sample_id = samples.id WHERE flight_id = ? AND {_ENTERED}"
    )
    return bool(flight.revision or db.execute(query, (flight.id,)).fetchone())


def any_scored_in_tasting(db: Connection, flight: Flight) -> bool:
    return any(any_scored(db, other) for other in flights.of_tasting(db, flight.tasting_id))


def has_begun(db: Connection, flight: Flight) -> bool:
    """Whether its tasting holds more than the one entry that a stray tap leaves."""
    query = f"""SELECT 1 FROM flights JOIN seats ON flight_id = flights.id JOIN servings ON seat_id = seats.id
                WHERE tasting_id = ? AND {_ENTERED} LIMIT 1 OFFSET 1"""
    return db.execute(query, (flight.tasting_id,)).fetchone() is not None


def homes(db: Connection, server_id: int, channel_id: int, glass: int, now: int) -> list[Flight]:
    """The channel's flights that have poured this glass, or else one that can say why it takes no score."""
    meant = flights.in_question(db, server_id, channel_id, now)
    found = [flights.with_glass(db, flight, glass) for flight in meant]
    if len(found) == 1:
        return found
    poured = [home for home in found if home.state != "planned" and glass in by_glass(db, home)]
    # A slip of the finger at a running tasting must not land in the calendar beside it.
    if poured == found[1:] and found[0].state in flights.UNFINISHED:
        return found
    return poured or found[:1]
