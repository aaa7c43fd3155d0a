"""Two names for one drink: finding likely pairs, and a manager's word on them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection

from blindpour.storage.db import schema
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import Drink
from blindpour.storage.history.manage.similar_names import alike
from blindpour.storage.tasting.tasters import Member, require_manager

_NUMBER = re.compile(r"\d+")

_Shelf = list[tuple[Drink, str]]  # each spelling, with the drink that it counts as


class NearMatches:
    """A server's drinks, ready to be compared. It needs no connection once it is made."""

    def __init__(self, db: Connection, audience: Audience) -> None:
        drink_of, names = drinks.by_item(db, audience), drinks.spellings(db, audience)
        query = f"""SELECT DISTINCT item_id, coalesce(category, '') FROM revealed_pours
                    WHERE server_id = ? AND item_id IS NOT NULL AND {audience.sees("flight_id")}
                    ORDER BY item_id"""
        # Rochefort 8 is not Rochefort 10, nor a beer a wine, so only drinks on one shelf are compared.
        self._shelves: dict[tuple[str, ...], _Shelf] = defaultdict(list)
        for item_id, category in db.execute(query, (audience.server_id,)):
            name = names[item_id]
            self._shelves[category, *_NUMBER.findall(name)].append((drink_of[item_id], name))
        query = "SELECT item_id, other_id FROM distinct_items JOIN items ON id = item_id WHERE server_id = ?"
        self._distinct = {tuple(pair) for pair in db.execute(query, (audience.server_id,))}

    def pairs(self, only: int | None = None) -> Iterator[tuple[Drink, Drink]]:
        """Near matches that nobody has ruled on, of one drink or of all. The newer of each comes first."""
        seen = set(self._distinct)
        for shelf in self._shelves.values():
            wanted = [place for place, (drink, _) in enumerate(shelf) if only in (None, drink.id)]
            if wanted:
                for places in alike([name for _, name in shelf], wanted[::-1]):
                    older, newer = sorted((shelf[place][0] for place in places), key=lambda drink: drink.id)
                    if newer != older and (newer.id, older.id) not in seen:
                        seen.add((newer.id, older.id))
                        yield newer, older


def first_near_match(database: Path, audience: Audience, only: int | None) -> tuple[Drink, Drink] | None:
    """The next pair to ask about. Thousands of drinks take seconds to compare, so this is a job."""
    with schema.snapshot(database) as db:
        near_matches = NearMatches(db, audience)
    return next(near_matches.pairs(only), None)


def _both(
    db: Connection, manager: Member, audience: Audience, first: int, second: int
) -> tuple[Drink, Drink]:
    require_manager(manager)
    return drinks.get(db, audience, first)[0], drinks.get(db, audience, second)[0]


def merge(
    db: Connection, manager: Member, audience: Audience, item_id: int, into: int
) -> tuple[Drink, Drink]:
    """Count one drink as another across tastings. No glass is renamed, and no result changes.

    Returns both drinks, the first under the id with which `separate` undoes this.
    """
    drink, kept = _both(db, manager, audience, item_id, into)
    moved = drinks.kept_items(db, audience.server_id).get(drink.id, drink.id)  # it may stand in for another
    if drink != kept:
        db.execute("UPDATE items SET merged_into = ? WHERE id = ?", (kept.id, moved))
    return Drink(moved, drink.name), kept


def separate(db: Connection, manager: Member, audience: Audience, item_id: int) -> None:
    require_manager(manager)
    drinks.get(db, audience, item_id)
    query = "UPDATE items SET merged_into = NULL WHERE server_id = ? AND id = ?"
    db.execute(query, (manager.server_id, item_id))


def keep_apart(db: Connection, manager: Member, audience: Audience, first: int, second: int) -> None:
    ids = sorted((drink.id for drink in _both(db, manager, audience, first, second)), reverse=True)
    db.execute("INSERT OR IGNORE INTO distinct_items VALUES (?, ?)", ids)
