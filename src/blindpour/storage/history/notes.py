"""What tasters wrote about revealed glasses, whether or not they scored them."""

from sqlite3 import Connection

from msgspec import Struct


class Note(Struct, frozen=True):
    taster: str
    score: float | None
    text: str


def on_sample(db: Connection, sample_id: int) -> list[Note]:
    """The notes on one glass, from the highest score down."""
    query = "SELECT taster, score, note FROM revealed_notes WHERE sample_id = ? ORDER BY score DESC, alias"
    return [Note(*row) for row in db.execute(query, (sample_id,))]
