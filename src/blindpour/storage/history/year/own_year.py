"""The facts of one member's year. Anonymous tastings stay out, since the picture can be passed on."""

from collections import defaultdict
from sqlite3 import Connection
from statistics import fmean

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import Drink
from blindpour.storage.history.leaderboard import people
from blindpour.storage.history.leaderboard.leaderboards import Scope
from blindpour.storage.history.leaderboard.pooling import OneOff
from blindpour.storage.history.year.club_year import IN_FLIGHTS, attendance, share_of_scale
from blindpour.storage.scoring.guess_points import Tally
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.tasters import Member

_APART = 0.2  # of the scale: the least gap that sets a taster apart from the table
_FEWEST_OTHERS = 3  # that make a table to stand apart from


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


def _height(glass: Glass) -> float:
    return share_of_scale(glass.past, glass.score - glass.past.scale.low)


def summarise(db: Connection, scope: Scope, member: Member) -> OwnYear:
    taster_id, ids = tasters.find(db, member), people.named_flights(scope.all_flights)
    flights, drink_of = {past.id: past for past in scope.flights}, drinks.by_item(db, scope.audience)

    def glasses(query: str, *parameters: object) -> list[Glass]:
        """Read rows of a flight, a glass, its item, its name, and scores."""
        found = []
        for flight_id, glass, item_id, name, *scores in db.execute(query, parameters):
            past = flights[flight_id]
            name = drink_of[item_id].name if item_id else name or OneOff(None, glass, past.title).label
            found.append(Glass(past, name, *scores))
        return found

    query = f"""SELECT flight_id, glass, item_id, name, score, (
                    SELECT iif(count(*) >= {_FEWEST_OTHERS}, avg(score), NULL) FROM revealed_scores AS other
                    WHERE other.sample_id = own.sample_id AND other.taster_id != own.taster_id)
                FROM revealed_scores AS own WHERE taster_id = ? AND {IN_FLIGHTS} ORDER BY flight_id, glass"""
    scored = glasses(query, taster_id, ids)
    query = f"""SELECT flight_id, glass, item_id, name, avg(score) FROM revealed_scores
                WHERE {IN_FLIGHTS} AND name IS NOT NULL AND sample_id IN (
                    SELECT id FROM bringers JOIN samples USING (bottle_id) WHERE taster_id = ?)
                GROUP BY flight_id, name"""
    brought = glasses(query, ids, taster_id)
    attended = attendance(db, scope.all_flights).get(taster_id or 0, set())
    if not attended and not brought:
        raise Refusal(
            _(
                "You have no scores or rankings in these tastings of {year}, and anonymous ones never "
                "count. If you are in an imported sheet, a server manager can link your name with "
                "`/import`.",
                year=scope.year,
            )
        )
    query = f"SELECT count(*) FROM revealed_notes WHERE taster_id = ? AND {IN_FLIGHTS}"
    (notes,) = db.execute(query, (taster_id, ids)).fetchone()
    return OwnYear(
        tastings=len(attended | {glass.past.tasting_id for glass in brought}),
        scores=len(scored),
        notes=notes,
        bottles=len({glass.name for glass in brought}),
        favourites=_favourites(scored),
        first_choices=_first_choices(db, taster_id, ids, drink_of),
        soft_spot=_soft_spot(scored),
        best_bottle=max(brought, key=_height, default=None),
        guesses=next((one for one in people.guess_totals(db, scope) if one.taster_id == taster_id), None),
    )


def _first_choices(
    db: Connection, taster_id: int | None, flight_ids: str, drink_of: dict[int, Drink]
) -> list[str]:
    """The named drinks that a taster put first in these flights' rankings."""
    query = f"""SELECT item_id, name FROM (
                    SELECT item_id, name, held_at, rank() OVER (PARTITION BY seat_id ORDER BY value) AS place
                    FROM revealed_pours JOIN marks USING (sample_id)
                    WHERE marks.kind = 'place' AND value IS NOT NULL AND seat_id IN (
                        SELECT id FROM seats WHERE taster_id = ? AND {IN_FLIGHTS} AND NOT excluded))
                WHERE place = 1 AND name IS NOT NULL ORDER BY held_at DESC, name"""
    chosen = db.execute(query, (taster_id, flight_ids))
    return list(dict.fromkeys(drink_of[item_id].name if item_id else name for item_id, name in chosen))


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
            leads[share_of_scale(glass.past, glass.score - glass.others)].append(glass)
    if not leads:
        return None
    usual = fmean(list(leads), [len(glasses) for glasses in leads.values()])
    widest = max(leads)
    return leads[widest][0] if widest - max(usual, 0) >= _APART else None
