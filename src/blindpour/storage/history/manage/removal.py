"""Deleting tastings: one transaction takes them out of the history, and a sweep then clears their rows."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import wiping
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.short_writes import BATCH, Steps
from blindpour.storage.tasting.tasters import Member, require_manager


class Posted(Struct, frozen=True):
    """The ids of a tasting's messages."""

    channel_id: int | None
    screens: list[int]  # its board and results
    notices: list[int]


def _discard(db: Connection, server_id: int, column: str, value: int) -> None:
    chosen = f"SELECT id FROM tastings WHERE server_id = ? AND {column} = ?"
    query = f"UPDATE flights SET state = 'discarded', unposted = 0 WHERE tasting_id IN ({chosen})"
    db.execute(query, (server_id, value))
    db.execute(f"UPDATE tastings SET channel_id = NULL WHERE id IN ({chosen})", (server_id, value))


def deletable(db: Connection, manager: Member, audience: Audience, flight_id: int) -> list[PastFlight]:
    """The tasting's revealed flights, provided that deleting it would cut no other flight short."""
    require_manager(manager)
    revealed = archive.of_tasting(db, audience, flight_id)
    if archive.is_running(db, revealed[0]):
        raise Refusal(
            _(
                "Some of this tasting's flights are still to be revealed. Reveal or cancel them first, "
                "with `/tasting manage` in its channel. Nothing was deleted."
            )
        )
    return revealed


def discard_tasting(db: Connection, manager: Member, audience: Audience, flight_id: int) -> Posted:
    """Discard a tasting with all its flights, and return what it leaves in its channel."""
    past = deletable(db, manager, audience, flight_id)[0]
    query = """SELECT message_id, posts.kind IN ('board', 'result', 'overall') FROM posts
               JOIN flights ON flights.id = flight_id WHERE tasting_id = ? AND message_id IS NOT NULL"""
    messages = db.execute(query, (past.tasting_id,)).fetchall()
    screens = [message_id for message_id, is_screen in messages if is_screen]
    notices = [message_id for message_id, is_screen in messages if not is_screen]
    _discard(db, manager.server_id, "id", past.tasting_id)
    return Posted(past.channel_id, screens, notices)


def discard_import(db: Connection, manager: Member, import_id: int) -> None:
    require_manager(manager)
    _discard(db, manager.server_id, "import_id", import_id)
    db.execute("DELETE FROM imports WHERE server_id = ? AND id = ?", (manager.server_id, import_id))


def sweep(db: Connection, server_id: int) -> Steps:
    """Delete the rows of discarded tastings and of interrupted imports.

    It must not run beside an import in the same server.
    """
    query = """SELECT flights.id FROM flights JOIN tastings ON tastings.id = tasting_id
               WHERE server_id = ? AND state IN ('staged', 'discarded')"""
    if not (discarded := db.execute(query, (server_id,)).fetchall()):
        return
    for (flight_id,) in discarded:
        for (seat_id,) in db.execute("SELECT id FROM seats WHERE flight_id = ?", (flight_id,)).fetchall():
            query = """DELETE FROM servings WHERE seat_id = :seat AND sample_id IN (
                           SELECT sample_id FROM servings WHERE seat_id = :seat LIMIT :batch)"""
            while deleted := db.execute(query, {"seat": seat_id, "batch": BATCH}).rowcount:
                yield deleted
        db.execute("DELETE FROM flights WHERE id = ?", (flight_id,))
    query = """DELETE FROM tastings WHERE server_id = ?
               AND NOT EXISTS (SELECT 1 FROM flights WHERE tasting_id = tastings.id)"""
    db.execute(query, (server_id,))
    db.execute("DELETE FROM leaderboards WHERE server_id = ?", (server_id,))
    db.execute(
        """DELETE FROM tasters WHERE server_id = ? AND imported IS NOT NULL AND typed_at IS NULL
           AND NOT EXISTS (SELECT 1 FROM seats WHERE imported_as = tasters.id)""",
        (server_id,),
    )
    # An item that others were merged into stays while they do.
    query = """DELETE FROM items WHERE server_id = ?
               AND NOT EXISTS (SELECT 1 FROM bottles WHERE item_id = items.id)
               AND NOT EXISTS (SELECT 1 FROM items AS other WHERE other.merged_into = items.id)"""
    while db.execute(query, (server_id,)).rowcount:
        yield 0
    wiping.note_deletion(db)
