"""Two names for one drink: finding likely pairs, and a manager's word on them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from sqlite3 import Connection

from rapidfuzz import fuzz, process

from blindpour.storage.club import drinks
from blindpour.storage.club.drinks import Drink
from blindpour.storage.club.managers import require_manager
from blindpour.storage.tasters import Member

_ALIKE = 85  # percent: one slip in seven letters
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\s.,:;!?()/&+-]+")


class Cellar:
    """A server's drinks, ready to be compared. It needs no connection once it is made."""

    def __init__(self, db: Connection, server_id: int) -> None:
        kept = drinks.merged(db, server_id)
        query = """SELECT DISTINCT items.id, items.name, key, coalesce(category, '')
                   FROM revealed_pours JOIN items ON items.id = item_id WHERE items.server_id = ?"""
        # Rochefort 8 is not Rochefort 10, nor a beer a wine, so only drinks on one shelf are compared.
        self._shelves: dict[tuple[str, ...], list[tuple[Drink, str, str]]] = defaultdict(list)
        for item_id, name, key, category in db.execute(query, (server_id,)):
            drink = kept.get(item_id) or Drink(item_id, name)
            in_any_order = "".join(sorted(_WORD.findall(name.casefold())))
            self._shelves[category, *_NUMBER.findall(key)].append((drink, key, in_any_order))
        query = "SELECT item_id, other_id FROM distinct_items JOIN items ON id = item_id WHERE server_id = ?"
        self._distinct = {tuple(pair) for pair in db.execute(query, (server_id,))}

    def pairs(self, only: int | None = None) -> Iterator[tuple[Drink, Drink]]:
        """Near matches that nobody has ruled on, of one drink or of all. The newer of each comes first."""
        seen = set(self._distinct)
        for shelf in self._shelves.values():
            _, *spellings = zip(*shelf, strict=True)
            for drink, *own in reversed(shelf):
                if only not in (None, drink.id):
                    continue
                for spelling, others in zip(own, spellings, strict=True):
                    for *_, place in process.extract(
                        spelling, others, scorer=fuzz.ratio, score_cutoff=_ALIKE
                    ):
                        older, newer = sorted((drink, shelf[place][0]), key=lambda drink: drink.id)
                        if newer != older and (newer.id, older.id) not in seen:
                            seen.add((newer.id, older.id))
                            yield newer, older


def _both(db: Connection, manager: Member, first: int, second: int) -> tuple[Drink, Drink]:
    require_manager(manager)
    return drinks.get(db, manager.server_id, first)[0], drinks.get(db, manager.server_id, second)[0]


def merge(db: Connection, manager: Member, item_id: int, into: int) -> tuple[Drink, Drink]:
    """No glass is renamed and no result changes: only what counts across tastings does."""
    drink, kept = _both(db, manager, item_id, into)
    if drink != kept:
        db.execute("UPDATE items SET merged_into = ? WHERE id = ?", (kept.id, drink.id))
    return drink, kept


def separate(db: Connection, manager: Member, item_id: int) -> None:
    require_manager(manager)
    query = "UPDATE items SET merged_into = NULL WHERE server_id = ? AND id = ?"
    db.execute(query, (manager.server_id, item_id))


def keep_apart(db: Connection, manager: Member, first: int, second: int) -> None:
    ids = sorted((drink.id for drink in _both(db, manager, first, second)), reverse=True)
    db.execute("INSERT OR IGNORE INTO distinct_items VALUES (?, ?)", ids)
