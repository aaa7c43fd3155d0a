"""What tasters wrote about revealed glasses, whether or not they scored them."""

from sqlite3 import Connection

from msgspec import Struct


class PastNote(Struct, frozen=True):
    taster: str
    score: float | None
    text: str


def on_sample(db: Connection, sample_id: int) -> list[PastNote]:
    """The notes and the comments on parts for one glass, from the highest score down."""
    query = """SELECT taster, score, note, alias, -1 AS part FROM revealed_notes WHERE sample_id = ?1
               UNION ALL
               SELECT taster, score, json_extract(parts, '$[' || number || '].name') || ': ' || comment,
                   alias, number
               FROM revealed_servings JOIN flights ON flights.id = revealed_servings.flight_id
               JOIN seats USING (flight_id, taster_id, alias)
               JOIN marks ON seat_id = seats.id AND marks.sample_id = ?1
               WHERE revealed_servings.sample_id = ?1 AND marks.kind = 'part' AND comment IS NOT NULL
               ORDER BY score DESC, alias, part"""
    return [PastNote(taster, score, text) for taster, score, text, _, _ in db.execute(query, (sample_id,))]
