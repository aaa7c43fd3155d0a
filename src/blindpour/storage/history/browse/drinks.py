"""The drinks that a server has revealed. Merged items are one drink, under the name of the one kept."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.languages.formats import labelled
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.names import name_key
from blindpour.storage.tasting import seats, tasters


class Drink(Struct, frozen=True):
    id: int
    name: str


class PastNote(Struct, frozen=True):
    taster: str
    score: float | None
    text: str


class Pour(Struct, frozen=True):
    """One glass of a drink."""

    past: PastFlight
    name: str
    style: str | None
    origin: str | None
    price: float | None
    photo: str | None
    scores: list[float]
    notes: list[PastNote]


class Story(Struct, frozen=True):
    """All that a drink's page shows."""

    drink: Drink
    merged: list[Drink]  # those merged directly into it, which can be separated again
    pours: list[Pour]  # newest first


def spellings(db: Connection, audience: Audience) -> dict[int, str]:
    """The name of each item of which the audience sees a glass.

    It is spelt as most of those tastings spelt it, and among equals as the earliest did.
    """
    query = f"""SELECT item_id, revealed_pours.name FROM revealed_pours JOIN flights ON flights.id = flight_id
                WHERE server_id = ? AND item_id IS NOT NULL AND {audience.sees("flight_id")}
                GROUP BY item_id, revealed_pours.name
                ORDER BY count(DISTINCT tasting_id) DESC, min(held_at), min(flight_id), min(glass)"""
    names: dict[int, str] = {}
    for item_id, name in db.execute(query, (audience.server_id,)):
        names.setdefault(item_id, name)
    return names


def _kept_names(db: Connection, audience: Audience) -> dict[int, str]:
    """The stored names of the items that others were merged into, which outlive their own tastings.

    A name that a hidden tasting may have given is left out.
    """
    query = f"""SELECT id, name FROM items
                WHERE id IN (SELECT merged_into FROM items WHERE server_id = ?) AND NOT EXISTS (
                    SELECT 1 FROM full_samples
                    WHERE item_id = items.id AND NOT {audience.sees("flight_id")})"""
    return dict(db.execute(query, (audience.server_id,)).fetchall())


def kept_items(db: Connection, server_id: int) -> dict[int, int]:
    """The item that each merged one has ended up in. Merges chain, so that each can be undone alone."""
    query = "SELECT id, merged_into FROM items WHERE server_id = ? AND merged_into IS NOT NULL"
    into = dict(db.execute(query, (server_id,)).fetchall())
    kept = {}
    for item_id, last in into.items():
        while last in into:
            last = into[last]
        kept[item_id] = last
    return kept


def by_item(db: Connection, audience: Audience) -> dict[int, Drink]:
    """The drink that each item counts as, for every item whose name the audience may know.

    If the name that a merge kept is hidden from them, the oldest of the merged items stands in.
    """
    names = _kept_names(db, audience) | spellings(db, audience)
    kept = kept_items(db, audience.server_id)
    shown_as: dict[int, Drink] = {}
    for item_id in sorted(names, key=lambda item_id: (item_id in kept, item_id)):
        shown_as.setdefault(kept.get(item_id, item_id), Drink(item_id, names[item_id]))
    return {
        item: shown_as[kept.get(item, item)] for item in (*names, *kept) if kept.get(item, item) in shown_as
    }


def get(db: Connection, audience: Audience, item_id: int) -> tuple[Drink, list[int]]:
    """The drink that an item counts as, and those of its items that have been revealed."""
    drink_of = by_item(db, audience)
    drink = drink_of.get(item_id)
    poured = [item for item in spellings(db, audience) if drink_of[item] == drink]
    if not drink or not poured:
        raise Refusal(_("That drink is not in the history any more."))
    return drink, poured


def in_glass(db: Connection, audience: Audience, flight_id: int, glass: int) -> int:
    """The id of the drink that a revealed glass held."""
    query = "SELECT item_id FROM revealed_pours WHERE flight_id = ? AND glass = ? AND item_id IS NOT NULL"
    if (row := db.execute(query, (archive.get(db, audience, flight_id).id, glass)).fetchone()) is None:
        raise Refusal(_("That glass has no drink's page: it has no name now, or was voided."))
    return int(row[0])


def last_had(db: Connection, audience: Audience, names: list[str], tasting_id: int) -> dict[str, PastFlight]:
    """For each of these names that the audience knows as a drink, the latest other tasting that had it."""
    kept = kept_items(db, audience.server_id)
    poured = f"""SELECT item_id, flight_id FROM revealed_pours JOIN flights ON flights.id = flight_id
                 WHERE item_id IN (SELECT value FROM json_each(?)) AND tasting_id != ?
                 AND {audience.sees("flight_id")} ORDER BY held_at DESC, flight_id DESC"""
    found = {}
    for name in names:
        query = "SELECT id FROM items WHERE server_id = ? AND key = ?"
        for (item_id,) in db.execute(query, (audience.server_id, name_key(name))).fetchall():
            drink = kept.get(item_id, item_id)
            same = [drink, *(other for other, into in kept.items() if into == drink)]
            pours = db.execute(poured, (rows.to_json(same), tasting_id)).fetchall()
            # A name that only a hidden tasting had must not lead to the drink that it was merged into.
            if any(pour["item_id"] == item_id for pour in pours):
                found[name] = archive.get(db, audience, pours[0]["flight_id"])
    return found


def _notes(db: Connection, past: PastFlight, sample_id: int) -> list[PastNote]:
    """The notes and the comments on parts for one glass, from the highest score down."""
    query = """SELECT taster, score, note, alias, -1 AS part FROM revealed_notes WHERE sample_id = ?1
               UNION ALL
               SELECT taster, score, comment, alias, number
               FROM revealed_servings JOIN seats USING (flight_id, taster_id, alias)
               JOIN marks ON seat_id = seats.id AND marks.sample_id = ?1
               WHERE revealed_servings.sample_id = ?1 AND marks.kind = 'part' AND comment IS NOT NULL
               ORDER BY score DESC, alias, part"""
    found = []
    for name, score, text, alias, part in db.execute(query, (sample_id,)):
        taster = seats.pseudonym(alias) if past.anonymous else tasters.called(name)
        said = text if part < 0 else labelled(past.scoresheet.parts[part].label, text)
        found.append(PastNote(taster, score, said))
    return found


def story(db: Connection, audience: Audience, item_id: int) -> Story:
    drink, items = get(db, audience, item_id)
    poured = f"""SELECT flight_id, sample_id, name, style, origin, price, photo FROM revealed_pours
                WHERE item_id IN ({", ".join("?" * len(items))}) AND {audience.sees("flight_id")}
                ORDER BY held_at DESC, flight_id DESC, glass"""
    scores = "SELECT score FROM revealed_scores WHERE sample_id = ?"
    seen = {past.id: past for past in archive.revealed_flights(db, audience)}
    pours = [
        Pour(
            seen[flight_id],
            *(name, style, origin, price, photo),
            [score for (score,) in db.execute(scores, (sample_id,))],
            _notes(db, seen[flight_id], sample_id),
        )
        for flight_id, sample_id, name, style, origin, price, photo in db.execute(poured, items).fetchall()
    ]
    names = _kept_names(db, audience) | spellings(db, audience)
    merged = db.execute("SELECT id FROM items WHERE merged_into = ?", (drink.id,))
    return Story(drink, [Drink(other, names[other]) for (other,) in merged if other in names], pours)
