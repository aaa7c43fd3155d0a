"""The guessing game. It shares the scores' secrecy, and never touches the ranking."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from sqlite3 import Connection
from statistics import fmean

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import bottles, flights, samples
from blindpour.storage.tasting.flights import Flight, Guessing
from blindpour.storage.tasting.tasters import Member

_OVER = "The answers are out, so guessing is over."


class BestGuess(Struct, frozen=True):
    seat_ids: list[int]
    glasses: int
    figure: float  # names right, or the typical factor between guess and price


def set_game(db: Connection, host: Member, flight_id: int, game: Guessing | None) -> None:
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if game and flight.revision:
        raise Refusal(_OVER)
    if game and flight.plan == "shares":
        raise Refusal("Guessing needs everyone to taste every glass. Change the plan first.")
    contents = samples.of(db, flight).values()
    # The line-up is fixed once: a name that joined it later would give away the glass that joined with it.
    if game == "lineup" and not any(sample.in_lineup for sample in contents):
        counted = [sample for sample in contents if not sample.voided]
        if not all(sample.name for sample in counted):
            first = "Choose who pours" if bottles.waiting(db, flight) else "Name every glass"
            raise Refusal(f"{first} first: the line-up is made from the glasses' names.")
        if len({name_key(sample.name or "") for sample in counted}) < 2:
            raise Refusal("A line-up needs two different drinks, or it gives the answer away.")
        db.execute("UPDATE samples SET in_lineup = NOT voided WHERE flight_id = ?", (flight.id,))
    flights.change(db, flight, guessing=game)


def lineup(db: Connection, flight: Flight) -> list[str]:
    """Alphabetical, and empty unless the host has published it."""
    if flight.guessing != "lineup":
        return []
    names = sorted(
        sample.name for sample in samples.of(db, flight).values() if sample.in_lineup and sample.name
    )
    return [name for _, name in sorted({name_key(name): name for name in names}.items())]


def lineup_glasses(db: Connection, flight: Flight) -> list[int]:
    return [
        glass for glass, sample in samples.of(db, flight).items() if sample.in_lineup and not sample.voided
    ]


def _save(db: Connection, member: Member, turn: Turn, game: Guessing, guess: str | float | None) -> None:
    flight, key = scores.cell(db, member, turn)
    if flight.revision:
        raise Refusal(_OVER)
    if flight.guessing != game:
        raise Refusal("The host has changed the guessing game. Open your pad again.")
    if isinstance(guess, str) and guess not in lineup(db, flight):
        raise Refusal("That drink is no longer in the line-up. Open your pad again.")
    kind = "name" if game == "lineup" else "price"
    is_blind = scores.is_blind(db, *key)
    query = f"""SELECT 1 FROM servings
                WHERE seat_id = ? AND sample_id = ? AND {kind}_guess_counts AND guessed_{kind} IS NOT ?
                AND guessed_{kind} IS NOT NULL"""
    if not is_blind and db.execute(query, (*key, guess)).fetchone():  # or they could drop their worst
        raise Refusal(
            f"You have seen glass {turn.glass}'s answer since, so that guess stays. Nothing was changed."
        )
    db.execute(
        f"""UPDATE servings SET guessed_{kind} = ?1, {kind}_guess_counts = ?2
            WHERE seat_id = ?3 AND sample_id = ?4 AND guessed_{kind} IS NOT ?1""",
        (guess, is_blind, *key),
    )


def save_name(db: Connection, member: Member, turn: Turn, name: str) -> None:
    _save(db, member, turn, "lineup", name)


def save_prices(db: Connection, member: Member, prices: dict[Turn, float | None]) -> None:
    if 0 in prices.values():
        raise Refusal("A guess must be more than 0. To pass, leave the line empty. Nothing was changed.")
    for turn, price in prices.items():
        if price != _stored_price(db, member, turn):  # a blank takes a guess back
            _save(db, member, turn, "price", price)


def _stored_price(db: Connection, member: Member, turn: Turn) -> float | None:
    entry = pads.load(db, member, turn.flight_id).person(turn.guest).entries.get(turn.glass)
    return entry.guessed_price if entry else None


def best(db: Connection, flight: Flight) -> BestGuess | None:
    """A guess counts if its maker was blind to the glass when they made it."""
    contents = {sample.id: sample for sample in samples.of(db, flight).values() if not sample.voided}
    kind = "name" if flight.guessing == "lineup" else "price"
    query = f"""SELECT seat_id, sample_id, guessed_{kind} FROM seats JOIN servings ON seat_id = seats.id
                WHERE flight_id = ? AND NOT excluded AND {kind}_guess_counts"""
    marks: dict[int, list[float]] = defaultdict(list)
    for seat_id, sample_id, guess in db.execute(query, (flight.id,)):
        if not guess or not (sample := contents.get(sample_id)):
            continue
        if kind == "name" and sample.name and sample.in_lineup:
            marks[seat_id].append(name_key(guess) == name_key(sample.name))
        elif kind == "price" and sample.price:
            marks[seat_id].append(abs(math.log(guess / sample.price)))
    if kind == "name":
        right = {seat_id: sum(hits) for seat_id, hits in marks.items() if any(hits)}
        return _winners(right, max, sum(sample.in_lineup for sample in contents.values()))
    priced = sum(bool(sample.price) for sample in contents.values())
    needed = min(prices_needed(priced), max(map(len, marks.values()), default=0))
    off = {}
    for seat_id, errors in marks.items():
        if len(errors) >= needed:
            off[seat_id] = round(math.exp(fmean(errors)), 6)
    return _winners(off, min, priced)


def prices_needed(glasses: int) -> int:
    """One lucky guess must not beat a full card, so it takes more than half of the glasses to compete."""
    return glasses // 2 + 1


def _winners(
    figures: dict[int, float], pick: Callable[[Iterable[float]], float], glasses: int
) -> BestGuess | None:
    if not figures:
        return None
    top = pick(figures.values())
    return BestGuess([seat_id for seat_id, figure in figures.items() if figure == top], glasses, top)
