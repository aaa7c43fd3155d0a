"""People: members, and the guests who score on their phones."""

import re
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.limits import one_line

NOBODY = 0  # in place of a taster's id
ERASED = ""  # in place of their name


class Member(Struct, frozen=True):
    """Someone on Discord, as the interaction at hand describes them."""

    server_id: int
    user_id: int
    name: str
    is_manager: bool = False
    role_ids: frozenset[int] = frozenset()


def called(name: str) -> str:
    """A stored name as it is shown. An erased one is empty, or only the " (2)" that a file had after it."""
    return _("Former member") + name if name[:1] in (ERASED, " ") else name


def erased_name(exported: str) -> str | None:
    """What is stored for a name from a file, if it is how exports call someone who was erased."""
    erased = re.fullmatch(r"Former member((?: \([0-9]+\))*)", exported)
    return erased[1] if erased else None


def find(db: Connection, member: Member) -> int | None:
    query = "SELECT id FROM tasters WHERE server_id = ? AND user_id = ?"
    row = db.execute(query, (member.server_id, member.user_id)).fetchone()
    return row["id"] if row else None


def enrol(db: Connection, member: Member, new_id: int | None = None) -> int:
    """The member's taster id, under their current name. A newcomer gets `new_id`, or else the next."""
    name = one_line(member.name) or "Nameless"
    query = "SELECT id, name FROM tasters WHERE server_id = ? AND user_id = ?"
    if known := db.execute(query, (member.server_id, member.user_id)).fetchone():
        if known["name"] != name:
            db.execute("UPDATE tasters SET name = ? WHERE id = ?", (name, known["id"]))
        return int(known["id"])
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (member.server_id,))
    return rows.insert(
        db, "tasters", id=new_id, server_id=member.server_id, user_id=member.user_id, name=name
    )


def has_twin_consent(db: Connection, member: Member) -> bool:
    query = "SELECT 1 FROM tasters WHERE id = ? AND twin_consent"
    return db.execute(query, (find(db, member),)).fetchone() is not None


def set_twin_consent(db: Connection, member: Member, consent: bool) -> None:
    taster_id = enrol(db, member) if consent else find(db, member)  # saying no stores nobody
    db.execute("UPDATE tasters SET twin_consent = ? WHERE id = ?", (consent, taster_id))


def stays_out(db: Connection, member: Member) -> bool:
    """Whether they have asked to be in no ranking of people."""
    query = "SELECT 1 FROM tasters WHERE id = ? AND unranked"
    return db.execute(query, (find(db, member),)).fetchone() is not None


def set_stays_out(db: Connection, member: Member, out: bool) -> None:
    taster_id = enrol(db, member) if out else find(db, member)
    db.execute("UPDATE tasters SET unranked = ? WHERE id = ?", (out, taster_id))


def require_manager(member: Member) -> None:
    if not member.is_manager:
        raise Refusal(_("Only a server manager can do that. It takes the Manage Server permission."))
