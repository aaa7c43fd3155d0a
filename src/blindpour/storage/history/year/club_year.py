"""The facts of the club's year in review, which name nobody."""

from collections import defaultdict
from collections.abc import Iterator
from sqlite3 import Connection
from statistics import median

from msgspec import Struct, structs

from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.browse import drinks, summaries
from blindpour.storage.history.browse.drinks import Drink
from blindpour.storage.history.browse.summaries import Place
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard, Scope
from blindpour.storage.tasting.seats import DECIDES

IN_FLIGHTS = "flight_id IN (SELECT value FROM json_each(?))"
_CLOSE = 0.05  # of the scale: the widest gap that makes a close finish


class Finish(Struct, frozen=True):
    """The top of a flight's ranking, or of a tasting's overall one."""

    title: str
    past: PastFlight  # the flight, or the tasting's first
    winners: list[str]
    runner_up: str
    gap: float
    by_mean: bool


class Spread(Struct, frozen=True):
    """The scores that a drink got on one night."""

    past: PastFlight
    lowest: float
    highest: float

    @property
    def width(self) -> float:
        return share_of_scale(self.past, self.highest - self.lowest)


class Win(Struct, frozen=True):
    """A drink that came first in a ranking."""

    past: PastFlight
    name: str
    mean_place: float
    field: int  # the drinks that were ranked


class ClubYear(Struct, frozen=True):
    tastings: int
    drinks: int
    tasters: int
    prices: dict[int, float]  # the latest of each item on the board
    divisive: Spread | None
    closest: Finish | None
    best_win: Win | None


def share_of_scale(past: PastFlight, points: float) -> float:
    """Points as a share of the scale, so that nights on different scales compare."""
    return round(points / (past.scale.high - past.scale.low), 9)


def summarise(db: Connection, scope: Scope, board: Leaderboard | None) -> ClubYear:
    """Sum up the club's year. One without scores has no board."""
    on_board = leaderboards.items_on_board(db, scope, board) if board else {}
    divisive_item = board.result.awards.divisive_item if board else None
    prices: dict[int, float] = {}
    spreads, widths = [], []
    for past in scope.flights:
        query = """SELECT item_id, max(price), min(score), max(score) FROM revealed_scores
                   WHERE flight_id = ? AND item_id IS NOT NULL GROUP BY item_id"""
        for item_id, price, lowest, highest in db.execute(query, (past.id,)):
            if (item := on_board.get(item_id)) is None:
                continue
            if price:
                prices[item] = price
            widths.append(share_of_scale(past, highest - lowest))
            if item == divisive_item:
                spreads.append(Spread(past, lowest, highest))
    drinks_on_board = len(board.result.items) if board else 0
    widest = max(spreads, key=lambda one: one.width, default=None)
    drink_of = drinks.by_item(db, scope.audience)
    return ClubYear(
        tastings=len({past.tasting_id for past in scope.all_flights}),
        drinks=drinks_on_board + len(_unscored_drinks(db, scope, drink_of) - on_board.keys()),
        tasters=_head_count(db, scope.all_flights),
        prices=prices,
        # The model allows for harshness, but the poster shows plain scores, which must bear the claim out.
        divisive=widest if widest and widest.width > median(widths) else None,
        closest=_closest_finish(db, scope, drink_of),
        best_win=_best_win(db, scope.unscored, drink_of),
    )


def _unscored_drinks(db: Connection, scope: Scope, drink_of: dict[int, Drink]) -> set[int]:
    """The named drinks of the rankings and triangle tests."""
    ids = rows.to_json([past.id for past in scope.unscored])
    poured = db.execute(f"SELECT item_id FROM revealed_pours WHERE item_id AND {IN_FLIGHTS}", (ids,))
    return {drink_of[item_id].id for (item_id,) in poured}


def _head_count(db: Connection, flights: list[PastFlight]) -> int:
    """How many people tasted, at least: a pseudonym may be anybody, so it is never added to the names."""
    anonymous = [summaries.summarise(db, [past]).tasters for past in flights if past.anonymous]
    return max([len(attendance(db, flights)), *anonymous])


def attendance(db: Connection, flights: list[PastFlight]) -> dict[int, set[int]]:
    """The tastings at which each taster scored, ranked, picked or guessed blind under their own name."""
    tasting_of = {past.id: past.tasting_id for past in flights if not past.anonymous}
    query = f"""SELECT taster_id, flight_id FROM seats WHERE {IN_FLIGHTS} AND NOT excluded AND (
                    EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id AND score IS NOT NULL)
                    OR EXISTS (SELECT 1 FROM marks WHERE seat_id = seats.id
                               AND ({DECIDES} OR kind = 'guess' AND counts)))"""
    attended = defaultdict(set)
    for taster_id, flight_id in db.execute(query, (rows.to_json(list(tasting_of)),)):
        attended[taster_id].add(tasting_of[flight_id])
    return attended


def _as_drinks(
    db: Connection, flights: list[PastFlight], places: list[Place], drink_of: dict[int, Drink]
) -> list[Place]:
    """These flights' places under the names that the leaderboard uses, with each drink at its best place."""
    query = f"SELECT glass, item_id FROM revealed_pours WHERE item_id AND {IN_FLIGHTS}"
    poured = db.execute(query, (rows.to_json([past.id for past in flights]),))
    names = {glass: drink_of[item_id].name for glass, item_id in poured}
    best: dict[str, Place] = {}
    for place in places:
        name = names.get(place.glass, place.name)
        best.setdefault(name, structs.replace(place, name=name))
    return list(best.values())


def _finishes(db: Connection, flights: list[PastFlight], drink_of: dict[int, Drink]) -> Iterator[Finish]:
    """One tasting's finishes: overall first, and then in each flight."""
    rankings = [(past.full_title, past, *summaries.places(db, past)) for past in flights]
    if len(flights) > 1:
        rankings.insert(0, (flights[0].title, flights[0], *summaries.overall_places(db, flights[0])))
    for title, past, as_poured, by_mean in rankings:
        places = _as_drinks(db, flights, as_poured, drink_of)
        if len(places) > 1 and min(place.scores for place in places[:2]) > 1:
            winners = [place.name for place in places if place.is_first]
            gap = 0 if winners[1:] else abs(places[0].score - places[1].score)
            yield Finish(title, past, winners, places[1].name, gap, by_mean)


def _closest_finish(db: Connection, scope: Scope, drink_of: dict[int, Drink]) -> Finish | None:
    """A tie, or else the smallest gap in points. A gap in places does not compare with those."""
    tastings = archive.by_tasting(scope.all_flights)
    finishes = [finish for flights in tastings for finish in _finishes(db, flights, drink_of)]
    ties = [finish for finish in finishes if finish.winners[1:]]
    scored = {past.id for past in scope.flights}
    gaps = {share_of_scale(one.past, one.gap): one for one in reversed(finishes) if one.past.id in scored}
    if len(finishes) < 2:
        return None
    if ties:
        return min(ties, key=lambda tie: tie.title != tie.past.title)  # a whole tasting's before a flight's
    return gaps[min(gaps)] if gaps and min(gaps) <= _CLOSE else None


def _best_win(db: Connection, flights: list[PastFlight], drink_of: dict[int, Drink]) -> Win | None:
    """The outright winner of a ranking whose mean place came nearest to first, for the size of its field."""
    wins = []
    for past in flights:
        places = summaries.places(db, past)[0]
        places = _as_drinks(db, [past], places, drink_of)
        if len(places) > 1 and places[0].scores > 1 and not places[1].is_first:
            wins.append(Win(past, places[0].name, places[0].score, len(places)))
    return min(wins, key=lambda win: ((win.mean_place - 1) / (win.field - 1), -win.field), default=None)
