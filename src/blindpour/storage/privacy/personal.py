"""What is stored about one member, as they may see it."""

from datetime import UTC, datetime
from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.privacy import erasure
from blindpour.storage.questions import BOTTLE, PRICE, Answer
from blindpour.storage.scoring import late_scores, pads, part_marks, place_marks
from blindpour.storage.tasting import bringers, flights, samples, tasters, time_zones
from blindpour.storage.tasting.bottles import Bottle
from blindpour.storage.tasting.flights import UNFINISHED, Flight, State
from blindpour.storage.tasting.tasters import Member


class Holdings(Struct, frozen=True):
    stored: bool
    other_servers: int
    unlinked_sheets: bool  # an imported sheet may hold them under a name that nobody has tied to them
    twin_consent: bool = False
    stays_out: bool = False  # of the rankings of people
    tastings: int = 0
    scores: int = 0
    notes: int = 0
    guests: list[str] = []
    sheet_names: list[str] = []
    running: list[str] = []  # titles of the unfinished tastings that they have a part in
    hosting: list[str] = []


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


class Companion(Struct, frozen=True):
    """A guest, or a second imported name of the member's, at one tasting."""

    name: str
    entries: list[CopiedServing] | None  # None while they are secret, from the phone's owner too


class Evening(Struct, frozen=True):
    title: str
    held_at: datetime | None
    state: State
    scale: str
    roles: list[str]
    bottles: list[Bottle]
    entries: list[CopiedServing]
    guests: list[Companion]
    other_names: list[Companion]
    late_scores: dict[int, float]  # by glass
    cups: pads.Cups | None = None


class Copy(Struct, frozen=True):
    server_id: str  # as text, because many JSON readers round numbers this long
    user_id: str
    name: str
    names_in_imported_sheets: list[str]
    may_be_named_as_twin: bool
    stays_out_of_rankings: bool
    guests: list[str]
    tastings: list[Evening]


def _guests(db: Connection, taster_id: int) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM tasters WHERE sponsor_id = ?", (taster_id,))]


def _sheet_names(db: Connection, taster_id: int) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM tasters WHERE linked_to = ?", (taster_id,))]


def summary(db: Connection, member: Member) -> Holdings:
    elsewhere = erasure.taster_ids(db, member.user_id)
    query = "SELECT 1 FROM tasters WHERE server_id = ? AND imported = 'name' AND linked_to IS NULL"
    unlinked_sheets = db.execute(query, (member.server_id,)).fetchone() is not None
    if not (taster_id := elsewhere.pop(member.server_id, None)):
        return Holdings(stored=False, other_servers=len(elsewhere), unlinked_sheets=unlinked_sheets)
    query = f"""SELECT count(score), count(note) FROM seats JOIN servings ON seat_id = id
                WHERE taster_id IN ({erasure.THEMSELVES})"""
    scores, notes = db.execute(query, (taster_id,)).fetchone()
    tastings = erasure.involving(db, taster_id)
    running = [flight for flight in tastings if flight.state in UNFINISHED]
    return Holdings(
        stored=True,
        other_servers=len(elsewhere),
        unlinked_sheets=unlinked_sheets,
        twin_consent=tasters.has_twin_consent(db, member),
        stays_out=tasters.stays_out(db, member),
        tastings=len({flight.tasting_id for flight in tastings}),
        scores=scores,
        notes=notes,
        guests=_guests(db, taster_id),
        sheet_names=_sheet_names(db, taster_id),
        running=list(dict.fromkeys(flight.title for flight in running if flight.state != "showing")),
        hosting=list(dict.fromkeys(flight.title for flight in running if flight.host_id == taster_id)),
    )


def copy(db: Connection, member: Member) -> Copy:
    """All that was entered on their phone, or imported under their names."""
    if not (taster_id := tasters.find(db, member)):
        raise Refusal("Nothing is stored about you in this server.")
    (name,) = db.execute("SELECT name FROM tasters WHERE id = ?", (taster_id,)).fetchone()
    return Copy(
        str(member.server_id),
        str(member.user_id),
        name,
        _sheet_names(db, taster_id),
        tasters.has_twin_consent(db, member),
        tasters.stays_out(db, member),
        _guests(db, taster_id),
        _evenings(db, taster_id),
    )


def _evenings(db: Connection, taster_id: int) -> list[Evening]:
    """A member's part in each tasting, with its flights joined into one."""
    found: dict[int, Evening] = {}
    for flight in erasure.involving(db, taster_id):
        evening = _evening(db, flight, taster_id)
        earlier = found.get(flight.tasting_id)
        found[flight.tasting_id] = _joined(earlier, evening) if earlier else evening
    return list(found.values())


def _joined(earlier: Evening, later: Evening) -> Evening:
    return structs.replace(
        earlier,
        roles=list(dict.fromkeys(earlier.roles + later.roles)),
        bottles=earlier.bottles + later.bottles,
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


def _with_parts(
    db: Connection, flight: Flight, seat_id: int, entries: list[CopiedServing]
) -> list[CopiedServing]:
    names, glasses = [part.name for part in flight.scoresheet.parts], samples.of(db, flight)
    filled = []
    for entry in entries:
        key = seat_id, glasses[entry.glass].id
        parts = {names[number]: value for number, value in part_marks.values(db, key).items()}
        comments = {names[number]: text for number, text in part_marks.comments(db, key).items()}
        filled.append(structs.replace(entry, parts=parts, comments=comments))
    return filled


def _with_guesses(db: Connection, flight: Flight, seat_id: int | None, entry: CopiedServing) -> CopiedServing:
    query = """SELECT number, value FROM marks JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? AND glass = ? AND kind = 'guess'"""
    made = dict(db.execute(query, (seat_id, entry.glass)).fetchall())
    entry = structs.replace(
        entry, guessed_name=made.pop(BOTTLE.id, None), guessed_price=made.pop(PRICE.id, None)
    )
    names = {question.id: question.name for question in flight.game}
    others = {names.get(number, f"Dropped question {number}"): value for number, value in made.items()}
    return structs.replace(entry, other_guesses=others)


def _evening(db: Connection, flight: Flight, taster_id: int) -> Evening:
    query = "SELECT * FROM seats WHERE flight_id = ? AND taster_id = ?"
    seat = dict(db.execute(query, (flight.id, taster_id)).fetchone() or {})
    query = "SELECT 1 FROM cohosts WHERE tasting_id = ? AND taster_id = ?"
    is_cohost = db.execute(query, (flight.tasting_id, taster_id)).fetchone() is not None
    is_revealed = flight.state == "revealed"
    where = f" in {flight.name}" if flight.name else ""
    roles = {
        "host": flight.host_id == taster_id,
        "co-host": is_cohost,
        "pourer": flight.pourer_id == taster_id,
        "bagger": flight.bagger_id == taster_id,
        "knew the order": seat.get("knows_bags") and seat.get("knows_pours"),
        "left out": seat.get("excluded"),
        "keyed in paper ballots": seat.get("saw_ballots"),
        f"Taster {seat.get('alias')}{where}": is_revealed and flight.anonymous and seat.get("alias"),
    }
    if is_revealed:
        for entrant, glass in sorted(bringers.credited(db, flight)):
            if entrant == taster_id:
                roles[f"entrant of glass {glass}"] = True
    names = {
        glass: sample.name
        for glass, sample in samples.of(db, flight).items()
        if is_revealed or sample.authors.get("name") == taster_id
    }

    rankings = place_marks.of(db, flight) if flight.kind == "ranking" else {}

    def entries(seat_id: int | None) -> list[CopiedServing]:
        query = """SELECT glass, servings.* FROM servings JOIN samples ON samples.id = sample_id
                   WHERE seat_id = ? ORDER BY glass"""
        found = [
            _with_guesses(db, flight, seat_id, one) for one in rows.select(db, CopiedServing, query, seat_id)
        ]
        named = [structs.replace(entry, flight=flight.name, sample=names.get(entry.glass)) for entry in found]
        if seat_id in rankings:
            places = rankings[seat_id].places
            return [structs.replace(entry, place=places.get(entry.glass)) for entry in named]
        return _with_parts(db, flight, seat_id, named) if seat_id and flight.kind == "parts" else named

    guests, other_names = [], []
    query = """SELECT seats.id, name, sponsor_id FROM seats JOIN tasters ON tasters.id = taster_id
               WHERE flight_id = ? AND ? IN (sponsor_id, linked_to) ORDER BY seats.id"""
    for seat_id, name, sponsor_id in db.execute(query, (flight.id, taster_id)).fetchall():
        if sponsor_id:
            is_public = is_revealed and not flight.anonymous
            guests.append(Companion(name, entries(seat_id) if is_public else None))
        else:
            other_names.append(Companion(name, entries(seat_id)))
    # An imported tasting's day is stored as noon in UTC, and never moves.
    zone = time_zones.of_server(db, flight.server_id) if flight.channel_id else None
    return Evening(
        flight.title,
        datetime.fromtimestamp(flight.held_at, zone or UTC) if flight.held_at else None,
        flights.at_hand(db, flight.tasting_id).state,
        str(flight.scoresheet),
        [role for role, held in roles.items() if held],
        rows.select(db, Bottle, "SELECT * FROM bottles WHERE seat_id = ?", seat.get("id")),
        entries(seat.get("id")),
        guests,
        other_names,
        late_scores.own(db, flight, taster_id),
        pads.cups_of(db, flight, taster_id) if flight.kind == "triangle" else None,
    )
