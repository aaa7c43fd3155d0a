"""The facts of a year in review: the club's, which name nobody, and one member's own."""

from collections import defaultdict
from sqlite3 import Connection
from statistics import fmean

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.browse import drinks, summaries
from blindpour.storage.history.leaderboard import leaderboards, people
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard, Scope
from blindpour.storage.scoring.guess_points import Tally
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.tasters import Member

_CHOSEN = "flight_id IN (SELECT value FROM json_each(?))"
_CLOSE = 0.05  # of the scale: the widest gap that makes a close finish
_APART = 0.2  # of the scale: the least gap that sets a taster apart from the table
_FEWEST_OTHERS = 3  # that make a table to stand apart from


class Finish(Struct, frozen=True):
    past: PastFlight
    winners: list[str]
    runner_up: str
    gap: float
    by_mean: bool


class Spread(Struct, frozen=True):
    """The scores that a drink got on one night."""

    past: PastFlight
    lowest: float
    highest: float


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


class Glass(Struct, frozen=True):
    """A score of one member's, or the table's mean for a bottle of theirs."""

    past: PastFlight
    name: str
    score: float
    others: float | None = None  # the mean of the rest of the table, if there was one


class OwnYear(Struct, frozen=True):
    tastings: int
    scores: int
    notes: int
    bottles: int
    favourites: list[Glass]  # that share their top score, a glass a drink
    first_choices: list[str]  # in rankings, the latest first
    soft_spot: Glass | None
    best_bottle: Glass | None
    guesses: Tally | None


def _share(past: PastFlight, points: float) -> float:
    """Points as a share of the scale, so that nights on different scales compare."""
    return round(points / (past.high - past.low), 9)


def _height(glass: Glass) -> float:
    return _share(glass.past, glass.score - glass.past.low)


def of_club(db: Connection, scope: Scope, board: Leaderboard | None) -> ClubYear:
    """Sum up the club's year. One without scores has no board."""
    on_board = leaderboards.items_on_board(db, scope, board) if board else {}
    divisive_item = board.result.awards.divisive_item if board else None
    prices: dict[int, float] = {}
    spreads = []
    for past in scope.flights:
        query = """SELECT item_id, max(price), min(score), max(score) FROM revealed_scores
                   WHERE flight_id = ? AND item_id IS NOT NULL GROUP BY item_id"""
        for item_id, price, lowest, highest in db.execute(query, (past.id,)):
            if (item := on_board.get(item_id)) is None:
                continue
            if price:
                prices[item] = price
            if item == divisive_item and lowest < highest:
                spreads.append(Spread(past, lowest, highest))
    drinks_on_board = len(board.result.items) if board else 0
    widest = max(spreads, key=lambda one: _share(one.past, one.highest - one.lowest), default=None)
    return ClubYear(
        tastings=len({past.tasting_id for past in scope.all_flights}),
        drinks=drinks_on_board + len(_unscored_drinks(db, scope) - on_board.keys()),
        tasters=_head_count(db, scope.all_flights),
        prices=prices,
        divisive=widest,
        closest=_closest_finish(db, scope.flights),
        best_win=_best_win(db, scope.unscored),
    )


def _unscored_drinks(db: Connection, scope: Scope) -> set[int]:
    """The named drinks of the rankings and triangle tests."""
    ids = rows.to_json([past.id for past in scope.unscored])
    merged = drinks.merged(db, scope.audience)
    poured = db.execute(f"SELECT item_id FROM revealed_pours WHERE item_id AND {_CHOSEN}", (ids,))
    return {merged[item_id].id if item_id in merged else item_id for (item_id,) in poured}


def _head_count(db: Connection, flights: list[PastFlight]) -> int:
    """How many people tasted, at least: a pseudonym may be anybody, so it is never added to the names."""
    anonymous = [summaries.summarise(db, [past]).tasters for past in flights if past.anonymous]
    return max([len(_attendance(db, flights)), *anonymous])


def _attendance(db: Connection, flights: list[PastFlight]) -> dict[int, set[int]]:
    """The tastings at which each taster scored, ranked, picked or guessed blind under their own name."""
    tasting_of = {past.id: past.tasting_id for past in flights if not past.anonymous}
    query = f"""SELECT taster_id, flight_id FROM seats WHERE {_CHOSEN} AND NOT excluded AND (
                    EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id AND score IS NOT NULL)
                    OR EXISTS (SELECT 1 FROM marks WHERE seat_id = seats.id
                               AND (kind IN ('place', 'pick') OR kind = 'guess' AND counts)))"""
    attended = defaultdict(set)
    for taster_id, flight_id in db.execute(query, (rows.to_json(list(tasting_of)),)):
        attended[taster_id].add(tasting_of[flight_id])
    return attended


def _closest_finish(db: Connection, flights: list[PastFlight]) -> Finish | None:
    finishes = []
    for past in flights:
        places, by_mean = summaries.places(db, past)
        if len(places) > 1 and min(place.scores for place in places[:2]) > 1:
            winners = [place.name for place in places if place.is_first]
            gap = abs(places[0].score - places[1].score)
            finishes.append(Finish(past, winners, places[1].name, gap, by_mean))
    close = [finish for finish in finishes if _share(finish.past, finish.gap) <= _CLOSE]
    if len(finishes) < 2 or not close:
        return None
    return min(close, key=lambda finish: (len(finish.winners) == 1, _share(finish.past, finish.gap)))


def _best_win(db: Connection, flights: list[PastFlight]) -> Win | None:
    """The outright winner of a ranking whose mean place came nearest to first, for the size of its field."""
    wins = []
    for past in flights:
        places = summaries.places(db, past)[0] if past.kind == "ranking" else []
        if len(places) > 1 and places[0].scores > 1 and not places[1].is_first:
            wins.append(Win(past, places[0].name, places[0].score, len(places)))
    return min(wins, key=lambda win: ((win.mean_place - 1) / (win.field - 1), -win.field), default=None)


def of_member(db: Connection, scope: Scope, member: Member) -> OwnYear:
    """Sum up one member's year. Anonymous tastings stay out, since the picture can be passed on."""
    taster_id, ids = tasters.find(db, member), people.named_flights(scope.all_flights)
    flights = {past.id: past for past in scope.flights}
    query = f"""SELECT flight_id, coalesce(name, 'Glass ' || glass || ' of ' || title), score, (
                    SELECT iif(count(*) >= {_FEWEST_OTHERS}, avg(score), NULL) FROM revealed_scores AS other
                    WHERE other.sample_id = own.sample_id AND other.taster_id != own.taster_id)
                FROM revealed_scores AS own JOIN (SELECT id, title FROM full_flights) ON id = flight_id
                WHERE taster_id = ? AND {_CHOSEN} ORDER BY flight_id, glass"""
    scored = [Glass(flights[flight], *rest) for flight, *rest in db.execute(query, (taster_id, ids))]
    query = f"""SELECT flight_id, name, avg(score) FROM revealed_scores
                WHERE {_CHOSEN} AND name IS NOT NULL AND sample_id IN (
                    SELECT sample_id FROM bringers JOIN seats ON seats.id = seat_id WHERE taster_id = ?)
                GROUP BY flight_id, name"""
    brought = [Glass(flights[flight], *rest) for flight, *rest in db.execute(query, (ids, taster_id))]
    attended = _attendance(db, scope.all_flights).get(taster_id or 0, set())
    if not attended and not brought:
        raise Refusal(
            f"You have no scores or rankings in these tastings of {scope.year}, and anonymous ones never "
            "count. If you are in an imported sheet, a server manager can link your name with `/import`."
        )
    query = f"SELECT count(*) FROM revealed_notes WHERE taster_id = ? AND {_CHOSEN}"
    (notes,) = db.execute(query, (taster_id, ids)).fetchone()
    return OwnYear(
        tastings=len(attended | {glass.past.tasting_id for glass in brought}),
        scores=len(scored),
        notes=notes,
        bottles=len({glass.name for glass in brought}),
        favourites=_favourites(scored),
        first_choices=_first_choices(db, taster_id, ids),
        soft_spot=_soft_spot(scored),
        best_bottle=max(brought, key=_height, default=None),
        guesses=next((one for one in people.guess_totals(db, scope) if one.taster_id == taster_id), None),
    )


def _first_choices(db: Connection, taster_id: int | None, flight_ids: str) -> list[str]:
    """The named drinks that a taster put first in these flights' rankings."""
    query = f"""SELECT name FROM (
                    SELECT name, held_at, rank() OVER (PARTITION BY seat_id ORDER BY value) AS place
                    FROM revealed_pours JOIN marks USING (sample_id)
                    WHERE marks.kind = 'place' AND value IS NOT NULL AND seat_id IN (
                        SELECT id FROM seats WHERE taster_id = ? AND {_CHOSEN} AND NOT excluded))
                WHERE place = 1 AND name IS NOT NULL GROUP BY name ORDER BY max(held_at) DESC"""
    return [name for (name,) in db.execute(query, (taster_id, flight_ids))]


def _favourites(scored: list[Glass]) -> list[Glass]:
    """The drinks that got their highest score. Whoever gave everything the same score has none."""
    if len(heights := set(map(_height, scored))) < 2:
        return []
    top = max(heights)
    return list({glass.name: glass for glass in scored if _height(glass) == top}.values())


def _soft_spot(scored: list[Glass]) -> Glass | None:
    """The glass that they put furthest above the table, beyond how generous they always are."""
    leads = defaultdict(list)
    for glass in scored:
        if glass.others is not None:
            leads[_share(glass.past, glass.score - glass.others)].append(glass)
    if not leads:
        return None
    usual = fmean(list(leads), [len(glasses) for glasses in leads.values()])
    widest = max(leads)
    return leads[widest][0] if widest - max(usual, 0) >= _APART else None
