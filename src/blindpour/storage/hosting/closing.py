"""Closing, cancelling and reopening a tasting. Revealing it is in `results`."""

from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import notices, results
from blindpour.storage.tasting import samples, seats, tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting


def close(db: Connection, host: Member, tasting_id: int) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open", "closed")
    results.mark_unposted(db, tasting, state="closed", closes_at=None)


def can_cancel(db: Connection, tasting: Tasting) -> bool:
    """What the channel has seen stays in history, unless no score is left to reveal it again with."""
    return not tasting.revision or not results.read_table(db, tasting)[1].ratings


def cancel(db: Connection, host: Member, tasting_id: int) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open", "closed", "cancelled")
    if not can_cancel(db, tasting):
        raise Refusal("This tasting has had a result, so `/reveal` is the way to finish it.")
    results.mark_unposted(db, tasting, state="cancelled", closes_at=None)


def _running_beside(db: Connection, tasting: Tasting) -> Tasting | None:
    query = """SELECT * FROM tastings WHERE server_id = ? AND channel_id = ? AND id != ?
               AND state IN ('open', 'closed', 'showing')"""
    return next(
        iter(rows.select(db, Tasting, query, tasting.server_id, tasting.channel_id, tasting.id)), None
    )


def _obstacle(db: Connection, host: Member, tasting: Tasting) -> str | None:
    """Why the tasting cannot be reopened, if it cannot."""
    if tasting.channel_id is None:
        return "This tasting has no channel, so it cannot be reopened."
    if tasting.anonymous and tasting.revision:
        return "An anonymous tasting cannot be reopened once revealed: the changes would show who is who."
    running = _running_beside(db, tasting)
    if tasting.state == "cancelled":
        # A successor that holds no score yet gives way, and can come back in its turn.
        if running and (samples.any_scored(db, running) or not tastings.may_host(db, host, running)):
            return (
                "Another tasting is running here. Once that is revealed or cancelled, this one can come back."
            )
        return None
    query = "SELECT 1 FROM tastings WHERE server_id = ? AND channel_id = ? AND id > ? AND state = 'revealed'"
    overtaken = db.execute(query, (tasting.server_id, tasting.channel_id, tasting.id)).fetchone()
    if running or (overtaken and tasting.state == "revealed"):
        return "This channel has started another tasting since, so this one cannot be reopened."
    return None


def can_reopen(db: Connection, host: Member, tasting: Tasting) -> bool:
    return _obstacle(db, host, tasting) is None


def cancelled_before(db: Connection, host: Member, tasting: Tasting) -> Tasting | None:
    """The tasting with scores that was cancelled to make room for this one, if they may bring it back."""
    query = "SELECT * FROM tastings WHERE server_id = ? AND channel_id = ? AND id < ? ORDER BY id DESC"
    for earlier in rows.select(db, Tasting, query, tasting.server_id, tasting.channel_id, tasting.id):
        if earlier.state != "cancelled":
            break
        if samples.any_scored(db, earlier):
            return earlier if tastings.may_host(db, host, earlier) else None
    return None


def reopen(db: Connection, host: Member, tasting_id: int) -> Tasting | None:
    """Take back a close, a reveal or a cancellation. Returns the tasting that gave way to it, if one did."""
    tasting = tastings.hosted(db, host, tasting_id)
    if tasting.state == "open":
        return None
    if obstacle := _obstacle(db, host, tasting):
        raise Refusal(obstacle)
    if successor := _running_beside(db, tasting):
        cancel(db, host, successor.id)
    reopened = results.mark_unposted(db, tasting, state="open", reminded=False)
    if tasting.state in ("showing", "revealed"):
        notices.add(db, reopened, "reopening")
    if not tasting.revision:  # names typed since the close are now known while scoring goes on
        seats.mark_knowers(db, tasting)
    return successor
