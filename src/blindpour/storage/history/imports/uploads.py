"""An uploaded sheet on its way in, and the record of those that came in."""

from sqlite3 import Connection

from msgspec import Struct, json

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.tasting.tasters import Member, require_manager

_LINK_SECONDS = 24 * 3600  # as long as Discord honours a file's link


class ImportChoices(Struct, frozen=True):
    """What the manager has said about the sheet."""

    answers: dict[str, str] = {}  # to the reader's questions
    ignore: list[str] = []
    scale: str | None = None
    category: str | None = None  # of the tastings that the sheet gives none


class Upload(Struct, frozen=True):
    id: int
    filename: str
    url: str
    settings: ImportChoices


class Import(Struct, frozen=True):
    id: int
    filename: str
    uploaded_at: int
    tastings: int


def expire(db: Connection, now: int) -> None:
    """Forget the uploads that nobody went on with."""
    db.execute("DELETE FROM imports WHERE url IS NOT NULL AND uploaded_at < ?", (now - _LINK_SECONDS,))


def begin(db: Connection, manager: Member, filename: str, url: str, settings: ImportChoices, now: int) -> int:
    require_manager(manager)
    expire(db, now)
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (manager.server_id,))
    file = {"filename": filename, "url": url, "settings": rows.to_json(settings)}
    return rows.insert(db, "imports", server_id=manager.server_id, uploaded_at=now, **file)


def pending(db: Connection, manager: Member, upload_id: int) -> Upload:
    require_manager(manager)
    query = "SELECT * FROM imports WHERE server_id = ? AND id = ?"
    if not (row := db.execute(query, (manager.server_id, upload_id)).fetchone()):
        raise Refusal(_("That upload is no longer here. Please run `/import` with the file again."))
    if row["url"] is None:
        raise Refusal(_("That file has been imported already. `/import` without a file can undo it."))
    return Upload(row["id"], row["filename"], row["url"], json.decode(row["settings"], type=ImportChoices))


def is_imported(db: Connection, server_id: int, upload_id: int) -> bool:
    query = "SELECT 1 FROM imports WHERE server_id = ? AND id = ? AND url IS NULL"
    return db.execute(query, (server_id, upload_id)).fetchone() is not None


def adjust(db: Connection, manager: Member, upload_id: int, settings: ImportChoices) -> None:
    rows.update(db, "imports", pending(db, manager, upload_id).id, settings=rows.to_json(settings))


def cancel(db: Connection, manager: Member, upload_id: int) -> None:
    db.execute("DELETE FROM imports WHERE id = ?", (pending(db, manager, upload_id).id,))


def finish(db: Connection, manager: Member, upload_id: int) -> None:
    """Let all of an upload's staged tastings into the history, in this one transaction."""
    rows.update(db, "imports", pending(db, manager, upload_id).id, url=None, settings="{}")
    query = """UPDATE flights SET state = 'revealed'
               WHERE state = 'staged' AND tasting_id IN (SELECT id FROM tastings WHERE import_id = ?)"""
    db.execute(query, (upload_id,))


def imported(db: Connection, manager: Member) -> list[Import]:
    """The sheets that the server has imported, newest first."""
    require_manager(manager)
    query = """SELECT imports.id, filename, uploaded_at, count(DISTINCT tasting_id) AS tastings
               FROM imports JOIN full_flights ON import_id = imports.id
               WHERE imports.server_id = ? AND state = 'revealed'
               GROUP BY imports.id ORDER BY imports.id DESC"""
    return rows.select(db, Import, query, manager.server_id)
