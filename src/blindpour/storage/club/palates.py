"""One member's own scores across tastings. Anonymous tastings stay out: a palate can be shared."""

from collections import Counter, defaultdict
from sqlite3 import Connection
from statistics import fmean, pstdev

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import tasters
from blindpour.storage.club import drinks, leaderboards
from blindpour.storage.names import name_key
from blindpour.storage.tasters import Member

_FAVOURITES = 5
_FEWEST_OF_A_STYLE = 3  # drinks


class Tasted(Struct, frozen=True):
    tasting_id: int
    category: str | None
    high: float
    item_id: int | None
    style: str | None
    score: float


class Palate(Struct, frozen=True):
    taster_id: int
    category: int
    categories: dict[int, str]  # all that they have tasted in
    tastings: int
    scores: int
    drinks: list[tuple[str, Tasted]]  # best first, each with their latest score for it
    styles: list[tuple[str, int]]  # those above their own average, each with its number of drinks
    consents: bool
    willing: dict[int, str]  # the members who agreed to be named as twins


def load(db: Connection, member: Member, category: int | None) -> Palate:
    """Without a category, it is the one in which they have scored most."""
    taster_id = tasters.find(db, member)
    query = """SELECT tasting_id, category, high, item_id, style, score
               FROM revealed_scores JOIN tastings ON tastings.id = tasting_id
               WHERE taster_id = ? AND NOT tastings.anonymous ORDER BY held_at, tasting_id"""
    every = [Tasted(*row) for row in db.execute(query, (taster_id,))]
    if taster_id is None or not every:
        raise Refusal(
            "You have no revealed scores here yet, and anonymous tastings never count. If you are in an "
            "imported sheet, a server manager can link your name with `/import`."
        )
    counts = Counter(leaderboards.code(tasted.category) for tasted in every)
    if category is None or category not in counts:
        [(category, _)] = counts.most_common(1)
    own = [tasted for tasted in every if leaderboards.code(tasted.category) == category]
    query = "SELECT id, name FROM tasters WHERE server_id = ? AND twin_consent AND user_id IS NOT NULL"
    return Palate(
        taster_id,
        category,
        {leaderboards.code(one.category): one.category or leaderboards.UNCATEGORISED for one in every},
        len({tasted.tasting_id for tasted in own}),
        len(own),
        *_favourites(own, drinks.matching(db, member.server_id, [])),
        tasters.has_twin_consent(db, member),
        dict(db.execute(query, (member.server_id,)).fetchall()),
    )


def _favourites(
    own: list[Tasted], drink_of: dict[int, drinks.Drink]
) -> tuple[list[tuple[str, Tasted]], list[tuple[str, int]]]:
    """By how far a score stands above what they usually give on that scale."""
    on_scale = defaultdict(list)
    for tasted in own:
        on_scale[tasted.high].append(tasted.score)
    habit = {high: (fmean(scores), pstdev(scores) or 1) for high, scores in on_scale.items()}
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
    liked = [style for style, of in styles.items() if len(of) >= _FEWEST_OF_A_STYLE and fmean(of) > 1e-9]
    liked.sort(key=lambda style: -fmean(styles[style]))
    return (
        [(name, pours[name][-1]) for name in best[:_FAVOURITES]],
        [(style, len(styles[style])) for style in liked[:3]],
    )
