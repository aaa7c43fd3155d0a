"""The messages that the bot keeps up to date in a channel: a row each, stored before it is sent."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.reveal import changes, overall, results
from blindpour.storage.reveal.results import Reason, Revision
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import UNFINISHED, Flight
from blindpour.storage.tasting.tasters import Member

PlanNotice = Literal["start", "held_up", "missed"]  # what became of a tasting's planned date
Notice = Literal["opening", "reminder", "closing", "reopening", "withdrawn", "past", "revision", PlanNotice]

RANKING = 0  # the step of the full result; the places of a one-by-one reveal count from 1
UNKNOWN = ""  # in place of a digest, for a message that has to be drawn again whatever it should show

_POSTS = """SELECT posts.*, channel_id, coalesce(next.reason, 'reopened') AS reason,
            next.changes, next.old_correction, EXISTS (
                SELECT 1 FROM posts AS copy WHERE copy.flight_id = posts.flight_id AND copy.id > posts.id
                AND (copy.revision, copy.step) = (posts.revision, posts.step) AND copy.digest IS NOT NULL
            ) AS has_copy
            FROM posts JOIN full_flights ON full_flights.id = posts.flight_id
            LEFT JOIN results AS next
                ON next.flight_id = posts.flight_id AND next.revision = posts.revision + 1"""


class Post(Struct, frozen=True):
    id: int
    channel_id: int
    flight_id: int  # the tasting's first, for a board or an overall ranking
    kind: Literal["board", "result", "overall", Notice]
    revision: int | None
    step: int | None
    overall_id: int | None
    nonce: int
    message_id: int | None  # None until it is sent
    digest: str | None  # of what it shows; None for a placeholder
    has_copy: bool  # it has been posted again further down
    reason: Reason  # for the revision after this one
    changes: str | None
    old_correction: str | None

    @property
    def correction(self) -> str | None:
        """What the revision after this one corrected."""
        return changes.worded(self.changes, self.old_correction)

    def shows_result_of(self, flight: Flight) -> bool:
        """Whether it is a post of the flight's result that stands."""
        return (self.flight_id, self.revision) == (flight.id, flight.revision) and _is_unveiled(flight)


def _is_unveiled(flight: Flight) -> bool:
    return flight.state in ("showing", "revealed")


def find(db: Connection, post_id: int) -> Post | None:
    return next(iter(rows.select(db, Post, f"{_POSTS} WHERE posts.id = ?", post_id)), None)


def record(db: Connection, post: Post, message_id: int, digest: str | None) -> None:
    rows.update(db, "posts", post.id, message_id=message_id, digest=digest)


def drop(db: Connection, post: Post) -> None:
    db.execute("DELETE FROM posts WHERE id = ?", (post.id,))


def retry_later(db: Connection, flight_id: int) -> None:
    """Leave word for the timers that the flight's channel is out of date."""
    db.execute("UPDATE flights SET unposted = unposted + 1 WHERE id = ?", (flight_id,))


def forget_deleted(db: Connection, post: Post) -> None:
    """Drop a post whose message someone has deleted. If it should stand, `lay_out` then adds it again."""
    drop(db, post)
    retry_later(db, post.flight_id)


def add_notice(db: Connection, flight: Flight, kind: Notice) -> Flight:
    rows.insert(db, "posts", flight_id=flight.id, kind=kind)
    return results.mark_unposted(db, flight)


def add_notice_once(db: Connection, flight: Flight, kind: Notice, replacing: Notice | None = None) -> None:
    """Add a notice unless the flight has it. One of the kind that it replaces is edited instead."""
    query = "SELECT id, kind FROM posts WHERE flight_id = ? AND kind IN (?, ?)"
    former = db.execute(query, (flight.id, kind, replacing)).fetchone()
    if not former:
        add_notice(db, flight, kind)
    elif former["kind"] != kind:
        rows.update(db, "posts", former["id"], kind=kind)
        results.mark_unposted(db, flight)


def announce_reopening(db: Connection, flight: Flight) -> None:
    """Say that a revealed flight is open again. The notices from before its reveal stay ended."""
    query = """UPDATE posts SET kind = 'past'
               WHERE flight_id = ? AND kind IN ('start', 'opening', 'reminder', 'closing', 'reopening')"""
    db.execute(query, (flight.id,))
    add_notice(db, flight, "reopening")


def withdraw_notices(db: Connection, flight: Flight) -> None:
    """Withdraw the notices of a flight that has gone back to waiting. It gets a new one when it opens."""
    query = """UPDATE posts SET kind = 'withdrawn'
               WHERE flight_id = ? AND kind NOT IN ('board', 'result', 'overall')"""
    db.execute(query, (flight.id,))


def board(db: Connection, tasting_id: int) -> Post | None:
    query = f"{_POSTS} WHERE posts.flight_id = ? AND posts.kind = 'board'"
    return next(iter(rows.select(db, Post, query, tasting_id)), None)


def move_board(db: Connection, flight: Flight, message_id: int, digest: str) -> int | None:
    """Record the board's message, unless it has this or a newer one. Returns the one that it replaces."""
    if former := board(db, flight.tasting_id):
        if message_id <= (former.message_id or 0):
            return None
        drop(db, former)
    rows.insert(db, "posts", flight_id=flight.tasting_id, kind="board", message_id=message_id, digest=digest)
    return former.message_id if former else None


def running_tastings(db: Connection) -> list[tuple[int, int]]:
    """The server and id of each unfinished tasting in a server that still has the bot, newest first."""
    query = f"""SELECT DISTINCT server_id, tasting_id FROM full_flights JOIN servers ON servers.id = server_id
                WHERE state IN {UNFINISHED} AND removed_at IS NULL ORDER BY tasting_id DESC"""
    return [(server_id, tasting_id) for server_id, tasting_id in db.execute(query)]


def unposted(db: Connection) -> list[Flight]:
    """A flight of each tasting whose channel is out of date."""
    waiting = rows.select(db, Flight, "SELECT * FROM full_flights WHERE unposted > 0")
    return list({flight.tasting_id: flight for flight in waiting}.values())


def behind(db: Connection, tasting_id: int) -> tuple[list[Flight], list[tuple[Flight, Revision]]]:
    """The tasting's flights that have unposted changes, and their revisions that still lack figures."""
    query = "SELECT * FROM full_flights WHERE tasting_id = ? AND unposted > 0 ORDER BY id"
    changed = rows.select(db, Flight, query, tasting_id)
    query = "SELECT 1 FROM results WHERE flight_id = ? AND revision = ? AND result IS NULL"
    uncounted = [
        (flight, results.latest(db, flight))
        for flight in changed
        if _is_unveiled(flight) and db.execute(query, (flight.id, flight.revision)).fetchone()
    ]
    return changed, uncounted


def settle(db: Connection, changed: list[Flight]) -> None:
    """Record that the channel has seen the flights as they were read. Changes made since then still count."""
    query = "UPDATE flights SET unposted = max(0, unposted - ?) WHERE id = ? AND revision = ?"
    db.executemany(query, [(flight.unposted, flight.id, flight.revision) for flight in changed])


def to_update(db: Connection, changed: list[Flight]) -> list[Post]:
    """The results and notices of these flights and their tasting's overall rankings, in the order to send."""
    query = f"""{_POSTS} WHERE tasting_id = ? AND posts.kind != 'board'
                ORDER BY posts.kind = 'overall', posts.flight_id, posts.id"""
    ids = {flight.id for flight in changed}
    found = rows.select(db, Post, query, changed[0].tasting_id)
    return [post for post in found if post.flight_id in ids or post.kind == "overall"]


def lay_out(db: Connection, changed: list[Flight]) -> list[Post]:
    """Add the rows that these flights' results and the overall ranking lack, and return `to_update`."""
    _revise_days_in_place(db, changed)
    for flight in filter(_is_unveiled, changed):
        for step in _steps(db, flight):
            query = "SELECT 1 FROM posts WHERE flight_id = ? AND revision = ? AND step = ?"
            if not db.execute(query, (flight.id, flight.revision, step)).fetchone():
                _add_step(db, flight, step)
    tasting_id = changed[0].tasting_id
    if changed[0].name and overall.is_finished(flights.of_tasting(db, tasting_id)):
        query = """INSERT INTO posts (flight_id, kind, overall_id)
                   SELECT ?1, 'overall', max(id) FROM overalls WHERE tasting_id = ?1 GROUP BY tasting_id
                   EXCEPT SELECT flight_id, kind, overall_id FROM posts WHERE flight_id = ?1"""
        db.execute(query, (tasting_id,))
    return to_update(db, changed)


def _revise_days_in_place(db: Connection, changed: list[Flight]) -> None:
    """Where one repair has corrected several days of a calendar, keep their posts and send one notice."""
    query = """SELECT id, results.revision FROM posts JOIN results USING (flight_id)
               WHERE id = (SELECT max(id) FROM posts WHERE flight_id = ?1 AND step = 0)
               AND results.revision = ?2 AND posts.revision < ?2 AND reason != 'reopened'"""
    days = [flight for flight in changed if flight.is_calendar and flight.state == "revealed"]
    revised = [row for day in days for row in db.execute(query, (day.id, day.revision)).fetchall()]
    if len(revised) > 1:
        for post_id, revision in revised:
            rows.update(db, "posts", post_id, revision=revision)
        rows.insert(db, "posts", flight_id=days[-1].id, kind="revision")


def _steps(db: Connection, flight: Flight) -> list[int]:
    """The steps of the flight's result that the channel may see."""
    query = "SELECT one_by_one FROM results WHERE flight_id = ? AND revision = ?"
    (one_by_one,) = db.execute(query, (flight.id, flight.revision)).fetchone()
    places = list(range(1, flight.shown + 1)) if one_by_one else []
    return places if places and flight.state == "showing" else [*places, RANKING]


def _add_step(db: Connection, flight: Flight, step: int) -> None:
    """Give a step a post, taking over one that is waiting for it if there is one.

    That is a placeholder that was never filled, or for a calendar's first result the notice of its day.
    """
    query = """SELECT id FROM posts WHERE flight_id = :flight AND (
                   step = :step AND digest IS NULL AND (step = 0 OR revision = :revision)
                   OR kind = 'opening' AND :is_days_first
               ) ORDER BY id DESC"""
    is_days_first = flight.is_calendar and flight.revision == 1 and not flight.shown
    columns = {"kind": "result", "revision": flight.revision, "step": step, "digest": None}
    values = columns | {"flight": flight.id, "is_days_first": is_days_first}
    if waiting := db.execute(query, values).fetchone():
        rows.update(db, "posts", waiting["id"], **columns)
    else:
        rows.insert(db, "posts", flight_id=flight.id, **columns)


def post_again(db: Connection, host: Member, flight_id: int) -> None:
    """Ask for a copy of the result's newest message at the bottom of the channel."""
    flight = flights.hosted(db, host, flight_id, "showing", "revealed")
    if flight.channel_id:
        _add_step(db, flight, _steps(db, flight)[-1])
        results.mark_unposted(db, flight)
