"""All that the walk knows of the bot's words, commands and tables. The rest it finds on the screens."""

import re
from dataclasses import dataclass

from blindpour.bot.ui.routing import _handlers
from blindpour.bot.ui.text import plain
from blindpour.storage.reveal import overall, reveals

FAILURE = "Something went wrong"
ERASED = "Former member"
TRIANGLE = re.compile(r"^\*\*(\d+) of (\d+)\*\* found the odd one", re.MULTILINE)
MEDAL = "🥇"
# A name and its figure.
PLACE = re.compile(
    r"^(?:[🥇🥈🥉🥂]|=?\d+\\\.) (?:Glass[^·*\n]+ · )?\*\*(.+)\*\* · (?:mean place )?(\S+)$", re.MULTILINE
)
AWARD = re.compile(r"^[^\w\s*#>ℹ⚠🔁🥇🥈🥉-]+ ([\w ]+): (.+)$", re.MULTILINE)  # a title and its holder

START, MANAGE, REVEAL, EXPORT, IMPORT = "tasting start", "tasting manage", "reveal", "export", "import"
BRING, HELP = "tasting bring", "help"
LANGUAGE = "language"  # an option and a menu, which a walk leaves alone as it reads only its own language
CALENDAR = {"format": "calendar"}
AHEAD = [{"when": "2h"}, {"when": "23 hours"}, {"when": "Friday 8pm (Berlin)"}]
UNSCORED = [{"format": "evening", "scale": "ranking"}, {"format": "triangle", "samples": 2}]
SCORING_ROUTE, ANY_FLIGHT_ROUTE = "pad", "nextpad"
REOPEN_ROUTE, PANEL_ROUTE = "reopen", "host"
# A way from the panel that is too long to be found by chance.
TO_PAPER = ["people", "paper", "ballots?", "ballots?", "readback", "ballot?"]
TO_NAMES, TO_REVEAL = ["names?"], ["reveal!"]
TO_PHOTOS = ["glasses", "photos", "photoof", "photo?", "unphoto"]
FROM_A_RESULT = [["allnotes", "hidenote", "unhidenote"], ["picture", "report"]]
A_NOTE = "score", {"sample": "1", "score": "3", "note": "Malty"}
ON_PAPER = {"format": "evening", "samples": 3, "scale": "1-5/1"}
OVERALL = " · overall"
# Routes that much else depends on, with how much of a new route's appeal they keep.
FAVOURITES = {"names?": 0.25, "details?": 0.05, "guessing": 0.15, "guess": 0.3}

# What people type into a box or an option whose key has this word. Others get a drink's name or a secret.
ANSWERS = {
    "samples": [2, 3, 3, 3, 4],
    "flights": ["Whites: 1", "Reds: 2", "Sweet: 1", "Cheese: 2", "Whites", "Reds"],
    "ballots": ["Sam: 3 4", "Sam: 2 1 3", "Tess: 1 3 2", "Tess [1]: 2", "Uma: 1 - 2 3", "Vic: 2 9 / - / 1 5"],
    "people": ["Sam", "Tess", "Uma"],
    "entrants": ["Sam", "Tess", "Olga"],
    "sample": ["1", "2", "3"],
    "scale": ["1-5/1", "1-10/1", "0-100/1", "0-100/0.1", "Nose 3, Body 40", "ranking"],
    "scoresheet": ["1-5/1", "Nose 3, Body 40", "Look 1-2, Taste 5/0.5"],
    "score": ["1", "2", "3", "4", "5", "3,5", "2 4"],
    "price": ["2", "3.30", "4,50", "9", "12", "1 €"],
    "questions": ["Bottle", "Price", "Age within 10", "Cask: Oak, Steel"],
    "q_": ["8", "12", "4,5", "Oak", "Islay"],
    "when": ["10 min", "2h", "+1h", "21:00"],
    "days": ["2", "3", "3"],
    "first": ["today", "today", "tomorrow"],
    "time": ["0:00", "0:00", "6pm"],
    "stay": ["1", "2"],
    "category": ["beer", "Beer", "wine"],
    "year": [2025, 2026],
    "search": ["Orval", "a", "Secret"],
    "zone": ["America/Los_Angeles", "Europe/Berlin"],
    "encoding": ["", "utf-8"],
}

# Tables and columns that hold nothing which anyone entered.
BOOKKEEPING = ("meta", "sqlite_sequence", "leaderboards", "unposted", "digest")

_FLIGHTS = """SELECT id, server_id, channel_id, state, revision, anonymous, title,
              questions LIKE '%"bottle"%', open_to_all, tasting_id, is_upcoming
              FROM full_flights WHERE channel_id IS NOT NULL"""
_POSTS = "SELECT message_id, revision FROM posts WHERE flight_id = ? AND kind = 'result'"
_NOTES = """SELECT note FROM servings JOIN seats ON seats.id = seat_id WHERE flight_id = ?1 UNION ALL
            SELECT comment FROM marks JOIN seats ON seats.id = seat_id WHERE flight_id = ?1 UNION ALL
            SELECT text FROM hidden_notes JOIN seats ON seats.id = seat_id WHERE flight_id = ?1"""
# Where there are several flights, a bottle may be poured in any of them. A final pours others' drinks.
_DRINKS = """SELECT bottles.name, style, origin FROM bottles JOIN flights USING (tasting_id)
             WHERE flights.id = ?1 AND (coalesce(typed_name, stock_name) IS NULL
                 OR bottles.id IN (SELECT bottle_id FROM samples WHERE flight_id = ?1))"""
_POURERS = """SELECT user_id FROM full_flights JOIN tasters ON tasters.id IN (pourer_id, bagger_id)
              WHERE full_flights.id = ?"""

_LOCKED = """SELECT coalesce(sponsors.user_id, tasters.user_id), samples.name, style, origin
             FROM full_samples AS samples JOIN servings ON sample_id = samples.id
             JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
             LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
             WHERE samples.flight_id = ? AND locked"""
# A host who asks for the list of brought bottles is recorded as knowing them.
_LISTED = """SELECT user_id, bottles.name FROM flights JOIN bottles USING (tasting_id)
             JOIN seats ON flight_id = flights.id JOIN tasters ON tasters.id = taster_id
             WHERE flights.id = ? AND knows_bottles AND listed_by IS NOT NULL"""


@dataclass
class Flight:
    """What is stored about glasses that are revealed together."""

    id: int
    server_id: int
    channel_id: int
    state: str
    revision: int
    anonymous: bool
    title: str
    names_are_public: bool
    open_to_all: bool
    tasting_id: int
    is_upcoming: bool
    posts: dict[int, int]  # the revision that each message shows
    notes: str
    drinks: str
    pourers: set[int]
    granted: list[tuple]  # a user, and a drink that they may see: they locked its glass or opened the list

    @property
    def revealed(self):
        return self.state == "revealed"

    @property
    def scoring(self):
        return self.state == "open"

    @property
    def showing(self):
        return self.state == "showing"

    @property
    def unfinished(self):
        return self.state in ("planned", "open", "closed", "showing")

    @property
    def unveiled(self):
        return self.state in ("showing", "revealed")


def routes():
    return set(_handlers)


def route_of(custom_id):
    return re.split("[:#]", custom_id)[0]


def flights(db):
    found, cursor = [], db.cursor()
    cursor.row_factory = None  # plain tuples, whose text shows what they hold
    for row in cursor.execute(_FLIGHTS).fetchall():
        posts, notes, drinks, pourers, locked, listed = (
            cursor.execute(query, row[:1]).fetchall()
            for query in (_POSTS, _NOTES, _DRINKS, _POURERS, _LOCKED, _LISTED)
        )
        pouring = {user for (user,) in pourers}
        found.append(Flight(*row, dict(posts), str(notes), str(drinks), pouring, locked + listed))
    return found


def overall_posts(db, tasting_id):
    """The messages of all its overall rankings, and the one that should stand."""
    whole = overall.current(db, tasting_id)
    query = "SELECT overall_id, message_id FROM posts WHERE flight_id = ? AND kind = 'overall'"
    messages = dict(db.execute(query, (tasting_id,)).fetchall())
    return list(messages.values()), whole and messages.get(whole.stored.id)


def hidden_notes(db):
    """Their texts, once the channel has had its chance to catch up."""
    query = """SELECT text FROM hidden_notes JOIN seats ON seats.id = seat_id
               JOIN flights ON flights.id = flight_id WHERE NOT unposted"""
    return " ".join(text for (text,) in db.execute(query))


def ranking_in(text):
    return PLACE.findall(text) or TRIANGLE.findall(text)


def stored_ranking(db, flight):
    """Names and figures, as `ranking_in` should find them."""
    reveal = reveals.for_buttons(db, flight.server_id, flight.id)
    result = reveal.result
    if result.triangle:
        return [(str(result.triangle.right), str(len(result.tasters)))]
    return [
        (plain(reveal.name(item.id), 80), result.scale.format_average(score))
        for item in result.items
        if (score := result.score(item)) is not None
    ]
