"""The messages of a result: it is posted once, redrawn in place, and marked once it no longer stands."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.reveal.results import Reason
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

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


def of(db: Connection, flight: Flight) -> dict[int, Post]:
    """The posts of the result that stands. It inherits a placeholder that an earlier one never filled."""
    if flight.state not in ("showing", "revealed"):
        return {}
    query = """SELECT * FROM posts WHERE flight_id = ? AND NOT reposted
               AND (revision = ? OR (digest IS NULL AND step = 0)) ORDER BY revision"""
    return {post.step: post for post in rows.select(db, Post, query, flight.id, flight.revision)}


def replaced(db: Connection, flight: Flight) -> list[Replaced]:
    """All other posts, rankings first. One that is being posted again stays until its copy is there."""
    query = """SELECT posts.*, posts.revision = ? AND ? IN ('showing', 'revealed') AS still_stands,
                   coalesce(next.reason, 'reopened') AS reason, next.correction
               FROM posts LEFT JOIN results AS next
                   ON next.flight_id = posts.flight_id AND next.revision = posts.revision + 1
               WHERE posts.flight_id = ? ORDER BY step > 0, message_id DESC"""
    standing = of(db, flight).values()
    in_use = {post.message_id for post in standing}
    filled = {post.step for post in standing if post.digest is not None}
    return [
        post
        for post in rows.select(db, Replaced, query, flight.revision, flight.state, flight.id)
        if post.message_id not in in_use and (post.step in filled or not post.still_stands)
    ]


def record(db: Connection, flight: Flight, post: Post) -> None:
    """Store the post of a step of the latest revision. It takes the place of one that was deleted."""
    key = (flight.id, flight.revision, post.step, post.message_id)
    query = """DELETE FROM posts
               WHERE flight_id = ? AND revision = ? AND step = ? AND message_id != ? AND NOT reposted"""
    db.execute(query, key)
    query = """INSERT INTO posts (flight_id, revision, step, message_id, digest) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET revision = excluded.revision, digest = excluded.digest"""
    db.execute(query, (*key, post.digest))


def opening_notice(db: Connection, flight: Flight, step: int) -> int | None:
    """The message that opened a calendar's day, if the day's first result is to take its place."""
    if not flight.is_calendar or step != RANKING or flight.revision != 1 or flight.shown:
        return None
    query = "SELECT max(message_id) FROM notices WHERE flight_id = ? AND kind = 'opening'"
    message_id: int | None = db.execute(query, (flight.id,)).fetchone()[0]
    return message_id


def record_placeholder(db: Connection, flight: Flight, post: Post) -> None:
    """Store a placeholder as a post. If the message was a notice, it is one no longer."""
    db.execute("DELETE FROM notices WHERE flight_id = ? AND message_id = ?", (flight.id, post.message_id))
    record(db, flight, post)


def record_marked(db: Connection, flight: Flight, post: Replaced, digest: str) -> None:
    query = "UPDATE posts SET digest = ? WHERE flight_id = ? AND message_id = ?"
    db.execute(query, (digest, flight.id, post.message_id))


def unposted(db: Connection) -> list[Flight]:
    """The flights whose channel is out of date. A final waits for its heats, which come before it there."""
    waiting = rows.select(db, Flight, "SELECT * FROM full_flights WHERE unposted > 0")
    with_heats = {flight.tasting_id for flight in waiting if not flight.is_final}
    return [flight for flight in waiting if not (flight.is_final and flight.tasting_id in with_heats)]


def settle(db: Connection, flight: Flight) -> None:
    """Record that the channel has seen the flight as it was read. Changes made since then still count."""
    query = "UPDATE flights SET unposted = max(0, unposted - ?) WHERE id = ? AND revision = ?"
    db.execute(query, (flight.unposted, flight.id, flight.revision))


def post_again(db: Connection, host: Member, flight_id: int) -> None:
    """Give up the newest message, so that it is sent afresh."""
    flight = flights.hosted(db, host, flight_id, "showing", "revealed")
    step = flight.shown if flight.state == "showing" else RANKING
    query = """UPDATE posts SET reposted = 1
               WHERE flight_id = ? AND revision = ? AND step = ? AND digest IS NOT NULL"""
    db.execute(query, (flight.id, flight.revision, step))
    results.mark_unposted(db, flight)
