"""Finding past tastings by their title or by a drink in them."""

import re
from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import Drink
from blindpour.storage.names import name_key

_LONGEST = 40  # characters that count, so that a search fits in a button's id


class Found(Struct, frozen=True):
    drinks: list[Drink]  # closest first
    titled: list[list[PastFlight]]  # each tasting's flights, the newest tasting first
    tastings: list[list[PastFlight]]  # those, and the ones that poured one of the drinks


def terms(typed: str) -> str:
    """The words to look for, without case and accents, and without what would break a button's id."""
    words = " ".join(map(name_key, typed.split()))
    return " ".join(re.sub("[:#]", " ", words).split())[:_LONGEST]


def _holds(title: str, words: list[str]) -> bool:
    key = name_key(title)
    return all(word in key for word in words)


def find(db: Connection, audience: Audience, typed: str) -> Found:
    words = terms(typed).split()
    every = archive.by_tasting(archive.revealed_flights(db, audience))[::-1]
    if not words:
        return Found([], every, every)
    items = drinks.matching(db, audience, words)
    query = """SELECT flight_id FROM revealed_pours WHERE item_id IN (SELECT value FROM json_each(?))"""
    named = set(items.values())
    same = [item_id for item_id, drink in drinks.merged(db, audience).items() if drink in named]
    item_ids = rows.to_json([*items, *same, *(drink.id for drink in named)])
    hits = {flight_id for (flight_id,) in db.execute(query, (item_ids,))}
    titled, found = [], []
    for flights in every:
        is_titled = any(_holds(past.full_title, words) for past in flights)
        if is_titled:
            titled.append(flights)
        if is_titled or any(past.id in hits for past in flights):
            found.append(flights)
    return Found(sorted(named, key=lambda drink: (len(drink.name), drink.name)), titled, found)
