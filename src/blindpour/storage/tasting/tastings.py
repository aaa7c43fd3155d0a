"""A tasting, the occasion that flights belong to: starting one, its title and its hosts."""

from sqlite3 import Connection

from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.tasting import flights, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


class StillRunning(Refusal):
    def __init__(self, flight: Flight) -> None:
        super().__init__(_("A tasting is still running in this channel."))
        self.flight = flight


def tidy_title(title: str) -> str:
    if tidied := limits.tidy(title, limits.TITLE):
        return tidied
    raise Refusal(_("A tasting needs a title."))


def tidy_category(typed: str | None) -> str | None:
    return limits.tidy(typed and typed.lower(), limits.DETAIL)


def add(db: Connection, **columns: object) -> int:
    """Insert a tasting and return its id, which its first flight must take too.

    With one series of ids for both, a button's id leads to its tasting or to nothing, never to another.
    """
    query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'flights'"
    return rows.insert(db, "tastings", id=db.execute(query).fetchone()[0], **columns)


def next_turn(db: Connection, server_id: int, channel_id: int | None) -> int:
    """The `turn` of a tasting that begins now, which makes it the channel's latest."""
    query = "SELECT coalesce(max(turn), 0) + 1 FROM tastings WHERE server_id = ? AND channel_id = ?"
    return int(db.execute(query, (server_id, channel_id)).fetchone()[0])


def start(
    db: Connection,
    host: Member,
    channel_id: int,
    title: str,
    glasses: int,
    scoresheet: Scoresheet,
    now: int,
    category: str | None = None,
    is_calendar: bool = False,
    is_upcoming: bool = False,
) -> Flight:
    """Begin a tasting of one open flight, and return that flight. `formats.start` splits a large one."""
    if not 1 <= glasses <= limits.ALL_GLASSES:
        raise Refusal(_("A tasting has 1 to {most} samples.", most=limits.ALL_GLASSES))
    if not is_upcoming and (previous := flights.running(db, host.server_id, channel_id, is_calendar)):
        raise StillRunning(previous)
    host_id = tasters.enrol(db, host)
    tasting_id = add(
        db,
        server_id=host.server_id,
        channel_id=channel_id,
        title=tidy_title(title),
        category=category,
        held_at=now,
        host_id=host_id,
        is_gathering=True,
        is_upcoming=is_upcoming,
        turn=next_turn(db, host.server_id, channel_id),
    )
    sheet = flights.scoresheet_columns(scoresheet)
    flight_id = rows.insert(
        db, "flights", id=tasting_id, tasting_id=tasting_id, planned_glasses=glasses, **sheet
    )
    query = "INSERT INTO samples (flight_id, glass) VALUES (?, ?)"
    db.executemany(query, [(flight_id, glass) for glass in range(1, glasses + 1)])
    return flights.get(db, host.server_id, flight_id)


def change(db: Connection, flight: Flight, **columns: object) -> Flight:
    """Set columns of the flight's tasting, and return the flight as it now stands."""
    rows.update(db, "tastings", flight.tasting_id, **columns)
    return flights.get(db, flight.server_id, flight.id)


def cohosts(db: Connection, flight: Flight) -> list[int]:
    """The co-hosts' user ids."""
    query = "SELECT user_id FROM cohosts JOIN tasters ON tasters.id = taster_id WHERE tasting_id = ?"
    return [user_id for (user_id,) in db.execute(query, (flight.tasting_id,))]


def _add_cohost(db: Connection, flight: Flight, taster_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO cohosts VALUES (?, ?)", (flight.tasting_id, taster_id))


def set_cohosts(db: Connection, host: Member, flight_id: int, chosen: list[Member]) -> None:
    flight = flights.hosted(db, host, flight_id)
    if not host.is_manager and tasters.find(db, host) != flight.host_id:
        raise Refusal(_("Only the host or a server manager can choose co-hosts."))
    db.execute("DELETE FROM cohosts WHERE tasting_id = ?", (flight.tasting_id,))
    for cohost in chosen:
        _add_cohost(db, flight, tasters.enrol(db, cohost))


def take_over(db: Connection, manager: Member, flight_id: int) -> None:
    """Make a manager the host. The former host stays on as a co-host, in case they come back."""
    flight = flights.get(db, manager.server_id, flight_id)
    if not manager.is_manager:
        raise Refusal(_("Only a server manager can take over a tasting."))
    manager_id = tasters.enrol(db, manager)
    if flight.host_id and flight.host_id != manager_id:
        _add_cohost(db, flight, flight.host_id)
    change(db, flight, host_id=manager_id)
