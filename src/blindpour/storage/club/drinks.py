"""The drinks that a server has revealed. Merged items are one drink, under the name of the one kept."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.club import archive
from blindpour.storage.club.archive import Past

_POURED = "EXISTS (SELECT 1 FROM revealed_pours WHERE item_id = items.id)"


class Drink(Struct, frozen=True):
    id: int
    name: str


class Serving(Struct, frozen=True):
    """One glass of a drink."""

    past: Past
    name: str
    style: str | None
    origin: str | None
    price: float | None
    scores: list[tuple[str, float, str | None]]  # taster, score and note


class Story(Struct, frozen=True):
    drink: Drink
    merged: list[Drink]  # straight into this one
    servings: list[Serving]  # newest first


def merged(db: Connection, server_id: int) -> dict[int, Drink]:
    """The drink that each merged item now counts as. Merges chain, so that each can be undone alone."""
    query = """SELECT items.id, kept.id, kept.name
               FROM items JOIN items AS kept ON kept.id = items.merged_into WHERE items.server_id = ?"""
    into = {item_id: Drink(*kept) for item_id, *kept in db.execute(query, (server_id,))}

    def last(drink: Drink) -> Drink:
        while drink.id in into:
            drink = into[drink.id]
        return drink

    return {item_id: last(drink) for item_id, drink in into.items()}


def matching(db: Connection, server_id: int, words: list[str]) -> dict[int, Drink]:
    """The drink of each revealed item whose key holds all these words, newest first."""
    holds = "".join(" AND instr(key, ?)" for _ in words)
    query = f"SELECT id, name FROM items WHERE server_id = ?{holds} AND {_POURED} ORDER BY id DESC"
    kept = merged(db, server_id)
    found = db.execute(query, (server_id, *words))
    return {item_id: kept.get(item_id) or Drink(item_id, name) for item_id, name in found}


def get(db: Connection, server_id: int, item_id: int) -> tuple[Drink, list[int]]:
    """The drink that an item counts as, and those of its items that have been revealed."""
    kept = merged(db, server_id)
    drink_id = kept[item_id].id if item_id in kept else item_id
    family = [drink_id, *(other for other, drink in kept.items() if drink.id == drink_id)]
    query = f"SELECT 1 FROM items WHERE server_id = ? AND id = ? AND {_POURED}"
    if not (poured := [item for item in family if db.execute(query, (server_id, item)).fetchone()]):
        raise Refusal("That drink is not in the history any more.")
    return Drink(*db.execute("SELECT id, name FROM items WHERE id = ?", (drink_id,)).fetchone()), poured


def story(db: Connection, server_id: int, item_id: int) -> Story:
    drink, items = get(db, server_id, item_id)
    pours = f"""SELECT tasting_id, sample_id, name, style, origin, price FROM revealed_pours
                WHERE item_id IN ({", ".join("?" * len(items))})
                ORDER BY held_at DESC, tasting_id DESC, glass"""
    scores = "SELECT taster, score, note FROM revealed_scores WHERE sample_id = ? ORDER BY score DESC, alias"
    servings = [
        Serving(
            archive.get(db, server_id, tasting_id),
            *(name, style, origin, price),
            [tuple(row) for row in db.execute(scores, (sample_id,))],
        )
        for tasting_id, sample_id, name, style, origin, price in db.execute(pours, items).fetchall()
    ]
    query = """SELECT id, name FROM items WHERE merged_into = ?
               AND ({} OR id IN (SELECT merged_into FROM items WHERE merged_into IS NOT NULL))"""
    return Story(drink, [Drink(*row) for row in db.execute(query.format(_POURED), (drink.id,))], servings)
