"""What tasters wrote about revealed glasses, whether or not they scored them."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience


class Note(Struct, frozen=True):
    taster: str
    score: float | None
    text: str


class NotedGlass(Struct, frozen=True):
    glass: int
    name: str | None
    notes: list[Note]


def on_sample(db: Connection, sample_id: int) -> list[Note]:
    """The notes on one glass, from the highest score down."""
    query = "SELECT taster, score, note FROM revealed_notes WHERE sample_id = ? ORDER BY score DESC, alias"
    return [Note(*row) for row in db.execute(query, (sample_id,))]


def of_tasting(db: Connection, audience: Audience, flight_id: int) -> tuple[PastFlight, list[NotedGlass]]:
    """The tasting, and those of its glasses that have notes."""
    past = archive.get(db, audience, flight_id)
    query = "SELECT sample_id, glass, name FROM revealed_pours WHERE flight_id = ? ORDER BY glass"
    glasses = []
    for sample_id, glass, name in db.execute(query, (past.id,)):
        if notes := on_sample(db, sample_id):
            glasses.append(NotedGlass(glass, name, notes))
    return past, glasses


def exist(db: Connection, past: PastFlight) -> bool:
    return db.execute("SELECT 1 FROM revealed_notes WHERE flight_id = ?", (past.id,)).fetchone() is not None
