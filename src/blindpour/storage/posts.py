"""Which messages show a result, so that it is posted once and redrawn in place."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage import results, rows, tastings
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import Tasting

RANKING = 0  # the step of the full result; the places of a one-by-one reveal count from 1


class Post(Struct, frozen=True):
    step: int
    message_id: int
    digest: str | None = None


def of(db: Connection, tasting: Tasting) -> dict[int, Post]:
    """The latest revision's posts. It inherits a placeholder that an earlier one never got to fill."""
    query = """SELECT * FROM posts WHERE tasting_id = ? AND (revision = ? OR (digest IS NULL AND step = 0))
               ORDER BY revision"""
    return {post.step: post for post in rows.select(db, Post, query, tasting.id, tasting.revision)}


def record(db: Connection, tasting: Tasting, post: Post) -> None:
    values = (tasting.id, tasting.revision, post.step, post.message_id, post.digest)
    db.execute("DELETE FROM posts WHERE tasting_id = ? AND revision = ? AND step = ?", values[:3])
    db.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, 0)", values)


def unposted(db: Connection) -> list[Tasting]:
    return rows.select(db, Tasting, "SELECT * FROM tastings WHERE unposted > 0")


def settle(db: Connection, tasting: Tasting) -> None:
    """The channel has seen the tasting as it was read. Changes made since then still count."""
    query = "UPDATE tastings SET unposted = max(0, unposted - ?) WHERE id = ? AND revision = ?"
    db.execute(query, (tasting.unposted, tasting.id, tasting.revision))


def post_again(db: Connection, host: Member, tasting_id: int) -> None:
    """Forget the newest message, so that it is sent afresh."""
    tasting = tastings.hosted(db, host, tasting_id, "showing", "revealed")
    step = tasting.shown if tasting.state == "showing" else RANKING
    query = "DELETE FROM posts WHERE tasting_id = ? AND revision = ? AND step = ? AND digest IS NOT NULL"
    db.execute(query, (tasting.id, tasting.revision, step))
    results.mark_unposted(db, tasting)
