"""Who brought which drinks, and who guessed best.

Only members are ranked, since guests and imported names cannot opt out. Anonymous tastings never count.
"""

from collections import Counter, defaultdict
from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.storage.db import rows
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard, Scope
from blindpour.storage.scoring import guess_points
from blindpour.storage.scoring.guess_points import Tally
from blindpour.storage.tasting.flights import Flight


class People(Struct, frozen=True):
    names: dict[int, str]  # by taster id
    brought: dict[int, set[int]]  # each one's items on the board
    guessers: list[Tally]  # best first


def named_flights(flights: list[PastFlight]) -> str:
    """The ids of those that are not anonymous, as JSON."""
    return rows.to_json([past.id for past in flights if not past.anonymous])


def guess_totals(db: Connection, scope: Scope) -> list[Tally]:
    ids = [past.id for past in scope.all_flights]
    query = "SELECT * FROM full_flights WHERE id IN (SELECT value FROM json_each(?)) AND questions != '[]'"
    return guess_points.totals(db, rows.select(db, Flight, query, rows.to_json(ids)))


def bringers_and_guessers(db: Connection, scope: Scope, board: Leaderboard | None) -> People:
    query = "SELECT id, name FROM tasters WHERE server_id = ? AND user_id IS NOT NULL AND NOT unranked"
    names = dict(db.execute(query, (scope.audience.server_id,)).fetchall())
    on_board = leaderboards.items_on_board(db, scope, board) if board else {}
    query = """SELECT coalesce(linked_to, taster_id), item_id FROM revealed_pours
               JOIN bringers USING (bottle_id) JOIN tasters ON tasters.id = taster_id
               WHERE revealed_pours.flight_id IN (SELECT value FROM json_each(?))"""
    brought = defaultdict(set)
    for taster_id, item_id in db.execute(query, (named_flights(scope.flights),)):
        if taster_id in names and item_id in on_board:
            brought[taster_id].add(on_board[item_id])
    guessers = [one for one in guess_totals(db, scope) if one.taster_id in names]
    ranked = sorted({*brought, *(one.taster_id for one in guessers)})
    names = _numbering_namesakes({taster_id: names[taster_id] for taster_id in ranked})
    return People(names, brought, [structs.replace(one, name=names[one.taster_id]) for one in guessers])


def _numbering_namesakes(names: dict[int, str]) -> dict[int, str]:
    """Call the second Alex "Alex (2)". A tasting's own numbers would differ from night to night."""
    seen: Counter[str] = Counter()
    found = {}
    for taster_id, name in names.items():
        seen[name.casefold()] += 1
        number = seen[name.casefold()]
        found[taster_id] = name if number == 1 else f"{name} ({number})"
    return found
