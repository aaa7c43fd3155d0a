"""Revealed tastings in the shape of a score sheet, which exports write and the leaderboard fits."""

from pathlib import Path
from sqlite3 import Connection

from msgspec import structs

from blindpour.refusal import Refusal
from blindpour.storage.db import schema
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience, unrestricted
from blindpour.storage.names import name_key
from blindpour.storage.sheets.tasting import SheetNote, SheetSample, SheetScore, SheetTasting
from blindpour.storage.tasting import bringers


def taster_names(db: Connection, audience: Audience) -> dict[int, str]:
    """A sheet knows people by name alone, so a second Alex is "Alex (2)", at every tasting."""
    theirs = f"taster_id = tasters.id AND NOT anonymous AND {audience.sees('flight_id')}"
    # Those who only took notes or brought a bottle come last, so that they take no scorer's plain name.
    query = f"""SELECT id, name FROM (
                    SELECT id, name, EXISTS (SELECT 1 FROM revealed_scores WHERE {theirs}) AS has_scored
                    FROM tasters WHERE server_id = ?) AS tasters
                WHERE has_scored OR EXISTS (SELECT 1 FROM revealed_notes WHERE {theirs}) OR EXISTS (
                    SELECT 1 FROM seats JOIN bringers ON seat_id = seats.id
                    JOIN full_flights ON full_flights.id = flight_id WHERE {theirs} AND state = 'revealed')
                ORDER BY has_scored DESC, id"""
    people = db.execute(query, (audience.server_id,)).fetchall()
    own = {name_key(name) for _, name in people}
    taken: set[str] = set()
    names = {}
    for taster_id, name in people:
        unique, number = name, 1
        while (key := name_key(unique)) in taken or (number > 1 and key in own):
            number += 1
            unique = f"{name} ({number})"
        taken.add(key)
        names[taster_id] = unique
    return names


def as_sheet(db: Connection, past: PastFlight, names: dict[int, str]) -> SheetTasting:
    """The tasting with its scores and the glasses that have any, which is what a fit needs."""
    query = """SELECT taster_id, taster, glass, score, note FROM revealed_scores WHERE flight_id = ?
               ORDER BY alias, glass"""
    scores = [
        SheetScore(pseudonym if past.anonymous else names[taster_id], glass, score, note)
        for taster_id, pseudonym, glass, score, note in db.execute(query, (past.id,))
    ]
    scored = {score.glass for score in scores}
    query = "SELECT glass, name, style, origin, price FROM revealed_pours WHERE flight_id = ? ORDER BY glass"
    return SheetTasting(
        name=past.title,
        date=past.date,
        scale=past.scale,
        category=past.category,
        anonymous=bool(past.anonymous),
        samples=[SheetSample(*row) for row in db.execute(query, (past.id,)) if row["glass"] in scored],
        scores=scores,
    )


def _in_full(db: Connection, past: PastFlight, names: dict[int, str]) -> SheetTasting:
    """The tasting with all else that an import needs in order to show the same."""
    sheet = as_sheet(db, past, names)
    query = "SELECT taster_id, taster, glass, note FROM revealed_notes WHERE flight_id = ? AND score IS NULL"
    notes = [
        SheetNote(pseudonym if past.anonymous else names[taster_id], glass, note)
        for taster_id, pseudonym, glass, note in db.execute(query, (past.id,))
    ]
    notes.sort(key=lambda note: (note.glass, note.taster))
    brought = bringers.by_glass(db, past.id)
    query = """SELECT glass, name, style, origin, price, item_id FROM revealed_pours
               WHERE flight_id = ? ORDER BY glass"""
    samples = []
    for glass, name, style, origin, price, item_id in db.execute(query, (past.id,)):
        people = tuple(sorted(names[taster_id] for taster_id in brought.get(glass, {})))
        samples.append(SheetSample(glass, name, style, origin, price, people, item_id is not None))
    (basis,) = db.execute("SELECT basis FROM full_flights WHERE id = ?", (past.id,)).fetchone()
    return structs.replace(sheet, basis=basis, samples=samples, unscored_notes=notes)


def of(db: Connection, audience: Audience) -> list[SheetTasting]:
    names = taster_names(db, audience)
    return [_in_full(db, past, names) for past in archive.of(db, audience)]


def from_file(path: Path, server_id: int) -> list[SheetTasting]:
    """One snapshot of a database that a running bot may be writing to."""
    with schema.current(path) as db:
        db.executescript("PRAGMA query_only = ON; BEGIN")
        if not db.execute("SELECT 1 FROM servers WHERE id = ?", (server_id,)).fetchone():
            raise Refusal(f"{path} holds nothing of a server with the id {server_id}.")
        return of(db, unrestricted(server_id))
