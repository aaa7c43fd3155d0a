"""What a leaderboard covers, what it is fitted from, and the last fit of each."""

import hashlib
import zlib
from functools import lru_cache
from sqlite3 import Connection

from msgspec import Struct, json, msgpack

from blindpour.inference.result import VERSION, Model, Result
from blindpour.languages import N_, _
from blindpour.languages.formats import and_list
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history import archive, records
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.leaderboard.pooling import OneOff, Pool, pool
from blindpour.storage.names import name_key

ALL_TIME = 0
UNCATEGORISED = N_("no category")  # stands in for a name, and `label` translates it
_FITS_KEPT = 6  # of one category and year, since audiences that see different tastings each need their own


class Scope(Struct, frozen=True):
    """One category's tastings, of one year or of all, and what else its audience sees."""

    audience: Audience
    category: int
    year: int
    flights: list[PastFlight]  # those with scores, and perhaps none
    unscored: list[PastFlight]  # rankings and triangle tests, which cannot be compared across tastings
    categories: dict[int, str]
    years: list[int]
    uncategorised: int  # tastings of that year that have no category, and might belong in this one
    fingerprint: str

    @property
    def all_flights(self) -> list[PastFlight]:
        return self.flights + self.unscored

    @property
    def tasting_count(self) -> int:
        return len(archive.by_tasting(self.flights or self.unscored))

    @property
    def scored_years(self) -> list[int]:
        return sorted({past.date.year for past in self.flights if past.date})

    @property
    def title(self) -> str:
        if [*self.categories.values()] == [UNCATEGORISED]:
            return str(self.year or _("All time"))
        name = label(self.categories[self.category])
        name = name[0].upper() + name[1:]  # categories are stored in lower case
        return f"{name}, {self.year}" if self.year else _("{category}, all time", category=name)

    def matches(self, past: PastFlight) -> bool:
        """Whether a flight is of its category and year."""
        return code(past.category) == self.category and _is_in(self.year, past)


class Leaderboard(Struct, frozen=True):
    result: Result
    names: dict[int, str]  # of the result's items
    drinks: dict[int, int]  # their rows in `items`, unless they are unnamed glasses
    people: dict[int, int]  # from a row in `tasters` to a taster in the result
    charts: dict[str, bytes] = {}  # by kind and language
    one_offs: dict[int, OneOff] = {}

    def name(self, item: int) -> str:
        """An item's name in the current language. One fit serves them all."""
        return self.one_offs[item].label if item in self.one_offs else self.names[item]


@lru_cache(maxsize=1024)
def code(category: str | None) -> int:
    """The number that stands for a category in a button's id, however it is spelt."""
    return zlib.crc32(name_key(category or UNCATEGORISED).encode())


def typed_code(typed: str | None) -> int | None:
    """The code of a category that was typed or picked from the suggestions, if any was."""
    if not typed:
        return None
    return code(None if name_key(typed) == name_key(_(UNCATEGORISED)) else typed)


def label(category: str) -> str:
    """A category's name as it is shown."""
    return _(UNCATEGORISED) if category == UNCATEGORISED else category


def categories(flights: list[PastFlight]) -> dict[int, str]:
    """The names of these flights' categories by code, the most recent first."""
    return {code(past.category): past.category or UNCATEGORISED for past in reversed(flights)}


def scope(db: Connection, audience: Audience, category: int | None, year: int, model: Model) -> Scope:
    """Select the flights that a leaderboard covers."""
    if not (every := archive.revealed_flights(db, audience)):
        raise Refusal(archive.nothing_yet())
    in_year = [past for past in every if _is_in(year, past)]
    category = _latest_category(in_year or every) if category is None else category
    if category not in (known := categories(every)):
        raise Refusal(_("No revealed tasting has that category. Pick one of the suggestions."))
    years = sorted({past.date.year for past in every if past.date and code(past.category) == category})
    if not (chosen := [past for past in in_year if code(past.category) == category]):
        why = _("There is no such tasting from {year}.", year=year)
        if years:
            why += " " + _("There are some from {years}.", years=and_list([*map(str, years)]))
        raise Refusal(why)
    scored = [past for past in chosen if past.has_scores]
    unscored = [past for past in chosen if not past.has_scores]
    fingerprint = _fingerprint(db, audience, scored, [model, VERSION, len(known) > 1, known[category]])
    unfiled = {past.tasting_id for past in in_year if not past.category and category != code(None)}
    return Scope(audience, category, year, scored, unscored, known, years, len(unfiled), fingerprint)


def _latest_category(flights: list[PastFlight]) -> int:
    """The category of the latest flight with scores, or else of the latest."""
    scored = [past for past in flights if past.has_scores]
    return code((scored or flights)[-1].category)


def _is_in(year: int, past: PastFlight) -> bool:
    return year == ALL_TIME or (past.date is not None and past.date.year == year)


def left_out(db: Connection, scope: Scope, wider: Audience) -> int:
    """How many more tastings the scope would have for another audience."""
    covered = {past.tasting_id for past in scope.all_flights}
    firsts = [flights[0] for flights in archive.by_tasting(archive.revealed_flights(db, wider))]
    others = [past for past in firsts if past.tasting_id not in covered]
    return sum(map(scope.matches, others))


def _fingerprint(db: Connection, audience: Audience, flights: list[PastFlight], method: list[object]) -> str:
    """Hash all that a leaderboard depends on. The scores are not read: a change is a new revision."""
    query = """
        SELECT json_group_array(json_array(title, typed_name, stock_name, stock_number, max(revision, 1),
            (SELECT json_group_array(json_array(glass, item_id, style, origin, price))
             FROM revealed_pours WHERE flight_id = full_flights.id),
            (SELECT group_concat(taster_id) FROM seats WHERE flight_id = full_flights.id)))
        FROM json_each(?) JOIN full_flights ON full_flights.id = value"""
    ids = rows.to_json([past.id for past in flights])
    (state,) = db.execute(query, (ids,)).fetchone()
    query = """SELECT DISTINCT item_id FROM revealed_pours
               WHERE item_id IS NOT NULL AND flight_id IN (SELECT value FROM json_each(?)) ORDER BY item_id"""
    drink_of = drinks.by_item(db, audience)
    poured = [drink_of[item_id] for (item_id,) in db.execute(query, (ids,))]
    return hashlib.sha256(json.encode([method, ids, state, poured])).hexdigest()


def cached(db: Connection, scope: Scope) -> Leaderboard | None:
    query = "SELECT board FROM leaderboards WHERE (server_id, category, year, fingerprint) = (?, ?, ?, ?)"
    key = scope.audience.server_id, scope.category, scope.year, scope.fingerprint
    row = db.execute(query, key).fetchone()
    return msgpack.decode(row["board"], type=Leaderboard) if row else None


def store(db: Connection, scope: Scope, board: Leaderboard) -> None:
    """Keep the fit and drop the oldest, unless the server has been deleted during the fit."""
    server_id = scope.audience.server_id
    db.execute(
        "INSERT OR REPLACE INTO leaderboards SELECT id, ?, ?, ?, ? FROM servers WHERE id = ?",
        (scope.category, scope.year, scope.fingerprint, msgpack.encode(board), server_id),
    )
    db.execute(
        """DELETE FROM leaderboards WHERE rowid IN (
               SELECT rowid FROM leaderboards WHERE (server_id, category, year) = (?, ?, ?)
               ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (server_id, scope.category, scope.year, _FITS_KEPT),
    )


def items_on_board(db: Connection, scope: Scope, board: Leaderboard) -> dict[int, int]:
    """Map each row in `items`, merged or not, to its item in the leaderboard's result."""
    numbers = {drink_id: number for number, drink_id in board.drinks.items()}
    drink_of = drinks.by_item(db, scope.audience)
    return {item_id: numbers[drink.id] for item_id, drink in drink_of.items() if drink.id in numbers}


class Evidence(Struct, frozen=True):
    """A scope's scores, ready for the model."""

    scope: Scope
    pool: Pool
    drinks: dict[int, int]
    people: dict[int, int]

    def board(self, result: Result) -> Leaderboard:
        return Leaderboard(result, self.pool.items, self.drinks, self.people, one_offs=self.pool.one_offs)


def evidence(db: Connection, asked: Scope, model: Model) -> Evidence:
    """Pool a scope's scores. The scope is read again, so that its fingerprint is of these very scores."""
    now = scope(db, asked.audience, asked.category, asked.year, model)
    names = records.taster_names(db, now.audience)
    drink_of = drinks.by_item(db, now.audience)
    query = "SELECT glass, item_id FROM revealed_pours WHERE flight_id = ? AND item_id IS NOT NULL"
    poured = [
        {glass: drink_of[item_id].name for glass, item_id in db.execute(query, (past.id,))}
        for past in now.flights
    ]
    pooled = pool([records.as_sheet(db, past, names) for past in now.flights], poured)
    items = {name_key(drink.name): drink.id for drink in drink_of.values()}
    tasters = {name_key(name): taster_id for taster_id, name in names.items()}
    return Evidence(
        now,
        pooled,
        {number: items[key] for key, number in pooled.drinks.items()},
        {tasters[key]: number for key, number in pooled.people.items()},
    )
