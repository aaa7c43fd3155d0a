"""How much is stored about one member, as `/privacy` sums it up."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.privacy import erasure
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.flights import UNFINISHED
from blindpour.storage.tasting.tasters import Member


class Holdings(Struct, frozen=True):
    stored: bool
    other_servers: int
    unlinked_sheets: bool  # an imported sheet may hold them under a name that nobody has tied to them
    twin_consent: bool = False
    stays_out: bool = False  # of the rankings of people
    tastings: int = 0
    scores: int = 0
    notes: int = 0
    guests: list[str] = []
    sheet_names: list[str] = []
    running: list[str] = []  # titles of the unfinished tastings that they have a part in
    hosting: list[str] = []


def guest_names(db: Connection, taster_id: int) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM tasters WHERE sponsor_id = ?", (taster_id,))]


def sheet_names(db: Connection, taster_id: int) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM tasters WHERE linked_to = ?", (taster_id,))]


def count_for(db: Connection, member: Member) -> Holdings:
    elsewhere = erasure.taster_ids(db, member.user_id)
    query = "SELECT 1 FROM tasters WHERE server_id = ? AND imported = 'name' AND linked_to IS NULL"
    unlinked_sheets = db.execute(query, (member.server_id,)).fetchone() is not None
    if not (taster_id := elsewhere.pop(member.server_id, None)):
        return Holdings(stored=False, other_servers=len(elsewhere), unlinked_sheets=unlinked_sheets)
    query = f"""SELECT count(score), count(note) FROM seats JOIN servings ON seat_id = id
                WHERE taster_id IN ({erasure.THEMSELVES})"""
    scores, notes = db.execute(query, (taster_id,)).fetchone()
    query = f"""SELECT count(*) FROM seats JOIN hidden_notes ON seat_id = seats.id
                WHERE part IS NULL AND taster_id IN ({erasure.THEMSELVES})"""
    notes += db.execute(query, (taster_id,)).fetchone()[0]
    tastings = erasure.involving(db, taster_id)
    running = [flight for flight in tastings if flight.state in UNFINISHED]
    return Holdings(
        stored=True,
        other_servers=len(elsewhere),
        unlinked_sheets=unlinked_sheets,
        twin_consent=tasters.has_twin_consent(db, member),
        stays_out=tasters.stays_out(db, member),
        tastings=len({flight.tasting_id for flight in tastings}),
        scores=scores,
        notes=notes,
        guests=guest_names(db, taster_id),
        sheet_names=sheet_names(db, taster_id),
        running=list(dict.fromkeys(flight.title for flight in running if flight.state != "showing")),
        hosting=list(dict.fromkeys(flight.title for flight in running if flight.host_id == taster_id)),
    )
