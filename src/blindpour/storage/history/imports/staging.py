"""Writing a sheet's tastings out of sight, until `uploads.finish` lets them all in at once."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import structs

from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.history.short_writes import BATCH, Steps
from blindpour.storage.names import name_key
from blindpour.storage.questions import BOTTLE
from blindpour.storage.scoring import kinds
from blindpour.storage.scoring.marks import Marks
from blindpour.storage.sheets import SheetSample, SheetTasting
from blindpour.storage.tasting import flight_names, flights, items, tasters, tastings, time_zones


def stage(
    db: Connection, server_id: int, import_id: int, new: Iterable[tuple[SheetTasting, dict[int, str]]]
) -> Steps:
    """Write the new flights, each with its drinks by glass, as staged, which no read of the history finds."""
    # A name is the same person as in the sheets that are here. Those typed at a live tasting are its own.
    query = """SELECT name, id FROM tasters WHERE server_id = ? AND imported = 'name' AND EXISTS (
                   SELECT 1 FROM seats JOIN full_flights ON full_flights.id = flight_id
                   WHERE imported_as = tasters.id AND channel_id IS NULL)"""
    names = {name_key(name): taster_id for name, taster_id in db.execute(query, (server_id,))}
    erased: dict[str, int] = {}
    tasting_ids: dict[int | None, int] = {}  # by occasion
    firsts: dict[tuple[int, str, int | None], int] = {}  # the first bottle of each name, by tasting
    for tasting, drinks in new:
        if tasting.occasion is not None and tasting.occasion in tasting_ids:
            flight_id = _add_flight(db, tasting, tasting_id=tasting_ids[tasting.occasion])
        else:
            flight_id = tasting_ids[tasting.occasion] = _add_tasting(db, server_id, import_id, tasting)
        bottle_ids = {}
        for sample in tasting.samples:
            drink, tasting_id = _line(drinks.get(sample.glass)), tasting_ids[tasting.occasion]
            item_id = items.find_or_add(db, server_id, drink) if drink else None
            bottle_id = bottle_ids[sample.glass] = _add_glass(db, tasting_id, flight_id, sample, item_id)
            # A sheet says which glasses are one only by their names, and may give each its own details.
            first = firsts.setdefault((tasting_id, name_key(sample.name or ""), sample.bottle), bottle_id)
            if first != bottle_id and _line(sample.name):
                db.execute("UPDATE bottles SET pool = ?1 WHERE id IN (?1, ?2)", (first, bottle_id))
            yield 0
        seats, people = {}, {}
        for name, alias in _aliases(tasting).items():
            shown = _line(name) or "Nameless"
            # A pseudonym is somebody else at every tasting, and "Former member" in every file.
            known = names
            if tasting.anonymous:
                known = {}
            elif (rest := tasters.erased_name(shown)) is not None:
                known, shown = erased, rest
            if (key := name_key(shown)) not in known:
                imported = "name" if known is names else "pseudonym"
                known[key] = rows.insert(db, "tasters", server_id=server_id, name=shown, imported=imported)
            if key not in people:
                people[key] = _seat(db, flight_id, known[key], alias)
            seats[name] = people[key]
            yield 0
        for sample in tasting.samples:
            for name in sample.brought_by:
                query = """INSERT OR IGNORE INTO bringers (bottle_id, taster_id, imported_as)
                           SELECT ?, taster_id, imported_as FROM seats WHERE id = ?"""
                db.execute(query, (bottle_ids[sample.glass], seats[name]))
        yield from _add_servings(kinds.marks(db, flight_id, tasting.scoresheet), tasting, seats)


def _add_glass(
    db: Connection, tasting_id: int, flight_id: int, sample: SheetSample, item_id: int | None
) -> int:
    """Insert one glass with a bottle of its own, and return the bottle's id."""
    answers = dict(sample.answers or {})
    in_lineup = answers.pop(BOTTLE.id, None) is not None
    bottle_id = rows.insert(
        db,
        "bottles",
        tasting_id=tasting_id,
        name=_line(sample.name),
        style=_line(sample.style),
        origin=_line(sample.origin),
        price=sample.price,
        answers=rows.to_json(answers),
        item_id=item_id,
    )
    rows.insert(
        db, "samples", flight_id=flight_id, glass=sample.glass, bottle_id=bottle_id, in_lineup=in_lineup
    )
    return bottle_id


def _add_servings(marks: Marks, tasting: SheetTasting, seats: dict[str, int]) -> Steps:
    """Write a sheet's scores, notes and marks in batches. `seats` gives the ids of its tasters."""
    servings, size = tasting.servings, BATCH // (1 + len(tasting.parts) + len(tasting.questions))
    for start in range(0, len(servings), size):
        batch, given, guesses = [], {}, []
        for one in servings[start : start + size]:
            key, mark = (seats[one.taster], marks.sample_ids[one.glass]), one.mark
            is_skipped = mark.figure is None and not mark.parts and not tasting.scoresheet.deals_cups
            batch.append((*key, mark.score, is_skipped, _line(one.note)))
            given[key[0], one.glass] = structs.replace(mark, comments=tuple(map(_line, mark.comments)))
            for made, counts in ((one.guesses, True), (one.uncounted_guesses, False)):
                if made:
                    guesses += [(*key, number, guess, counts) for number, guess in made.items()]
        # A mark of an earlier batch may have added the serving of its other glass.
        query = """INSERT INTO servings (seat_id, sample_id, score, skipped, note) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET note = excluded.note"""
        marks.db.executemany(query, batch)
        marks.add(given)
        query = """INSERT OR REPLACE INTO marks (seat_id, sample_id, kind, number, value, counts)
                   VALUES (?, ?, 'guess', ?, ?, ?)"""
        marks.db.executemany(query, guesses)
        yield sum(mark.figure is not None for mark in given.values())


def _line(text: str | None) -> str | None:
    return (text and limits.one_line(text)) or None


def _add_tasting(db: Connection, server_id: int, import_id: int, tasting: SheetTasting) -> int:
    """Insert the tasting with one staged flight, and return the flight's id."""
    tasting_id = tastings.add(
        db,
        server_id=server_id,
        import_id=import_id,
        title=(_line(tasting.name) or "Tasting")[: limits.TITLE],
        category=_line((tasting.category or "").lower()[: limits.DETAIL]),
        held_at=time_zones.noon(tasting.date),
        anonymous=tasting.anonymous,
        basis=tasting.basis,
    )
    return _add_flight(db, tasting, id=tasting_id, tasting_id=tasting_id)


def _add_flight(db: Connection, tasting: SheetTasting, **ids: int) -> int:
    name = tasting.flight and (_line(tasting.flight) or "Flight")[: limits.DETAIL]
    return rows.insert(
        db,
        "flights",
        **ids,
        **flight_names.columns(flight_names.imported(name) if name else None),
        is_final=tasting.is_final,
        state="staged",
        questions=rows.to_json(tasting.questions),
        **flights.scoresheet_columns(tasting.scoresheet),
    )


def _aliases(tasting: SheetTasting) -> dict[str, int]:
    """Number everyone in order of appearance, but "Taster 7" of an anonymous tasting stays number 7."""
    everyone = [*tasting.tasters, *(note.taster for note in tasting.unscored_notes)]
    everyone += [name for sample in tasting.samples for name in sample.brought_by]
    names = list(dict.fromkeys(everyone))
    digits = [name.removeprefix("Taster ") for name in names]
    kept = [int(number) for number in digits if number.isdecimal() and len(number) < 7 and int(number)]
    is_kept = tasting.anonymous and len(set(kept)) == len(names)
    return dict(zip(names, kept if is_kept else range(1, len(names) + 1), strict=True))


def _seat(db: Connection, flight_id: int, imported_as: int, alias: int) -> int:
    """Seat an imported name: as its linked member, unless another of their names has that seat."""
    query = """SELECT linked_to FROM tasters WHERE id = ?
               AND NOT EXISTS (SELECT 1 FROM seats WHERE flight_id = ? AND taster_id = linked_to)"""
    link = db.execute(query, (imported_as, flight_id)).fetchone()
    taster_id = (link and link["linked_to"]) or imported_as
    return rows.insert(
        db, "seats", flight_id=flight_id, taster_id=taster_id, imported_as=imported_as, alias=alias
    )
