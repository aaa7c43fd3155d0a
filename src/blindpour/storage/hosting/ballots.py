"""Keying in paper ballots. Until the reveal, only whoever keyed one in can see or correct it."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from msgspec import Struct, json, structs

from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.ballot_lines import Line, Marks, form_for
from blindpour.storage.db import rows
from blindpour.storage.hosting import rules
from blindpour.storage.reveal import corrections
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting import flights, samples, seats, tasters, typed_names
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.typed_names import TypedName


class Ballot(Struct, frozen=True):
    name_id: int
    name: str
    tied_to: str | None  # whose it is, if that is someone who is more than this name
    listed: list[int]  # if a plan gave them a list: its glasses in order, voided ones included
    is_in: bool
    marks: dict[int, Marks] | None  # by glass; None unless it is in and the reader may see it

    def line(self, flight: Flight) -> str:
        """As a form shows it: with its scores, or ready for them."""
        marks = self.marks or {}
        return form_for(flight.scoresheet).write(self.name, list(marks) or self.listed, list(marks.values()))


class Pile(Struct, frozen=True):
    flight: Flight
    glasses: list[int]  # on a ballot without a plan, voided ones included
    ballots: list[Ballot]  # one for everyone on paper, whether it is in or not
    can_leave_out_own_scores: bool  # until the first score or ballot


class Receipt(Struct, frozen=True):
    saved: list[int]  # the ids of the names
    faults: list[tuple[str, str]]  # each line that was not saved, and why
    revised: bool


def is_offered(flight: Flight) -> bool:
    return flight.channel_id is not None and flight.allows(Option.PAPER)


def can_key_in(flight: Flight) -> bool:
    """Whether ballots can be keyed in now. A change to an anonymous result would show who is who."""
    return flight.state in ("open", "closed") or (flight.state == "revealed" and not flight.anonymous)


def hosted(db: Connection, host: Member, flight_id: int) -> Flight:
    flight = flights.hosted(db, host, flight_id)
    if not is_offered(flight):
        raise Unchanged(_("This tasting takes no paper ballots."))
    return flight


def on_paper(db: Connection, flight: Flight) -> list[TypedName]:
    """Everyone who is on paper in any of the tasting's flights, each under one name."""
    return list({one.person: one for one in typed_names.of_tasting(db, flight) if one.on_paper}.values())


def _ballot(db: Connection, flight: Flight, typed: TypedName, reader: int | None) -> Ballot:
    query = """SELECT glass, position, score, skipped, keyed_by, (
                   SELECT json_group_object(number, value) FROM marks
                   WHERE marks.seat_id = seats.id AND marks.sample_id = samples.id
                   AND kind != 'guess' AND value IS NOT NULL)
               FROM seats JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND taster_id = ? ORDER BY position IS NULL, position, glass"""
    listed, keyers, size = [], set(), len(flight.scoresheet.parts) or 1
    marks: dict[int, Marks] = {}
    for glass, position, score, skipped, keyed_by, given in db.execute(query, (flight.id, typed.person)):
        if position:
            listed.append(glass)
        if keyed_by:
            keyers.add(keyed_by)
            points = json.decode(given, type=dict[int, float])
            marks[glass] = () if skipped else tuple(map(points.get, range(size))) if points else (score,)
    may_see = keyers == {reader} or (flight.state == "revealed" and not flight.anonymous)
    tied_to = db.execute("SELECT name FROM tasters WHERE id = ?", (typed.linked_to,)).fetchone()
    return Ballot(
        typed.id,
        typed.name,
        tied_to and tasters.called(tied_to[0]),
        listed,
        bool(marks),
        marks if marks and may_see else None,
    )


def pile(db: Connection, host: Member, flight_id: int) -> Pile:
    flight, reader = hosted(db, host, flight_id), tasters.find(db, host)
    ballots = [_ballot(db, flight, typed, reader) for typed in on_paper(db, flight)]
    return Pile(
        flight, list(samples.by_glass(db, flight)), ballots, rules.can_leave_out_own_scores(db, flight)
    )


def enrol(db: Connection, flight: Flight, name: str) -> TypedName:
    """Put the person of this name on paper. The first time, that is the one member or guest who has it."""
    typed = typed_names.find_or_add(db, flight, name)
    if not typed.on_paper:
        if len(on_paper(db, flight)) >= limits.ON_PAPER:
            raise Refusal(_("A tasting has {most} people on paper at most.", most=limits.ON_PAPER))
        typed_names.take_suggestion(db, flight, typed.id)
        rows.update(db, "tasters", typed.id, on_paper=True)
    person = typed_names.get(db, flight, typed.id).person
    return next(one for one in on_paper(db, flight) if one.person == person)


def _by_glass(db: Connection, flight: Flight, line: Line, listed: list[int]) -> dict[int, Marks]:
    contents = samples.by_glass(db, flight)
    glasses = line.glasses or listed or ([] if flight.plan else list(contents))
    if not glasses:
        raise Refusal(
            _("Nobody of that name has a list here. Check it, or give the glasses: `Sam [7 2 5]: …`.")
        )
    if len(set(glasses)) < len(glasses) or not contents.keys() >= set(glasses):
        raise Refusal(
            _(
                "The brackets take each of these glasses once at most: {glasses}.",
                glasses=spans(list(contents)),
            )
        )
    return form_for(flight.scoresheet).read_marks(glasses, line.cells)


def _beside_the_phone(
    db: Connection, flight: Flight, typed: TypedName, marks: dict[int, Marks]
) -> dict[int, Marks]:
    """The ballot without the glasses that its person has scored on a phone. For those it must have gaps."""
    on_phone = typed_names.marked_glasses(db, flight, typed.person, on_paper=False)
    if on_phone and not flight.has_scores:
        raise Refusal(
            _(
                "Someone of that name has a ranking on a phone. Add an initial. If it is the same "
                "person, leave that one out under People."
            )
        )
    if twice := [glass for glass in on_phone if marks.get(glass)]:
        raise Refusal(
            ngettext(
                "Someone of that name has scored on a phone, and that stands. Type - for glass {glasses}. "
                "For another person, add an initial.",
                "Someone of that name has scored on a phone, and that stands. Type - for glasses {glasses}. "
                "For another person, add an initial.",
                len(twice),
                glasses=spans(twice),
            )
        )
    return {glass: given for glass, given in marks.items() if glass not in on_phone}


def _store(db: Connection, flight: Flight, typed: TypedName, marks: dict[int, Marks], host_id: int) -> None:
    seat_id = seats.take(db, flight, typed.person)
    rows.update(db, "seats", seat_id, imported_as=typed.id)
    if typed.linked_to is None:  # the ballot is all of their list
        db.execute("DELETE FROM servings WHERE seat_id = ?", (seat_id,))
    is_listed = bool(flight.plan) or (typed.linked_to is None and list(marks) != sorted(marks))
    query = """INSERT INTO servings (seat_id, sample_id, position, score, skipped, keyed_by)
               SELECT ?1, ?2, iif(?3, coalesce(max(position), 0) + 1, NULL), ?4, ?5, ?6
               FROM servings WHERE seat_id = ?1
               ON CONFLICT DO UPDATE SET position = coalesce(position, excluded.position), score = ?4,
                   skipped = ?5, keyed_by = ?6, edits = edits + 1"""
    keeper = kinds.marks(db, flight.id, flight.scoresheet)
    stored = form_for(flight.scoresheet).to_store(list(marks.values()))
    for (glass, given), mark in zip(marks.items(), stored, strict=True):
        key = seat_id, keeper.sample_ids[glass]
        db.execute(query, (*key, is_listed, mark.score, not given, host_id))
        # The paper takes the place of a sheet that was left unfinished on a phone.
        db.execute("UPDATE marks SET value = NULL WHERE seat_id = ? AND sample_id = ? AND kind = 'part'", key)
        keeper.add({(seat_id, glass): mark})


def _key_line(db: Connection, flight: Flight, line: Line, host_id: int) -> int:
    """Store one ballot, and return the id of its name."""
    typed = enrol(db, flight, line.name)
    stored = _ballot(db, flight, typed, host_id)
    marks = _beside_the_phone(db, flight, typed, _by_glass(db, flight, line, stored.listed))
    if stored.marks != marks:
        if stored.is_in:
            raise Refusal(
                _(
                    "A ballot of that name is in. Whoever keyed it can correct it; "
                    "a namesake needs an initial."
                )
            )
        _store(db, flight, typed, marks, host_id)
    return typed.id


def _for_keying(db: Connection, host: Member, flight_id: int, stamp: str) -> Flight:
    flight = hosted(db, host, flight_id)
    flight.require("open", "closed", "revealed")
    if not can_key_in(flight):
        raise Unchanged(_("A change to an anonymous result would show who is who."))
    if stamp != flight.scoresheet.stamp:
        raise Unchanged(_("The scoresheet has changed since you opened the form."))
    return flight


@contextmanager
def _keying(db: Connection, flight: Flight, host_id: int, saved: list[int]) -> Iterator[corrections.Repair]:
    """Wrap a change to ballots. A name reaches through all flights, so any result may be revised."""
    with corrections.revising(db, flights.of_tasting(db, flight.tasting_id)) as repair:
        yield repair
    if saved and flight.state != "revealed":
        rows.update(db, "seats", seats.take(db, flight, host_id), saw_ballots=True)
    is_revised = flights.get(db, flight.server_id, flight.id).revision > flight.revision
    if is_revised or (saved and flight.revision and flight.state != "revealed"):
        flights.change(db, flight, rescored=True)
    typed_names.drop_unused(db, flight)


def key_in(db: Connection, host: Member, flight_id: int, text: str, stamp: str) -> Receipt:
    """Save each line that can be read, so that one slip does not cost the rest. Repeating one is harmless."""
    flight, host_id = _for_keying(db, host, flight_id, stamp), tasters.enrol(db, host)
    saved: list[int] = []
    faults = []
    with _keying(db, flight, host_id, saved) as repair:
        for typed in filter(None, map(limits.one_line, text.splitlines())):
            db.execute("SAVEPOINT line")
            try:
                line = form_for(flight.scoresheet).read(typed)
                if line.cells:
                    saved.append(_key_line(db, flight, line, host_id))
            except Refusal as refusal:
                db.execute("ROLLBACK TO line")
                faults.append((typed, str(refusal)))
            db.execute("RELEASE line")
    return Receipt(saved, faults, repair.is_revised)


def keyed(db: Connection, host: Member, flight_id: int, name_id: int) -> tuple[Flight, Ballot]:
    """A ballot that is in, and that this host may see."""
    flight = hosted(db, host, flight_id)
    for typed in on_paper(db, flight):
        if typed.id == name_id and (ballot := _ballot(db, flight, typed, tasters.find(db, host))).marks:
            return flight, ballot
    raise Unchanged(_("That ballot is gone, or someone else keyed it in."))


def _take_out(db: Connection, flight: Flight, typed: TypedName) -> None:
    """Remove a ballot. Its name leaves the paper too, unless it has a ballot or a list in another flight."""
    seat_id = seats.take(db, flight, typed.person)
    typed_names.take_out_ballot(db, seat_id)
    if typed.linked_to is None:
        db.execute("DELETE FROM servings WHERE seat_id = ?", (seat_id,))
    else:
        rows.update(db, "seats", seat_id, imported_as=None)
    query = """UPDATE tasters SET on_paper = EXISTS (
                   SELECT 1 FROM seats JOIN servings ON seat_id = seats.id WHERE imported_as = ?1)
               WHERE id = ?1"""
    db.execute(query, (typed.id,))


def correct(
    db: Connection, host: Member, flight_id: int, name_id: int, text: str, stamp: str, is_anothers: bool
) -> Receipt:
    """Replace a ballot with this line. An empty line takes it out.

    A new name is its person's in every flight, unless `is_anothers` or someone else on paper has it.
    """
    flight, host_id = _for_keying(db, host, flight_id, stamp), tasters.enrol(db, host)
    _flight, ballot = keyed(db, host, flight_id, name_id)
    saved = []
    try:
        with _keying(db, flight, host_id, [name_id]) as repair:
            line = form_for(flight.scoresheet).read(typed) if (typed := limits.one_line(text)) else None
            known = line and typed_names.find(db, flight, line.name)
            if line and not is_anothers and not (known and known.on_paper):
                typed_names.rename(db, flight, typed_names.get(db, flight, name_id), line.name)
            name = typed_names.get(db, flight, name_id)
            seat_id = seats.take(db, flight, name.person)
            if line and (known := typed_names.find(db, flight, line.name)) and known.id == name_id:
                typed_names.take_out_ballot(db, seat_id)
            else:
                _take_out(db, flight, name)
            if line:
                line = structs.replace(line, glasses=line.glasses or ballot.listed)
                saved.append(_key_line(db, flight, line, host_id))
            seats.give_up_if_unused(db, seat_id)
    except Unchanged:
        raise
    except Refusal as refusal:
        raise Unchanged(str(refusal)) from None
    return Receipt(saved, [], repair.is_revised)
