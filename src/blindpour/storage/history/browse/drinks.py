"""The drinks that a server has revealed. Merged items are one drink, under the name of the one kept."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import notes
from blindpour.storage.history.browse.notes import PastNote


class Drink(Struct, frozen=True):
    id: int
    name: str


class Pour(Struct, frozen=True):
    """One glass of a drink."""

    past: PastFlight
    name: str
    style: str | None
    origin: str | None
    price: float | None
    scores: list[float]
    notes: list[PastNote]


class Story(Struct, frozen=True):
    drink: Drink
    merged: list[Drink]  # straight into this one
    pours: list[Pour]  # newest first


def _poured(audience: Audience) -> str:
    """An SQL condition on `items`: they can see a glass of it."""
    return f"EXISTS (SELECT 1 FROM revealed_pours WHERE item_id = items.id AND {audience.sees('flight_id')})"


def _hidden(audience: Audience) -> str:
    """An SQL condition on `items`: there is a glass of it that they cannot see."""
    return f"EXISTS (SELECT 1 FROM samples WHERE item_id = items.id AND NOT {audience.sees('flight_id')})"


def _nameable(audience: Audience) -> str:
    """An SQL condition on `items`: its name is not known only from tastings that are hidden from them."""
    return f"({_poured(audience)} OR NOT {_hidden(audience)})"


def spelling(audience: Audience) -> str:
    """The name of a row of `items`, in SQL. A hidden tasting may have respelt it, which must not show."""
    seen = f"""SELECT revealed_pours.name FROM revealed_pours JOIN full_flights ON full_flights.id = flight_id
               WHERE item_id = items.id AND {audience.sees("flight_id")}
               ORDER BY iif(channel_id, -sample_id, sample_id) LIMIT 1"""  # the last typed, or first imported
    return f"coalesce(CASE WHEN {_hidden(audience)} THEN ({seen}) END, items.name)"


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


def merged(db: Connection, audience: Audience) -> dict[int, Drink]:
    """The drink that each merged item counts as. If its name is hidden, the oldest that is not stands in."""
    kept = kept_items(db, audience.server_id)
    family = {**{last: last for last in kept.values()}, **kept}
    query = f"""SELECT id, {spelling(audience)} FROM items WHERE id IN (SELECT value FROM json_each(?))
                AND {_nameable(audience)} ORDER BY merged_into IS NOT NULL, id"""
    shown_as: dict[int, Drink] = {}
    for item_id, name in db.execute(query, (rows.to_json(list(family)),)):
        shown_as.setdefault(family[item_id], Drink(item_id, name))
    drinks = {}
    for item_id, last in family.items():
        if last in shown_as and shown_as[last].id != item_id:
            drinks[item_id] = shown_as[last]
    return drinks


def matching(db: Connection, audience: Audience, words: list[str]) -> dict[int, Drink]:
    """The drink of each revealed item whose key holds all these words, newest first."""
    holds = "".join(" AND instr(key, ?)" for _ in words)
    query = f"""SELECT id, {spelling(audience)} FROM items WHERE server_id = ?{holds}
                AND {_poured(audience)} ORDER BY id DESC"""
    kept = merged(db, audience)
    found = db.execute(query, (audience.server_id, *words))
    return {item_id: kept.get(item_id) or Drink(item_id, name) for item_id, name in found}


def get(db: Connection, audience: Audience, item_id: int) -> tuple[Drink, list[int]]:
    """The drink that an item counts as, and those of its items that have been revealed."""
    kept = merged(db, audience)
    drink_id = kept[item_id].id if item_id in kept else item_id
    family = [drink_id, *(other for other, drink in kept.items() if drink.id == drink_id)]
    query = f"SELECT 1 FROM items WHERE id = ? AND {_poured(audience)}"
    if not (poured := [item for item in family if db.execute(query, (item,)).fetchone()]):
        raise Refusal("That drink is not in the history any more.")
    query = f"SELECT id, {spelling(audience)} FROM items WHERE id = ?"
    return Drink(*db.execute(query, (drink_id,)).fetchone()), poured


def in_glass(db: Connection, audience: Audience, flight_id: int, glass: int) -> int:
    """The id of the drink that a revealed glass held."""
    query = "SELECT item_id FROM revealed_pours WHERE flight_id = ? AND glass = ? AND item_id IS NOT NULL"
    if (row := db.execute(query, (archive.get(db, audience, flight_id).id, glass)).fetchone()) is None:
        raise Refusal("That glass has no drink's page: it has no name now, or was voided.")
    return int(row[0])


def story(db: Connection, audience: Audience, item_id: int) -> Story:
    drink, items = get(db, audience, item_id)
    poured = f"""SELECT flight_id, sample_id, name, style, origin, price FROM revealed_pours
                WHERE item_id IN ({", ".join("?" * len(items))}) AND {audience.sees("flight_id")}
                ORDER BY held_at DESC, flight_id DESC, glass"""
    scores = "SELECT score FROM revealed_scores WHERE sample_id = ?"
    seen = {past.id: past for past in archive.revealed_flights(db, audience)}
    pours = [
        Pour(
            seen[flight_id],
            *(name, style, origin, price),
            [score for (score,) in db.execute(scores, (sample_id,))],
            notes.on_sample(db, sample_id),
        )
        for flight_id, sample_id, name, style, origin, price in db.execute(poured, items).fetchall()
    ]
    has_others = "id IN (SELECT merged_into FROM items WHERE merged_into IS NOT NULL)"
    query = f"""SELECT id, {spelling(audience)} FROM items WHERE merged_into = ?
                AND ({_poured(audience)} OR {has_others} AND {_nameable(audience)})"""
    return Story(drink, [Drink(*row) for row in db.execute(query, (drink.id,))], pours)
