"""Keying in paper ballots. Until the reveal, only whoever keyed one in can see or correct it."""

from sqlite3 import Connection

from msgspec import Struct, json, structs

from blindpour.refusal import Refusal
from blindpour.storage import ballot_lines, limits
from blindpour.storage.ballot_lines import Line, Marks
from blindpour.storage.db import rows
from blindpour.storage.hosting import identities
from blindpour.storage.names import name_key
from blindpour.storage.reveal import corrections
from blindpour.storage.reveal.corrections import Standing
from blindpour.storage.scoring import parts, place_marks
from blindpour.storage.tasting import flights, outsiders, samples, seats, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


class Ballot(Struct, frozen=True):
    taster_id: int
    name: str
    listed: list[int]  # if a plan gave them a list: its glasses in order, voided ones included
    is_in: bool
    marks: dict[int, Marks] | None  # by glass; None unless it is in and the reader may see it

    def line(self, flight: Flight) -> str:
        """As a form shows it: with its scores, or ready for them."""
        marks = self.marks or {}
        return ballot_lines.write(
            self.name, list(marks) or self.listed, list(marks.values()), flight.scoresheet
        )


class Pile(Struct, frozen=True):
    flight: Flight
    glasses: list[int]  # on a ballot without a plan, voided ones included
    ballots: list[Ballot]  # one for everyone on paper, whether it is in or not


class Receipt(Struct, frozen=True):
    saved: list[int]  # taster ids
    faults: list[tuple[str, str]]  # each line that was not saved, and why
    revised: bool


def is_offered(flight: Flight) -> bool:
    """Whether a flight takes paper ballots. A triangle test's cups are dealt to each phone in secret."""
    return flight.kind != "triangle" and flight.channel_id is not None and not flight.is_calendar


def can_key_in(flight: Flight) -> bool:
    """Whether ballots can be keyed in now. A change to an anonymous result would show who is who."""
    return flight.state in ("open", "closed") or (flight.state == "revealed" and not flight.anonymous)


def hosted(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id)
    if not is_offered(flight):
        raise Refusal("This tasting takes no paper ballots. Nothing was changed.")
    return flight


def _ballot(db: Connection, flight: Flight, taster_id: int, name: str, reader: int | None) -> Ballot:
    query = """SELECT glass, position, score, skipped, keyed_by, (
                   SELECT json_group_object(number, value) FROM marks
                   WHERE marks.seat_id = seats.id AND marks.sample_id = samples.id
                   AND kind IN ('part', 'place'))
               FROM seats JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND taster_id = ? ORDER BY position IS NULL, position, glass"""
    listed, size = [], len(flight.scoresheet.parts) or 1
    marks: dict[int, Marks] = {}
    may_see = flight.state == "revealed" and not flight.anonymous
    for glass, position, score, skipped, keyed_by, given in db.execute(query, (flight.id, taster_id)):
        may_see = may_see or keyed_by == reader
        if position:
            listed.append(glass)
        if skipped:
            marks[glass] = ()
        elif points := json.decode(given, type=dict[int, float]):
            marks[glass] = tuple(map(points.get, range(size)))
        elif score is not None:
            marks[glass] = (score,)
    return Ballot(taster_id, name, listed, bool(marks), marks if marks and may_see else None)


def pile(db: Connection, host: Member, flight_id: int) -> Pile:
    flight, reader = hosted(db, host, flight_id), tasters.find(db, host)
    people = outsiders.on_paper(db, flight)
    ballots = [_ballot(db, flight, taster_id, name, reader) for taster_id, name in people.items()]
    return Pile(flight, list(samples.of(db, flight)), ballots)


def also_on_phones(db: Connection, flight: Flight) -> list[str]:
    """The names on this flight's ballots under which someone has since scored it on a phone."""
    if flight.anonymous:  # it would tell the host who is at the table
        return []
    counted = {seat.taster_id for seat in seats.of(db, flight) if seat.done and not seat.excluded}
    doubled = {paper for phone, paper in outsiders.paper_namesakes(db, flight).items() if phone in counted}
    return [name for one, name in outsiders.on_paper(db, flight).items() if one in doubled & counted]


def enrol(db: Connection, flight: Flight, name: str, host_id: int) -> int:
    """Put the person of this name on paper, and return their taster id."""
    taster_id, on_paper = outsiders.find(db, flight, name), outsiders.on_paper(db, flight)
    if taster_id not in on_paper:
        if name_key(name) in outsiders.names_on_phones(db, flight):
            raise outsiders.OnAPhone
        if len(on_paper) >= limits.ON_PAPER:
            raise Refusal(f"A tasting has {limits.ON_PAPER} people on paper at most.")
    taster_id = outsiders.find_or_add(db, flight, name)
    query = "UPDATE seats SET keyed_by = coalesce(keyed_by, ?) WHERE id = ?"
    db.execute(query, (host_id, seats.take(db, flight, taster_id)))
    return taster_id


def _by_glass(db: Connection, flight: Flight, line: Line, listed: list[int]) -> dict[int, Marks]:
    contents = samples.of(db, flight)
    glasses = line.glasses or listed or ([] if flight.plan else list(contents))
    if not glasses:
        raise Refusal("Nobody of that name has a list here. Check it, or give the glasses: `Sam [7 2 5]: …`.")
    if len(set(glasses)) < len(glasses) or not contents.keys() >= set(glasses):
        raise Refusal(f"The brackets take glasses of this {flight.noun}, each once.")
    if len(line.marks) != len(glasses):
        raise Refusal(
            f"Glasses on the line: {len(line.marks)}, on the ballot: {len(glasses)}. "
            f"Type {ballot_lines.skipped(flight.scoresheet)} for one that was not tasted."
        )
    if not any(line.marks):
        raise Refusal("It has only gaps.")
    if flight.kind == "ranking":
        places = [marks[0] or 0 for marks in line.marks if marks]
        if len(places) < 2 or max(places) > len(glasses):
            raise Refusal(f"Give two or more glasses a place from 1 to {len(glasses)}.")
    return dict(zip(glasses, line.marks, strict=True))


def _store(db: Connection, flight: Flight, taster_id: int, marks: dict[int, Marks], host_id: int) -> None:
    seat_id, contents = seats.take(db, flight, taster_id), samples.of(db, flight)
    rows.update(db, "seats", seat_id, keyed_by=host_id)
    db.execute("DELETE FROM servings WHERE seat_id = ?", (seat_id,))
    is_listed = flight.plan or list(marks) != sorted(marks)
    query = "INSERT INTO servings (seat_id, sample_id, position, score, skipped) VALUES (?, ?, ?, ?, ?)"
    for position, (glass, given) in enumerate(marks.items(), 1):
        key = seat_id, contents[glass].id
        score = given[0] if given and flight.kind == "score" else None
        db.execute(query, (*key, position if is_listed else None, score, not given))
        if given and flight.kind == "parts":
            parts.store(db, flight, key, given)
        elif given and flight.kind == "ranking":
            place_marks.add(db, key, given[0])


def _key_line(db: Connection, flight: Flight, line: Line, host_id: int) -> int:
    """Store one ballot, and return its taster's id.

    Every check comes before the first write, as the other lines are kept when this one is refused.
    """
    taster_id = outsiders.find(db, flight, line.name) or 0
    stored = _ballot(db, flight, taster_id, line.name, host_id)
    marks = _by_glass(db, flight, line, stored.listed)
    if stored.marks == marks:
        return taster_id
    if stored.is_in:
        raise Refusal(
            "A ballot of that name is in. Whoever keyed it can correct it; a namesake needs an initial."
        )
    taster_id = enrol(db, flight, line.name, host_id)
    _store(db, flight, taster_id, marks, host_id)
    return taster_id


def _for_keying(db: Connection, host: Member, flight_id: int, stamp: str) -> Flight:
    flight = hosted(db, host, flight_id)
    flight.require("open", "closed", "revealed")
    if not can_key_in(flight):
        raise Refusal("A change to an anonymous result would show who is who. Nothing was changed.")
    if stamp != flight.scoresheet.stamp:
        raise Refusal("The scoresheet has changed since you opened the form. Nothing was saved.")
    return flight


def _settle(db: Connection, flight: Flight, host_id: int, before: Standing | None) -> bool:
    """Record what the keying means for the result, and return whether it is revised."""
    if flight.state != "revealed":
        rows.update(db, "seats", seats.take(db, flight, host_id), saw_ballots=True)
    revised = corrections.revise(db, flight, before)
    if revised or (flight.revision and flight.state != "revealed"):
        flights.change(db, flight, rescored=True)
    return revised


def key_in(db: Connection, host: Member, flight_id: int, text: str, stamp: str) -> Receipt:
    """Save each line that can be read, so that one slip does not cost the rest. Repeating one is harmless."""
    flight, host_id = _for_keying(db, host, flight_id, stamp), tasters.enrol(db, host)
    before = corrections.standing(db, flight)
    saved, faults = [], []
    for typed in filter(None, map(limits.one_line, text.splitlines())):
        try:
            line = ballot_lines.read(typed, flight.scoresheet)
            if line.marks:
                saved.append(_key_line(db, flight, line, host_id))
        except Refusal as refusal:
            faults.append((typed, str(refusal)))
    return Receipt(saved, faults, bool(saved) and _settle(db, flight, host_id, before))


def keyed(db: Connection, host: Member, flight_id: int, taster_id: int) -> tuple[Flight, Ballot]:
    """A ballot that is in, and that this host may see."""
    flight = hosted(db, host, flight_id)
    if name := outsiders.on_paper(db, flight).get(taster_id):
        ballot = _ballot(db, flight, taster_id, name, tasters.find(db, host))
        if ballot.marks:
            return flight, ballot
    raise Refusal("That ballot is gone, or someone else keyed it in. Nothing was changed.")


def _replace(db: Connection, flight: Flight, ballot: Ballot, line: Line | None, host_id: int) -> Receipt:
    """Take a ballot out, and key the line in instead."""
    before, seat_id = corrections.standing(db, flight), seats.take(db, flight, ballot.taster_id)
    db.execute("DELETE FROM servings WHERE seat_id = ?", (seat_id,))
    saved = [_key_line(db, flight, line, host_id)] if line else []
    if saved != [ballot.taster_id]:
        rows.update(db, "seats", seat_id, keyed_by=None)
    revised = _settle(db, flight, host_id, before)
    outsiders.drop_unused(db, flight)
    return Receipt(saved, [], revised)


def correct(
    db: Connection, host: Member, flight_id: int, taster_id: int, text: str, stamp: str, is_anothers: bool
) -> Receipt:
    """Replace a ballot with this line. An empty line takes it out.

    A new name is its person's in every flight, unless `is_anothers` or someone else on paper has it.
    """
    flight, host_id = _for_keying(db, host, flight_id, stamp), tasters.enrol(db, host)
    _, ballot = keyed(db, host, flight_id, taster_id)
    if not (typed := limits.one_line(text)):
        return _replace(db, flight, ballot, None, host_id)
    try:
        line = ballot_lines.read(typed, flight.scoresheet)
        line = structs.replace(line, glasses=line.glasses or ballot.listed)
        is_new = outsiders.find(db, flight, line.name) not in outsiders.on_paper(db, flight)
        revised = is_new and not is_anothers and identities.rename(db, flight, taster_id, line.name)
        receipt = _replace(db, flights.get(db, host.server_id, flight_id), ballot, line, host_id)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nothing was changed.") from None
    return structs.replace(receipt, revised=revised or receipt.revised)
