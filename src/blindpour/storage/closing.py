"""Closing, cancelling and reopening a tasting. Revealing it is in `results`."""

from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage import results, seats, tastings
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import Tasting


def close(db: Connection, host: Member, tasting_id: int) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open", "closed")
    tastings.change(db, tasting, state="closed", closes_at=None)


def can_cancel(db: Connection, tasting: Tasting) -> bool:
    """What the channel has seen stays in history, unless no score is left to reveal it again with."""
    return not tasting.revision or not results.read_table(db, tasting)[1].ratings


def cancel(db: Connection, host: Member, tasting_id: int) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open", "closed", "cancelled")
    if not can_cancel(db, tasting):
        raise Refusal("This tasting has had a result, so `/reveal` is the way to finish it.")
    tastings.change(db, tasting, state="cancelled", closes_at=None)


def can_reopen(db: Connection, tasting: Tasting) -> bool:
    query = """SELECT 1 FROM tastings WHERE server_id = ? AND channel_id = ? AND id != ?
               AND (state IN ('open', 'closed', 'showing') OR (state = 'revealed' AND id > ?))"""
    parameters = (tasting.server_id, tasting.channel_id, tasting.id, tasting.id)
    return tasting.channel_id is not None and not db.execute(query, parameters).fetchone()


def reopen(db: Connection, host: Member, tasting_id: int) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "open", "closed", "revealed", "cancelled")
    if not can_reopen(db, tasting):
        raise Refusal("This channel has started another tasting since, so this one cannot be reopened.")
    if tasting.state != "open":
        tastings.change(db, tasting, state="open", unposted=0, reminded=False)
    if not tasting.revision:  # names typed since the close are now known while scoring goes on
        seats.mark_knowers(db, tasting)
