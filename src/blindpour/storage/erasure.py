"""Erasing a person: who they were and what they wrote goes, and revealed rankings stand."""

from sqlite3 import Connection

from blindpour.storage import rows, traces
from blindpour.storage.tastings import Tasting

FORMER_MEMBER = "Former member"

# Guests go with their sponsor, who typed all that is known of them, and have no other way to ask.
_PEOPLE = "SELECT id FROM tasters WHERE id = ?1 OR sponsor_id = ?1"
_SEATS = f"SELECT id FROM seats WHERE taster_id IN ({_PEOPLE})"
# Scores that no result holds yet are deleted, or whoever scored again would count twice.
_UNRANKED_SEATS = f"""{_SEATS} AND alias IS NULL
    AND (SELECT state FROM tastings WHERE id = tasting_id) != 'revealed'"""

# A bagger and a pourer keep their posts: a pourer without a bagger would be shown the names.
_STEPS = (
    f"DELETE FROM scores WHERE seat_id IN ({_UNRANKED_SEATS})",
    f"""DELETE FROM seats WHERE id IN ({_UNRANKED_SEATS})
        AND NOT EXISTS (SELECT 1 FROM bottles WHERE seat_id = seats.id)""",
    f"UPDATE scores SET note = NULL WHERE seat_id IN ({_SEATS})",
    "UPDATE seats SET cohost = 0 WHERE taster_id = ?1",
    "UPDATE tastings SET host_id = NULL WHERE host_id = ?1",
    f"""UPDATE tasters SET user_id = NULL, sponsor_id = NULL, name = '{FORMER_MEMBER}', twin_consent = 0
        WHERE id IN ({_PEOPLE})""",
)


def taster_ids(db: Connection, user_id: int) -> dict[int, int]:
    """By server. This is the one look across servers, and only the person themselves gets it."""
    query = "SELECT server_id, id FROM tasters WHERE server_id IN (SELECT id FROM servers) AND user_id = ?"
    return dict(db.execute(query, (user_id,)).fetchall())


def names(db: Connection, user_id: int) -> list[str]:
    return [name for (name,) in db.execute("SELECT DISTINCT name FROM tasters WHERE user_id = ?", (user_id,))]


def involving(db: Connection, taster_id: int) -> list[Tasting]:
    """The tastings that a person or their guests had any part in, oldest first."""
    query = f"""SELECT * FROM tastings WHERE host_id = ?1 OR pourer_id = ?1 OR bagger_id = ?1
                OR id IN (SELECT tasting_id FROM seats WHERE taster_id IN ({_PEOPLE})) ORDER BY held_at, id"""
    return rows.select(db, Tasting, query, taster_id)


def erase(db: Connection, user_id: int, server_id: int | None = None) -> list[Tasting]:
    """In one server or in all. Returns the tastings that they had a part in."""
    touched = []
    for server, taster_id in taster_ids(db, user_id).items():
        if server_id in (None, server):
            touched += involving(db, taster_id)
            for step in _STEPS:
                db.execute(step, (taster_id,))
            traces.note_deletion(db)
    return touched
