"""Closing times. They live in the database, and firing one is what clears it, so each fires once."""

from contextlib import suppress
from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import notices, results
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting

DAY = 24 * 60 * 60
MAX_DAYS = 90

_TIMED = "SELECT * FROM tastings WHERE state = 'open' AND closes_at IS NOT NULL"


def schedule(
    db: Connection, host: Member, tasting_id: int, closes_at: int | None, auto_reveal: bool, now: int
) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open")
    if closes_at == tasting.closes_at or closes_at is None:
        results.mark_unposted(db, tasting, closes_at=closes_at, auto_reveal=auto_reveal)
        return
    if not 60 <= closes_at - now <= MAX_DAYS * DAY:
        raise Refusal(f"Scoring can close between one minute and {MAX_DAYS} days from now.")
    remind_at = closes_at - min((closes_at - now) // 4, DAY)
    results.mark_unposted(db, tasting, closes_at=closes_at, remind_at=remind_at, auto_reveal=auto_reveal)


def take_reminders(db: Connection, now: int) -> list[Tasting]:
    """Add the reminders that are due to the notices. One whose closing time has also passed is dropped."""
    due = rows.select(
        db, Tasting, f"{_TIMED} AND closes_at > ? AND remind_at <= ? AND NOT reminded", now, now
    )
    return [notices.add(db, tastings.change(db, tasting, reminded=True), "reminder") for tasting in due]


def close_due(db: Connection, now: int) -> list[Tasting]:
    closed = []
    for tasting in rows.select(db, Tasting, f"{_TIMED} AND closes_at <= ?", now):
        tasting = tastings.change(db, tasting, state="closed", closes_at=None)
        if tasting.auto_reveal:
            with suppress(Refusal):  # without scores it only closes
                tasting = results.close_and_request(db, tasting)
        if tasting.state == "closed":
            tasting = notices.add(db, tasting, "closing")
        closed.append(tasting)
    return closed
