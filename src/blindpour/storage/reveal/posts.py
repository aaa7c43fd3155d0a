"""The messages of a result: it is posted once, redrawn in place, and marked once it no longer stands."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.reveal.results import Reason
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting

RANKING = 0  # the step of the full result; the places of a one-by-one reveal count from 1


class Post(Struct, frozen=True):
    step: int
    message_id: int
    digest: str | None = None


class Replaced(Struct, frozen=True):
    """A message that must no longer show its result, and what came after that result."""

    step: int
    message_id: int
    digest: str | None
    still_stands: bool  # but further down, where it was posted again
    reason: Reason
    correction: str | None


def of(db: Connection, tasting: Tasting) -> dict[int, Post]:
    """The posts of the result that stands. It inherits a placeholder that an earlier one never filled."""
    if tasting.state not in ("showing", "revealed"):
        return {}
    query = """SELECT * FROM posts WHERE tasting_id = ? AND NOT reposted
               AND (revision = ? OR (digest IS NULL AND step = 0)) ORDER BY revision"""
    return {post.step: post for post in rows.select(db, Post, query, tasting.id, tasting.revision)}


def replaced(db: Connection, tasting: Tasting) -> list[Replaced]:
    """All other posts, rankings first. One that is being posted again stays until its copy is there."""
    query = """SELECT posts.*, posts.revision = ? AND ? IN ('showing', 'revealed') AS still_stands,
                   coalesce(next.reason, 'reopened') AS reason, next.correction
               FROM posts LEFT JOIN results AS next
                   ON next.tasting_id = posts.tasting_id AND next.revision = posts.revision + 1
               WHERE posts.tasting_id = ? ORDER BY step > 0, message_id DESC"""
    standing = of(db, tasting).values()
    in_use = {post.message_id for post in standing}
    filled = {post.step for post in standing if post.digest is not None}
    return [
        post
        for post in rows.select(db, Replaced, query, tasting.revision, tasting.state, tasting.id)
        if post.message_id not in in_use and (post.step in filled or not post.still_stands)
    ]


def record(db: Connection, tasting: Tasting, post: Post) -> None:
    """The post of a step of the latest revision. It takes the place of one that was deleted."""
    key = (tasting.id, tasting.revision, post.step, post.message_id)
    query = """DELETE FROM posts
               WHERE tasting_id = ? AND revision = ? AND step = ? AND message_id != ? AND NOT reposted"""
    db.execute(query, key)
    query = """INSERT INTO posts (tasting_id, revision, step, message_id, digest) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET revision = excluded.revision, digest = excluded.digest"""
    db.execute(query, (*key, post.digest))


def record_marked(db: Connection, tasting: Tasting, post: Replaced, digest: str) -> None:
    query = "UPDATE posts SET digest = ? WHERE tasting_id = ? AND message_id = ?"
    db.execute(query, (digest, tasting.id, post.message_id))


def unposted(db: Connection) -> list[Tasting]:
    return rows.select(db, Tasting, "SELECT * FROM tastings WHERE unposted > 0")


def settle(db: Connection, tasting: Tasting) -> None:
    """The channel has seen the tasting as it was read. Changes made since then still count."""
    query = "UPDATE tastings SET unposted = max(0, unposted - ?) WHERE id = ? AND revision = ?"
    db.execute(query, (tasting.unposted, tasting.id, tasting.revision))


def post_again(db: Connection, host: Member, tasting_id: int) -> None:
    """Give up the newest message, so that it is sent afresh."""
    tasting = tastings.hosted(db, host, tasting_id, "showing", "revealed")
    step = tasting.shown if tasting.state == "showing" else RANKING
    query = """UPDATE posts SET reposted = 1
               WHERE tasting_id = ? AND revision = ? AND step = ? AND digest IS NOT NULL"""
    db.execute(query, (tasting.id, tasting.revision, step))
    results.mark_unposted(db, tasting)
