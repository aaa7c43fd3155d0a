"""One member's own scores across tastings. Anonymous tastings stay out: a palate can be shared."""

from collections import Counter, defaultdict
from sqlite3 import Connection
from statistics import fmean, pstdev

from msgspec import Struct

from blindpour.inference import steadiness
from blindpour.inference.steadiness import Repeat
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import Leaderboard, Scope
from blindpour.storage.names import name_key
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights, tasters
from blindpour.storage.tasting.tasters import Member

_FAVOURITES = 5
_FEWEST_OF_A_STYLE = 3  # drinks


class Tasted(Struct, frozen=True):
    tasting_id: int
    category: str | None
    high: float
    item_id: int | None
    style: str | None
    score: float


class Favourite(Struct, frozen=True):
    name: str
    scores: dict[float, list[float]]  # all that they gave it, by the top of the scale


class Palate(Struct, frozen=True):
    taster_id: int
    category: int
    categories: dict[int, str]  # all that they have tasted in
    tastings: int
    scores: int
    drinks: list[Favourite]  # best first
    styles: list[tuple[str, int]]  # those above their own average, each with its number of drinks
    consents: bool
    willing: dict[int, str]  # the members who agreed to be named as twins


def _tasted(db: Connection, member: Member, audience: Audience) -> list[Tasted]:
    query = f"""SELECT tasting_id, category, high, item_id, style, score
                FROM revealed_scores JOIN full_flights ON full_flights.id = flight_id
                WHERE taster_id = ? AND NOT full_flights.anonymous AND {audience.sees("flight_id")}
                ORDER BY held_at, flight_id"""
    return [Tasted(*row) for row in db.execute(query, (tasters.find(db, member),))]


def categories(db: Connection, member: Member, audience: Audience) -> dict[int, str]:
    """The categories that the member has scored in, by code."""
    query = f"""SELECT DISTINCT category FROM seats JOIN full_flights ON full_flights.id = flight_id
                WHERE taster_id = ? AND NOT anonymous AND {audience.sees("flight_id")} AND EXISTS (
                    SELECT 1 FROM revealed_scores AS own
                    WHERE (own.flight_id, own.taster_id) = (seats.flight_id, seats.taster_id))
                ORDER BY category"""
    found = db.execute(query, (tasters.find(db, member),))
    return {leaderboards.code(name): name or leaderboards.UNCATEGORISED for (name,) in found}


def load(db: Connection, member: Member, audience: Audience, category: int | None) -> Palate:
    """Sum up a member's scores in a category, by default the one in which they have scored most."""
    taster_id, every = tasters.find(db, member), _tasted(db, member, audience)
    if taster_id is None or not every:
        raise Refusal(
            _(
                "You have no revealed scores here yet: rankings and anonymous tastings never count. If "
                "you are in an imported sheet, a server manager can link your name with `/import`."
            )
        )
    counts = Counter(leaderboards.code(tasted.category) for tasted in every)
    if category is None:
        category = counts.most_common(1)[0][0]
    elif category not in counts:
        raise Refusal(_("You have no revealed scores in that category. Pick one of the suggestions."))
    own = [tasted for tasted in every if leaderboards.code(tasted.category) == category]
    query = "SELECT id, name FROM tasters WHERE server_id = ? AND twin_consent AND user_id IS NOT NULL"
    return Palate(
        taster_id,
        category,
        categories(db, member, audience),
        len({tasted.tasting_id for tasted in own}),
        len(own),
        *_favourites(own, drinks.by_item(db, audience)),
        tasters.has_twin_consent(db, member),
        dict(db.execute(query, (member.server_id,)).fetchall()),
    )


def repeat_pours(db: Connection, member: Member, audience: Audience, category: int) -> list[Repeat]:
    """The drinks of a category that they scored twice in one flight, as its result counted them.

    The oldest comes first.
    """
    query = f"""SELECT DISTINCT flight_id, alias, category
                FROM revealed_scores JOIN (SELECT id, category, held_at FROM full_flights) ON id = flight_id
                WHERE taster_id = ? AND name IS NOT NULL AND NOT anonymous AND {audience.sees("flight_id")}
                GROUP BY flight_id, coalesce(item_id, name) HAVING count(*) > 1 ORDER BY held_at, flight_id"""
    found: list[Repeat] = []
    for flight_id, alias, name in db.execute(query, (tasters.find(db, member),)).fetchall():
        if leaderboards.code(name) == category:
            flight = flights.get(db, member.server_id, flight_id)
            found += steadiness.repeats(results.scores(db, flight), alias)
    return found


def missed(db: Connection, member: Member, scope: Scope, board: Leaderboard) -> set[int]:
    """The board's drinks that they have never had. It is never shared, so anonymous tastings count."""
    query = f"""SELECT item_id FROM revealed_pours WHERE {scope.audience.sees("flight_id")} AND sample_id IN (
                    SELECT sample_id FROM seats JOIN servings ON seat_id = id
                    WHERE taster_id = ?1 AND (score IS NOT NULL OR note IS NOT NULL)
                    UNION SELECT sample_id FROM seats JOIN marks ON seat_id = id WHERE taster_id = ?1
                    UNION SELECT id FROM bringers JOIN samples USING (bottle_id) WHERE taster_id = ?1
                    UNION SELECT sample_id FROM late_scores WHERE taster_id = ?1)"""
    on_board = leaderboards.items_on_board(db, scope, board)
    had = {on_board.get(item_id) for (item_id,) in db.execute(query, (tasters.find(db, member),))}
    return {item for item in board.drinks if item not in had}


def _by_scale(glasses: list[Tasted]) -> dict[float, list[float]]:
    scores = defaultdict(list)
    for tasted in glasses:
        scores[tasted.high].append(tasted.score)
    return scores


def _favourites(
    own: list[Tasted], drink_of: dict[int, drinks.Drink]
) -> tuple[list[Favourite], list[tuple[str, int]]]:
    """Rank their drinks and styles by how far the scores stand above what they usually give."""
    habit = {high: (fmean(scores), pstdev(scores) or 1) for high, scores in _by_scale(own).items()}
    pours: dict[str, list[Tasted]] = defaultdict(list)
    for tasted in own:
        if tasted.item_id:
            pours[drink_of[tasted.item_id].name].append(tasted)
    liking = {
        name: fmean((one.score - habit[one.high][0]) / habit[one.high][1] for one in glasses)
        for name, glasses in pours.items()
    }
    best = sorted((name for name in liking if liking[name] >= 0), key=lambda name: -liking[name])

    styles: dict[str, list[float]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for name, glasses in pours.items():
        if style := next(filter(None, (one.style for one in reversed(glasses))), None):
            styles[spelling.setdefault(name_key(style), style)].append(liking[name])
    liked = [
        style
        for style, likings in styles.items()
        if len(likings) >= _FEWEST_OF_A_STYLE and fmean(likings) > 1e-9
    ]
    liked.sort(key=lambda style: -fmean(styles[style]))
    return (
        [Favourite(name, _by_scale(pours[name])) for name in best[:_FAVOURITES]],
        [(style, len(styles[style])) for style in liked[:3]],
    )
