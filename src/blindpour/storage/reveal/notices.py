"""What the channel is told about scoring. A notice is stored before it is sent, and kept true afterwards."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.tasting.tastings import Tasting

Kind = Literal["reminder", "closing", "reopening"]


class Notice(Struct, frozen=True):
    id: int
    kind: Kind
    nonce: int
    message_id: int | None
    digest: str | None


def add(db: Connection, tasting: Tasting, kind: Kind) -> Tasting:
    db.execute("INSERT INTO notices (tasting_id, kind) VALUES (?, ?)", (tasting.id, kind))
    return results.mark_unposted(db, tasting)


def of(db: Connection, tasting: Tasting) -> list[Notice]:
    return rows.select(db, Notice, "SELECT * FROM notices WHERE tasting_id = ? ORDER BY id", tasting.id)


def record(db: Connection, notice: Notice, message_id: int, digest: str) -> None:
    rows.update(db, "notices", notice.id, message_id=message_id, digest=digest)


def drop(db: Connection, notice: Notice) -> None:
    db.execute("DELETE FROM notices WHERE id = ?", (notice.id,))
