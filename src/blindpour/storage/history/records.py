"""Revealed tastings in the shape of a score sheet, which exports write and the leaderboard fits."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection

from msgspec import structs

from blindpour.languages import ENGLISH, speaking
from blindpour.refusal import Refusal
from blindpour.storage.db import schema
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience, unrestricted
from blindpour.storage.names import name_key
from blindpour.storage.questions import Answer
from blindpour.storage.scoring import guess_points, kinds, late_scores
from blindpour.storage.scoring.marks import Mark
from blindpour.storage.sheets.tasting import SheetNote, SheetSample, SheetScore, SheetTasting, serving
from blindpour.storage.tasting import bringers, flights, samples, tasters
from blindpour.storage.tasting.flights import Flight


def taster_names(db: Connection, audience: Audience) -> dict[int, str]:
    """A distinct name for each taster id, as a sheet needs: a second Alex is "Alex (2)" throughout."""
    theirs = f"taster_id = tasters.id AND NOT anonymous AND {audience.sees('flight_id')}"
    # Those who only took notes or brought a bottle come last, so that they take no scorer's plain name.
    query = f"""SELECT id, name FROM (
                    SELECT id, name, EXISTS (SELECT 1 FROM revealed_scores WHERE {theirs}) AS has_scored
                    FROM tasters WHERE server_id = ?) AS tasters
                WHERE has_scored OR EXISTS (SELECT 1 FROM revealed_notes WHERE {theirs}) OR EXISTS (
                    SELECT 1 FROM seats JOIN full_flights ON full_flights.id = flight_id
                    WHERE {theirs} AND state = 'revealed'
                    AND NOT excluded AND EXISTS (SELECT 1 FROM marks WHERE seat_id = seats.id))
                OR EXISTS (
                    SELECT 1 FROM bringers JOIN revealed_pours USING (bottle_id)
                    JOIN full_flights ON full_flights.id = flight_id WHERE {theirs} AND is_named)
                OR EXISTS (
                    SELECT 1 FROM late_scores JOIN revealed_pours USING (sample_id)
                    JOIN full_flights ON full_flights.id = flight_id WHERE {theirs})
                ORDER BY has_scored DESC, id"""
    with speaking(ENGLISH):
        people = [(one, tasters.called(name)) for one, name in db.execute(query, (audience.server_id,))]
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


def _blank(past: PastFlight) -> SheetTasting:
    with speaking(ENGLISH):  # as every sheet is
        flight = past.name
    return SheetTasting(
        name=past.title,
        flight=flight,
        is_final=bool(past.is_final),
        occasion=past.tasting_id if past.name else None,
        date=past.date,
        scoresheet=past.scoresheet,
        category=past.category,
        anonymous=bool(past.anonymous),
        samples=[],
        scores=[],
    )


@lru_cache(maxsize=1024)
def _shared(score: float) -> float:
    """One object for equal scores. A fit outlives its sheets, and one each would hold all their memory."""
    return score


def as_sheet(db: Connection, past: PastFlight, names: dict[int, str]) -> SheetTasting:
    """A flight with its scores and the glasses that have any, which is what a fit needs."""
    query = """SELECT taster_id, taster, glass, score FROM revealed_scores WHERE flight_id = ?
               ORDER BY alias, glass"""
    scores = [
        SheetScore(pseudonym if past.anonymous else names[taster_id], glass, _shared(score))
        for taster_id, pseudonym, glass, score in db.execute(query, (past.id,))
    ]
    scored = {score.glass for score in scores}
    query = "SELECT glass, name, style, origin, price FROM revealed_pours WHERE flight_id = ? ORDER BY glass"
    glasses = [SheetSample(*row) for row in db.execute(query, (past.id,)) if row["glass"] in scored]
    return structs.replace(_blank(past), samples=glasses, scores=scores)


def _guesses(db: Connection, flight: Flight) -> dict[tuple[int, int, bool], dict[int, Answer]]:
    """A flight's guesses, by taster id, glass and whether they count.

    An anonymous flight leaves out those that do not, which would unmask its host.
    """
    found: dict[tuple[int, int, bool], dict[int, Answer]] = {}
    for guess in guess_points.load_game(db, flight).guesses:
        if guess.counts or not flight.anonymous:
            made = found.setdefault((guess.taster_id, guess.glass, guess.counts), {})
            made[guess.question.id] = guess.value
    return found


def _answers(db: Connection, flight: Flight) -> dict[int, dict[int, Answer]]:
    """A flight's answers, by glass and question's id. The price has a column of its own."""
    found: dict[int, dict[int, Answer]] = {}
    for question in flight.game:
        for glass, sample in samples.by_glass(db, flight).items():
            if question.kind != "price" and (answer := sample.answer_to(question)) is not None:
                found.setdefault(glass, {})[question.id] = answer
    return found


def _servings(
    db: Connection, flight: Flight, names: dict[int, str]
) -> tuple[list[SheetScore], list[SheetNote]]:
    """The scores, and all that stands without one: places and picks first, and the rest by glass."""
    marks = {(one.taster_id, one.glass): one.mark for one in kinds.counted(db, flight, with_comments=True)}
    guesses = _guesses(db, flight)
    query = """SELECT taster_id, taster, glass, note FROM revealed_servings
               WHERE flight_id = ? AND (alias IS NOT NULL OR NOT anonymous) ORDER BY alias, glass"""
    found = []
    for taster_id, pseudonym, glass, note in db.execute(query, (flight.id,)):
        guessed = guesses.get((taster_id, glass, True)), guesses.get((taster_id, glass, False))
        if (taster_id, glass) in marks or note or any(guessed):
            taster = pseudonym if flight.anonymous else names[taster_id]
            found.append(serving(taster, glass, note, marks.get((taster_id, glass), Mark()), *guessed))
    notes = [one for one in found if isinstance(one, SheetNote)]
    # A glass that nobody tasted still needs a row: it has a name, a bringer and answers that were on offer.
    tasted = {one.glass for one in found}
    poured = db.execute("SELECT glass FROM revealed_pours WHERE flight_id = ?", (flight.id,))
    notes += [SheetNote("", glass, None) for (glass,) in poured if glass not in tasted]
    unscored_rows = {(note.glass, note.taster): note for note in notes}
    for (taster_id, glass), late in late_scores.of_flight(db, flight).items():
        note = unscored_rows.get((glass, names[taster_id]), SheetNote(names[taster_id], glass, None))
        unscored_rows[glass, note.taster] = structs.replace(note, late_score=late)
    notes = sorted(
        unscored_rows.values(), key=lambda one: (one.glass, one.taster) if one.mark.figure is None else ()
    )
    return [one for one in found if isinstance(one, SheetScore)], notes


def _namesakes(db: Connection, past: PastFlight) -> dict[int, int]:
    """By entry, the first glass of each revealed bottle whose name another of the tasting has too."""
    query = """SELECT entry, name, min(glass) FROM revealed_pours WHERE name IS NOT NULL
               AND flight_id IN (SELECT id FROM flights WHERE tasting_id = ?) GROUP BY entry"""
    firsts = db.execute(query, (past.tasting_id,)).fetchall()
    bottles = Counter(name_key(name) for _, name, _ in firsts)
    return {entry: glass for entry, name, glass in firsts if bottles[name_key(name)] > 1}


def in_full(db: Connection, server_id: int, past: PastFlight, names: dict[int, str]) -> SheetTasting:
    """A flight with all else that an import needs in order to show the same."""
    flight = flights.get(db, server_id, past.id)
    scores, notes = _servings(db, flight, names)
    brought, answers = bringers.by_glass(db, flight), _answers(db, flight)
    namesakes = _namesakes(db, past)
    query = """SELECT glass, name, style, origin, price, item_id, entry FROM revealed_pours
               WHERE flight_id = ? ORDER BY glass"""
    glasses = []
    for glass, name, style, origin, price, item_id, entry in db.execute(query, (past.id,)):
        people = tuple(sorted(names[taster_id] for taster_id in brought.get(glass, {})))
        about = people, item_id is not None, answers.get(glass), namesakes.get(entry)
        glasses.append(SheetSample(glass, name, style, origin, price, *about))
    return structs.replace(
        _blank(past),
        basis=flight.basis,
        samples=glasses,
        questions=flight.game,
        scores=scores,
        unscored_notes=notes,
    )


def read_all(db: Connection, audience: Audience) -> list[SheetTasting]:
    names = taster_names(db, audience)
    return [in_full(db, audience.server_id, past, names) for past in archive.revealed_flights(db, audience)]


def from_file(path: Path, server_id: int) -> list[SheetTasting]:
    """Read a server's history in one snapshot, from a database that a running bot may be writing to."""
    with schema.current(path) as db:
        db.executescript("PRAGMA query_only = ON; BEGIN")
        if not db.execute("SELECT 1 FROM servers WHERE id = ?", (server_id,)).fetchone():
            raise Refusal(f"{path} holds nothing of a server with the id {server_id}.")
        return read_all(db, unrestricted(server_id))
