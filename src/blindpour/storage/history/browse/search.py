"""Finding past tastings by their title, year or category, or by a drink in them."""

import re
import string
from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import Drink
from blindpour.storage.names import name_key

_LONGEST = 40  # characters that count, so that a search fits in a button's id
_WORD = re.compile(rf"\d+|[^\d\s{re.escape(string.punctuation)}]+")
_SPELT_OUT_UMLAUT = re.compile("(?<=[aou])e")
_ALIKE = 75  # percent: "Lafroig" is Laphroaig
_SHORTEST_TELLING = 4  # letters: a shorter word, such as "the" or "old", says too little about a name
_MOST_CLOSE = 5  # names that are offered when none holds all the words


class Found(Struct, frozen=True):
    drinks: list[Drink]  # closest first
    titled: list[list[PastFlight]]  # each tasting's flights, the newest tasting first
    tastings: list[list[PastFlight]]  # those, and the ones that poured one of the drinks
    is_exact: bool = True  # or else nothing holds all the words, and these come closest


class _Glass(Struct, frozen=True):
    flight_id: int
    drink: Drink
    name: str  # as it was typed that night
    details: str


def terms(typed: str) -> str:
    """The words to look for, without case and accents, and without what would break a button's id."""
    words = " ".join(map(name_key, typed.split()))
    return " ".join(re.sub("[:#]", " ", words).split())[:_LONGEST]


def _words(text: str) -> list[str]:
    """Split at punctuation and around numbers, as in "16yo" and "St. Bernardus"."""
    return _WORD.findall(" ".join(map(name_key, text.split())).replace("'", ""))


def _without_umlauts(word: str) -> str:
    """Make "Koelsch" the same as "Kölsch", whose accent is gone by now."""
    return _SPELT_OUT_UMLAUT.sub("", word)


def _missing(words: list[str], text: str) -> list[str]:
    """The words that are nowhere in the text, whatever its spacing."""
    own = _words(text)
    as_written, shortened = "".join(own), "".join(map(_without_umlauts, own))
    absent = [word for word in words if word not in as_written]
    return [word for word in absent if len(word) < 3 or _without_umlauts(word) not in shortened]


def find(db: Connection, audience: Audience, typed: str) -> Found:
    revealed = archive.revealed_flights(db, audience)
    every = archive.by_tasting(revealed)[::-1]
    if not terms(typed):
        return Found([], every, every)
    words = _words(terms(typed)) or [terms(typed)]
    drink_of = drinks.by_item(db, audience)
    query = f"""SELECT flight_id, item_id, name, coalesce(style, '') || ' ' || coalesce(origin, '')
                FROM revealed_pours
                WHERE server_id = ? AND item_id IS NOT NULL AND {audience.sees("flight_id")}"""
    found = db.execute(query, (audience.server_id,))
    glasses = [_Glass(flight_id, drink_of[item_id], *text) for flight_id, item_id, *text in found]

    named, titled, poured = _holding_all(words, revealed, glasses)
    if not (is_exact := bool(named or titled)):
        named, titled, poured = _closest(words, revealed, glasses)
    return Found(
        named,
        [flights for flights in every if any(past.id in titled for past in flights)],
        [flights for flights in every if any(past.id in titled or past.id in poured for past in flights)],
        is_exact,
    )


_Hits = tuple[list[Drink], set[int], set[int]]  # drinks, the flights found by title, and those by a drink


def _holding_all(words: list[str], revealed: list[PastFlight], glasses: list[_Glass]) -> _Hits:
    """What holds all the words. A flight's year and category narrow the search, as in "Orval 2024"."""
    unfiled = {}  # by flight id: the words that are not its year or category
    for past in revealed:
        year = past.date and str(past.date.year)
        unfiled[past.id] = [word for word in _missing(words, past.category or "") if word != year]
    titled = {past.id for past in revealed if not _missing(unfiled[past.id], past.full_title)}
    spellings: dict[Drink, set[str]] = {}
    for glass in glasses:
        spellings.setdefault(glass.drink, {glass.drink.name}).add(glass.name)
    unnamed = {drink: [_missing(words, name) for name in names] for drink, names in spellings.items()}
    hits = []
    for glass in glasses:
        for rest in unnamed[glass.drink]:
            rest = _missing(rest, glass.details) if rest and glass.details.strip() else rest
            if rest != words and not any(word in unfiled[glass.flight_id] for word in rest):
                hits.append(glass)
    by_name = {drink for drink, rests in unnamed.items() if [] in rests}
    named = sorted({hit.drink for hit in hits}, key=lambda one: (one not in by_name, len(one.name), one.name))
    return named, titled, {hit.flight_id for hit in hits}


def _closest(words: list[str], revealed: list[PastFlight], glasses: list[_Glass]) -> _Hits:
    """The few drinks and titles that are most like the words, which may be misspelt or a whole label."""
    names = {name for glass in glasses for name in (glass.name, glass.drink.name)}
    names |= {name for past in revealed for name in (past.title, past.category) if name}
    close = _most_alike(words, names)
    named = [glass.drink for name in close for glass in glasses if name in (glass.name, glass.drink.name)]
    named = list(dict.fromkeys(named))
    titled = {past.id for past in revealed if past.title in close or past.category in close}
    return named, titled, {glass.flight_id for glass in glasses if glass.drink in named}


def _most_alike(words: list[str], names: set[str]) -> list[str]:
    """Rank names by the share of their words that was typed, plus the share of the typed words they have.

    A name counts only if its first telling word, or the first that was typed, is among those in common.
    """
    from rapidfuzz import fuzz, process  # late, so that an idle bot does not hold it in memory

    words_of = {name: own for name in names if (own := _words(name))}
    known = list({word for own in words_of.values() for word in own if _is_telling(word)})
    meant = {word: {word} for word in words}  # what each typed word may stand for
    for word in filter(_is_telling, words):
        alike = process.extract(word, known, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
        meant[word].update(other for other, *_ in alike)
    anything_meant = set().union(*meant.values())
    shares = {}
    for name, own in words_of.items():
        if _first_telling(own) in anything_meant or not meant[_first_telling(words)].isdisjoint(own):
            of_name = sum(word in anything_meant for word in own) / len(own)
            shares[name] = of_name + sum(not meant[word].isdisjoint(own) for word in words) / len(words)
    return sorted(shares, key=lambda name: (-shares[name], name))[:_MOST_CLOSE]


def _is_telling(word: str) -> bool:
    return len(word) >= _SHORTEST_TELLING and not word.isdigit()


def _first_telling(words: list[str]) -> str:
    return next(filter(_is_telling, words), words[0])
