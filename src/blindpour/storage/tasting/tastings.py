"""A tasting's row: starting one, finding it, and who may host it."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.tasters import Member

State = Literal["open", "closed", "showing", "revealed", "cancelled"]
Guessing = Literal["lineup", "price"]
UNFINISHED: tuple[State, ...] = ("open", "closed", "showing")

_WRONG_STATE: dict[State, str] = {
    "open": "This tasting is still open for scores.",
    "closed": "Scoring is closed. The host can reopen it.",
    "showing": "This tasting is being revealed.",
    "revealed": "This tasting has been revealed.",
    "cancelled": "This tasting was cancelled.",
}


class Tasting(Struct, frozen=True):
    id: int
    server_id: int
    channel_id: int | None
    board_id: int | None
    title: str
    category: str | None
    held_at: int | None
    planned_glasses: int
    low: float
    high: float
    step: float
    state: State
    host_id: int | None
    role_id: int | None
    basis: Literal["adjusted", "mean"]
    anonymous: bool
    guessing: Guessing | None
    pourer_id: int | None
    bagger_id: int | None
    closes_at: int | None
    reminded: bool
    auto_reveal: bool
    revision: int
    rescored: bool
    shown: int
    unposted: int
    last_swap: int | None

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high, self.step)

    @property
    def open_game(self) -> Guessing | None:
        """Guessing ends for good with the first reveal, which gives the answers away."""
        return None if self.revision else self.guessing

    def require(self, *states: State) -> None:
        if self.state not in states:
            raise Refusal(f"{_WRONG_STATE[self.state]} Nothing was changed.")


class StillRunning(Refusal):
    def __init__(self, tasting: Tasting) -> None:
        super().__init__("A tasting is still running in this channel.")
        self.tasting = tasting


def get(db: Connection, server_id: int, tasting_id: int) -> Tasting:
    query = "SELECT * FROM tastings WHERE server_id = ? AND id = ?"
    for tasting in rows.select(db, Tasting, query, server_id, tasting_id):
        return tasting
    raise Refusal("That tasting is not here any more.")


def _latest(db: Connection, server_id: int, channel_id: int | None) -> list[Tasting]:
    """A false start, cancelled before anyone scored, does not hide the tasting before it."""
    query = """SELECT * FROM tastings WHERE server_id = ? AND channel_id = ?
               ORDER BY state IN ('open', 'closed', 'showing') DESC,
                   state != 'cancelled' OR EXISTS (
                       SELECT 1 FROM seats JOIN scores ON seat_id = seats.id WHERE tasting_id = tastings.id
                   ) DESC, id DESC LIMIT 1"""
    return rows.select(db, Tasting, query, server_id, channel_id)


def latest(db: Connection, server_id: int, channel_id: int) -> Tasting:
    for tasting in _latest(db, server_id, channel_id):
        return tasting
    raise Refusal("There is no tasting in this channel yet. Start one with `/tasting start`.")


def may_host(db: Connection, member: Member, tasting: Tasting) -> bool:
    taster_id = tasters.find(db, member)
    if member.is_manager or (taster_id and taster_id == tasting.host_id):
        return True
    query = "SELECT 1 FROM seats WHERE tasting_id = ? AND taster_id = ? AND cohost"
    return db.execute(query, (tasting.id, taster_id)).fetchone() is not None


def hosted(db: Connection, member: Member, tasting_id: int, *states: State) -> Tasting:
    """The tasting, provided that this member may run it and that it is in one of these states."""
    tasting = get(db, member.server_id, tasting_id)
    if not may_host(db, member, tasting):
        raise Refusal("Only the host, a co-host or a server manager can do that.")
    if states:
        tasting.require(*states)
    return tasting


def open_to(db: Connection, member: Member, tasting_id: int) -> Tasting:
    """The tasting, provided that this member may score it now."""
    tasting = get(db, member.server_id, tasting_id)
    tasting.require("open")
    if tasting.role_id not in (None, member.server_id, *member.role_ids):  # the server's id is @everyone's
        raise Refusal(f"The host has limited scoring to <@&{tasting.role_id}>.")
    return tasting


def change(db: Connection, tasting: Tasting, **columns: object) -> Tasting:
    rows.update(db, "tastings", tasting.id, **columns)
    return get(db, tasting.server_id, tasting.id)


def tidy_title(title: str) -> str:
    if tidied := limits.tidy(title, limits.TITLE, "A title"):
        return tidied
    raise Refusal("A tasting needs a title.")


def tidy_category(typed: str | None) -> str | None:
    return limits.tidy(typed and typed.lower(), limits.DETAIL, "A category")


def start(
    db: Connection,
    host: Member,
    channel_id: int,
    title: str,
    glasses: int,
    scale: Scale,
    now: int,
    category: str | None = None,
) -> Tasting:
    if not 1 <= glasses <= limits.GLASSES:
        raise Refusal(f"A tasting has 1 to {limits.GLASSES} samples.")
    for previous in _latest(db, host.server_id, channel_id):
        if previous.state in UNFINISHED:
            raise StillRunning(previous)
    host_id = tasters.enrol(db, host)
    (tasting,) = rows.select(
        db,
        Tasting,
        """INSERT INTO tastings (server_id, channel_id, title, held_at, low, high, step, host_id, category)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""",
        *(host.server_id, channel_id, tidy_title(title), now, scale.low, scale.high, scale.step, host_id),
        category,
    )
    query = "INSERT INTO samples (tasting_id, glass) VALUES (?, ?)"
    db.executemany(query, [(tasting.id, glass) for glass in range(1, glasses + 1)])
    return change(db, tasting, planned_glasses=glasses)


def move_board(db: Connection, server_id: int, tasting_id: int, message_id: int) -> int | None:
    """Record the board's new message, and return the one that it replaces."""
    tasting = get(db, server_id, tasting_id)
    change(db, tasting, board_id=message_id)
    return tasting.board_id
