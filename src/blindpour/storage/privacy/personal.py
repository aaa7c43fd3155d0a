"""A member's copy of their data: all that is stored about them, as far as they may see it."""

from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from msgspec import Struct, structs

from blindpour.languages import ENGLISH, _, speaking
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.hosting import bringing
from blindpour.storage.privacy import erasure, holdings
from blindpour.storage.questions import BOTTLE, PRICE, Answer
from blindpour.storage.reveal import hidden_notes
from blindpour.storage.scoring import kinds, late_scores
from blindpour.storage.scoring.marks import Cups, Mark, Person
from blindpour.storage.tasting import bringers, flights, samples, tasters, time_zones
from blindpour.storage.tasting.flights import Flight, State
from blindpour.storage.tasting.tasters import Member


class CopiedServing(Struct, frozen=True, omit_defaults=True):
    glass: int
    flight: str | None = None
    sample: str | None = None
    score: float | None = None
    skipped: bool = False
    previous_score: float | None = None
    note: str | None = None
    parts: dict[str, float] = {}
    comments: dict[str, str] = {}
    place: float | None = None
    guessed_name: str | None = None
    guessed_price: float | None = None
    other_guesses: dict[str, Answer] = {}  # by the question
    hidden_by_a_host: list[str] = []  # notes, and comments after their part's name


class Companion(Struct, frozen=True):
    """A guest, or a second imported name of the member's, at one tasting."""

    name: str
    entries: list[CopiedServing] | None  # None while they are secret, from the phone's owner too


class CopiedTasting(Struct, frozen=True):
    title: str
    held_at: datetime | None
    state: State
    scale: str
    roles: list[str]
    bottles: list[bringing.Line]
    entries: list[CopiedServing]
    guests: list[Companion]
    other_names: list[Companion]
    late_scores: dict[int, float]  # by glass
    cups: Cups | None = None


class Copy(Struct, frozen=True):
    server_id: str  # as text, because many JSON readers round numbers this long
    user_id: str
    name: str
    names_in_imported_sheets: list[str]
    may_be_named_as_twin: bool
    stays_out_of_rankings: bool
    guests: list[str]
    tastings: list[CopiedTasting]


def copy(db: Connection, member: Member) -> Copy:
    """Gather all that was entered on their phone, or imported under their names."""
    if not (taster_id := tasters.find(db, member)):
        raise Refusal(_("Nothing is stored about you in this server."))
    (name,) = db.execute("SELECT name FROM tasters WHERE id = ?", (taster_id,)).fetchone()
    with speaking(ENGLISH):  # as all files are
        tastings = _tastings(db, taster_id)
    return Copy(
        str(member.server_id),
        str(member.user_id),
        name,
        holdings.sheet_names(db, taster_id),
        tasters.has_twin_consent(db, member),
        tasters.stays_out(db, member),
        holdings.guest_names(db, taster_id),
        tastings,
    )


def _tastings(db: Connection, taster_id: int) -> list[CopiedTasting]:
    """A member's part in each tasting, with its flights joined into one."""
    found: dict[int, CopiedTasting] = {}
    for flight in erasure.involving(db, taster_id):
        later = _of_flight(db, flight, taster_id)
        earlier = found.get(flight.tasting_id)
        found[flight.tasting_id] = _joined(earlier, later) if earlier else later
    return list(found.values())


def _joined(earlier: CopiedTasting, later: CopiedTasting) -> CopiedTasting:
    return structs.replace(
        earlier,
        roles=list(dict.fromkeys(earlier.roles + later.roles)),
        entries=earlier.entries + later.entries,
        guests=_joined_companions(earlier.guests + later.guests),
        other_names=_joined_companions(earlier.other_names + later.other_names),
        late_scores=earlier.late_scores | later.late_scores,
    )


def _joined_companions(companions: list[Companion]) -> list[Companion]:
    entries: dict[str, list[CopiedServing] | None] = {}
    for one in companions:
        so_far = entries.get(one.name)
        entries[one.name] = so_far if one.entries is None else [*(so_far or []), *one.entries]
    return [Companion(name, own) for name, own in entries.items()]


def _with_mark(flight: Flight, entry: CopiedServing, mark: Mark) -> CopiedServing:
    names = [part.name for part in flight.scoresheet.parts]
    parts = {name: value for name, value in zip(names, mark.parts, strict=False) if value is not None}
    comments = {name: text for name, text in zip(names, mark.comments, strict=False) if text}
    return structs.replace(entry, parts=parts, comments=comments, place=mark.place)


def _cups(db: Connection, flight: Flight, taster_id: int) -> Cups | None:
    """Their cups as their pad shows them, which is without what they hold."""
    person = kinds.marks(db, flight.id, flight.scoresheet).on_pad(taster_id, Person(taster_id, "", {}))
    return person.cups if flight.scoresheet.deals_cups else None


def _with_guesses(db: Connection, flight: Flight, seat_id: int, entry: CopiedServing) -> CopiedServing:
    query = """SELECT number, value FROM marks JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? AND glass = ? AND kind = 'guess'"""
    made = dict(db.execute(query, (seat_id, entry.glass)).fetchall())
    entry = structs.replace(
        entry, guessed_name=made.pop(BOTTLE.id, None), guessed_price=made.pop(PRICE.id, None)
    )
    names = {question.id: question.name for question in flight.game}
    others = {names.get(number, f"Dropped question {number}"): value for number, value in made.items()}
    return structs.replace(entry, other_guesses=others)


def _entries(
    db: Connection, flight: Flight, seat_id: int, names: dict[int, str | None]
) -> list[CopiedServing]:
    """All that was entered for one seat. `names` has those glasses' names that the member may see."""
    (taster_id,) = db.execute("SELECT taster_id FROM seats WHERE id = ?", (seat_id,)).fetchone()
    marks = kinds.marks(db, flight.id, flight.scoresheet).read(taster_id)
    query = """SELECT glass, servings.* FROM servings JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? AND (keyed_by IS NULL OR ?) ORDER BY glass"""
    entries, hidden = [], hidden_notes.by_glass(db, flight, seat_id)
    # A ballot may have been tied to the wrong person, so it comes only with the reveal.
    for entry in rows.select(db, CopiedServing, query, seat_id, flight.state == "revealed"):
        named = structs.replace(
            entry,
            flight=flight.name,
            sample=names.get(entry.glass),
            hidden_by_a_host=hidden.get(entry.glass, []),
        )
        marked = _with_mark(flight, named, marks.get((seat_id, entry.glass), Mark()))
        entries.append(_with_guesses(db, flight, seat_id, marked))
    return entries


def _roles(db: Connection, flight: Flight, taster_id: int, seat: dict[str, Any]) -> list[str]:
    """What a member was at one flight. Their pseudonym and their entries come only with the reveal."""
    query = "SELECT 1 FROM cohosts WHERE tasting_id = ? AND taster_id = ?"
    held = {
        "host": flight.host_id == taster_id,
        "co-host": db.execute(query, (flight.tasting_id, taster_id)).fetchone() is not None,
        "pourer": flight.pourer_id == taster_id,
        "bagger": flight.bagger_id == taster_id,
        "knew the order": seat.get("knows_bags") and seat.get("knows_pours"),
        "knew the bottles": seat.get("knows_bottles"),
        "left out": seat.get("excluded"),
        "keyed in paper ballots": seat.get("saw_ballots"),
    }
    roles = [role for role, is_held in held.items() if is_held]
    if flight.state != "revealed":
        return roles
    if flight.anonymous and seat.get("alias"):
        roles.append(f"Taster {seat['alias']}" + (f" in {flight.name}" if flight.name else ""))
    for entrant, glass in sorted(bringers.credited(db, flight)):
        if entrant == taster_id:
            roles.append(f"entrant of glass {glass}")
    return roles


def _of_flight(db: Connection, flight: Flight, taster_id: int) -> CopiedTasting:
    query = "SELECT * FROM seats WHERE flight_id = ? AND taster_id = ?"
    seat = dict(db.execute(query, (flight.id, taster_id)).fetchone() or {})
    is_revealed = flight.state == "revealed"
    names = {
        glass: sample.name
        for glass, sample in samples.by_glass(db, flight).items()
        if is_revealed or sample.authors.get("name") == taster_id
    }
    guests, other_names = [], []
    query = """SELECT seats.id, name, sponsor_id FROM seats JOIN tasters ON tasters.id = taster_id
               WHERE flight_id = ? AND ? IN (sponsor_id, linked_to) ORDER BY seats.id"""
    for seat_id, name, sponsor_id in db.execute(query, (flight.id, taster_id)).fetchall():
        if not sponsor_id:
            other_names.append(Companion(name, _entries(db, flight, seat_id, names)))
        elif is_revealed and not flight.anonymous:
            guests.append(Companion(name, _entries(db, flight, seat_id, names)))
        else:
            guests.append(Companion(name, None))
    # An imported tasting's day is stored as noon in UTC, and never moves.
    zone = time_zones.of_server(db, flight.server_id) if flight.channel_id else None
    return CopiedTasting(
        title=flight.title,
        held_at=datetime.fromtimestamp(flight.held_at, zone or UTC) if flight.held_at else None,
        state=flights.at_hand(db, flight.tasting_id).state,
        scale=str(flight.scoresheet),
        roles=_roles(db, flight, taster_id, seat),
        bottles=list(bringing.own_list(db, flight, taster_id).values()),
        entries=_entries(db, flight, seat["id"], names) if seat else [],
        guests=guests,
        other_names=other_names,
        late_scores=late_scores.own(db, flight, taster_id),
        cups=_cups(db, flight, taster_id),
    )
