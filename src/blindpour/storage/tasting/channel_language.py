"""The language of what a server's channels see. It is English until a manager chooses another."""

from sqlite3 import Connection

from blindpour.languages import AVAILABLE, ENGLISH, Language
from blindpour.storage.tasting.tasters import Member, require_manager


def chosen(db: Connection, server_id: int) -> Language | None:
    """None until a manager has been asked."""
    row = db.execute("SELECT language FROM servers WHERE id = ?", (server_id,)).fetchone()
    return AVAILABLE.get(row["language"], ENGLISH) if row and row["language"] else None


def of_server(db: Connection, server_id: int) -> Language:
    return chosen(db, server_id) or ENGLISH


def choose(db: Connection, manager: Member, language: Language) -> None:
    require_manager(manager)
    query = """INSERT INTO servers (id, language) VALUES (?, ?)
               ON CONFLICT DO UPDATE SET language = excluded.language"""
    db.execute(query, (manager.server_id, language.code))


def record_offer(db: Connection, manager: Member) -> None:
    """Keep what stands, so that no manager is asked again."""
    choose(db, manager, of_server(db, manager.server_id))
