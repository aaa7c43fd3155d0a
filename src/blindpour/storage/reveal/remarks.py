"""What the tasters wrote. A competition can have 250,000 comments, so each screen reads only its own."""

from collections.abc import Iterable, Iterator
from itertools import islice
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import formats
from blindpour.storage.db import rows
from blindpour.storage.tasting.flights import Flight

_MOST_TO_QUOTE_FROM = 25  # on one drink


class Remark(Struct, frozen=True, gc=False):
    """A note, or a comment after its part's name, that a taster entered for a glass."""

    seat_id: int
    glass: int
    score: float | None
    note: str
    part: int | None = None
    hidden_id: int | None = None  # set if a host has hidden it


def labelled(flight: Flight, part: int | None, text: str) -> str:
    """A note as it is, and a comment after its part's name."""
    return text if part is None else formats.labelled(flight.scoresheet.parts[part].label, text)


def _select(
    db: Connection, flight: Flight, chosen: str, ids: Iterable[int], with_hidden: bool = False
) -> list[Remark]:
    """The notes and then the comments of the servings that meet a condition on `:ids`."""
    values = {"flight": flight.id, "ids": rows.to_json(list(ids)), "anonymous": flight.anonymous}
    query = f"""SELECT seat_id, glass, score, note FROM weighed_servings
                WHERE {chosen} AND left_out IS NULL AND (alias IS NOT NULL OR NOT :anonymous)
                AND note IS NOT NULL ORDER BY glass, alias"""
    found = [Remark(*row) for row in db.execute(query, values)]
    if labels := [part.label for part in flight.scoresheet.parts]:
        query = f"""SELECT seat_id, glass, score, number, comment
                    FROM weighed_servings JOIN marks USING (seat_id, sample_id)
                    WHERE {chosen} AND left_out IS NULL AND alias AND kind = 'part' AND comment IS NOT NULL
                    ORDER BY glass, alias, number"""
        for seat_id, glass, score, number, comment in db.execute(query, values):
            found.append(Remark(seat_id, glass, score, formats.labelled(labels[number], comment), number))
    if with_hidden:
        query = f"""SELECT seat_id, glass, score, part, text, hidden_notes.id
                    FROM weighed_servings JOIN hidden_notes USING (seat_id, sample_id)
                    WHERE {chosen} AND left_out IS NULL ORDER BY glass, alias, part, hidden_notes.id"""
        for seat_id, glass, score, part, text, hidden_id in db.execute(query, values):
            found.append(Remark(seat_id, glass, score, labelled(flight, part, text), part, hidden_id))
    return found


def count_hidden(db: Connection, flight: Flight) -> int:
    query = """SELECT count(*) FROM seats JOIN hidden_notes ON seat_id = seats.id WHERE flight_id = ? AND (
                   SELECT left_out IS NULL FROM weighed_servings AS own
                   WHERE (own.seat_id, own.sample_id) = (hidden_notes.seat_id, hidden_notes.sample_id))"""
    return int(db.execute(query, (flight.id,)).fetchone()[0])


def by_seats(db: Connection, flight: Flight, seat_ids: Iterable[int]) -> list[Remark]:
    return _select(db, flight, "seat_id IN (SELECT value FROM json_each(:ids))", seat_ids)


def by_item(
    db: Connection, flight: Flight, items: Iterable[list[int]], with_hidden: bool = False
) -> Iterator[list[Remark]]:
    """For each item's glasses in turn, their remarks from the top score down, if they have any."""
    chosen = """sample_id IN (
        SELECT id FROM samples WHERE flight_id = :flight AND glass IN (SELECT value FROM json_each(:ids)))"""
    for glasses in items:
        if found := _select(db, flight, chosen, glasses, with_hidden):
            yield sorted(found, key=lambda remark: (remark.score is None, -(remark.score or 0)))


def to_quote(db: Connection, flight: Flight, ranked: list[list[int]], on_each: bool) -> list[Remark]:
    """Those that the channel may be shown: on each item, or on the best two and the worst that have any."""
    items = list(islice(map(_spread, by_item(db, flight, ranked)), None if on_each else 2))
    if not on_each and len(items) == 2:
        worst = _spread(next(by_item(db, flight, reversed(ranked))))
        items += [] if worst in items else [worst]
    return [remark for found in items for remark in found]


def _spread(remarks: list[Remark]) -> list[Remark]:
    """Thin out a crowd's remarks evenly, and keep the first and the last."""
    if len(remarks) <= _MOST_TO_QUOTE_FROM:
        return remarks
    step = (len(remarks) - 1) / (_MOST_TO_QUOTE_FROM - 1)
    return [remarks[round(place * step)] for place in range(_MOST_TO_QUOTE_FROM)]
