"""The revealed tastings of a server, and how one is reopened."""

import datetime
from sqlite3 import Connection

from msgspec import structs

from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history.audience import Audience
from blindpour.storage.reveal import results, reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting import flight_names, flights, time_zones
from blindpour.storage.tasting.flight_names import StockKind
from blindpour.storage.tasting.flights import WithScoresheet
from blindpour.storage.tasting.tasters import Member, require_manager


class PastFlight(WithScoresheet, frozen=True):
    """A revealed flight, as lists need it."""

    id: int
    tasting_id: int
    title: str
    typed_name: str | None
    stock_name: StockKind | None
    stock_number: int | None
    is_final: int
    is_calendar: int
    category: str | None
    held_at: int | None
    anonymous: int
    import_id: int | None
    channel_id: int | None
    open_to_all: int
    revision: int  # 0 for an imported tasting that nobody has opened
    time_zone: str | None  # the server's, unless it was imported: a sheet's date is the same everywhere

    @property
    def name(self) -> str | None:
        """In the current language, and None for a tasting's only flight."""
        return flight_names.worded(self.typed_name, self.stock_name, self.stock_number)

    @property
    def full_title(self) -> str:
        return f"{self.title} · {self.name}" if self.name else self.title

    @property
    def date(self) -> datetime.date | None:
        return time_zones.date_held(self.held_at, self.time_zone)


def nothing_yet() -> str:
    return _(
        "No tasting has been revealed here yet. Start one with `/tasting start`, or bring in "
        "old score sheets with `/import`."
    )


def by_tasting(revealed: list[PastFlight]) -> list[list[PastFlight]]:
    """Each tasting's flights together, in the order given."""
    grouped: dict[int, list[PastFlight]] = {}
    for past in revealed:
        grouped.setdefault(past.tasting_id, []).append(past)
    return list(grouped.values())


def _seen(audience: Audience) -> str:
    zone = "(SELECT time_zone FROM servers WHERE servers.id = server_id AND channel_id IS NOT NULL)"
    columns = [zone if name == "time_zone" else name for name in PastFlight.__struct_fields__]
    return f"""SELECT {", ".join(columns)} FROM full_flights
               WHERE server_id = {audience.server_id:d} AND {audience.sees("id")}"""


def _revealed(audience: Audience) -> str:
    return f"{_seen(audience)} AND state = 'revealed'"


def revealed_flights(db: Connection, audience: Audience) -> list[PastFlight]:
    """The revealed flights that the audience sees: oldest first, and those without a date before all."""
    return [PastFlight(*row) for row in db.execute(f"{_revealed(audience)} ORDER BY held_at, tasting_id, id")]


def ever_revealed(db: Connection, audience: Audience) -> list[PastFlight]:
    """The flights that are revealed, and those that have been reopened."""
    reopened = "state != 'cancelled' AND revision > iif(state = 'showing', 1, 0)"
    query = f"{_seen(audience)} AND (state = 'revealed' OR {reopened}) ORDER BY held_at, id"
    return [PastFlight(*row) for row in db.execute(query)]


def get(db: Connection, audience: Audience, flight_id: int) -> PastFlight:
    for row in db.execute(f"{_revealed(audience)} AND id = ?", (flight_id,)):
        return PastFlight(*row)
    raise Refusal(_("That tasting is not in the history any more."))


def of_tasting(db: Connection, audience: Audience, flight_id: int) -> list[PastFlight]:
    """This flight and the other revealed ones of its tasting, in their order."""
    query = f"{_revealed(audience)} AND tasting_id = ? ORDER BY id"
    return [PastFlight(*row) for row in db.execute(query, (get(db, audience, flight_id).tasting_id,))]


def is_running(db: Connection, past: PastFlight) -> bool:
    """Whether another flight of its tasting is still to be revealed."""
    return any(flight.state in flights.UNFINISHED for flight in flights.of_tasting(db, past.tasting_id))


def first_dataset(db: Connection, audience: Audience, flight_id: int) -> tuple[str, str]:
    """An imported flight's pours and dataset as JSON. They can be huge, so the write does not read them."""
    past = get(db, audience, flight_id)
    pours, dataset = results.read_dataset(db, flights.get(db, audience.server_id, past.id))
    return rows.to_json(pours), rows.to_json(dataset)


def request_first(db: Connection, audience: Audience, flight_id: int, dataset: tuple[str, str]) -> None:
    if not get(db, audience, flight_id).revision:
        db.execute(
            """INSERT INTO results (flight_id, revision, reason, one_by_one, pours, dataset)
               VALUES (?, 1, 'first', 0, ?, ?)""",
            (flight_id, *dataset),
        )
        rows.update(db, "flights", flight_id, revision=1)


def reopen(db: Connection, audience: Audience, flight_id: int, revision: int) -> tuple[Reveal, list[int]]:
    """One revision of the result, and the numbers of all that have figures."""
    past = get(db, audience, flight_id)
    flight = structs.replace(flights.get(db, audience.server_id, past.id), revision=revision)
    query = "SELECT revision FROM results WHERE flight_id = ? AND result IS NOT NULL ORDER BY revision"
    return reveals.load(db, flight), [number for (number,) in db.execute(query, (past.id,))]


def of_same_channel(db: Connection, audience: Audience, flight_id: int) -> list[PastFlight]:
    """This flight and the other revealed ones that were held in its channel."""
    channel_id = get(db, audience, flight_id).channel_id
    return [past for past in revealed_flights(db, audience) if past.channel_id == channel_id]


def set_open(
    db: Connection, manager: Member, audience: Audience, flight_ids: list[int], to_all: bool
) -> None:
    """Show these tastings to the whole server, or again only to those who can view their channel."""
    require_manager(manager)
    for flight_id in flight_ids:
        rows.update(db, "tastings", get(db, audience, flight_id).tasting_id, open_to_all=to_all)


def recent_parts(db: Connection, audience: Audience) -> list[Scoresheet]:
    """The scoresheets in parts of the tastings that they may see, the latest first."""
    query = f"""SELECT *, max(id) AS latest FROM full_flights
                WHERE server_id = ? AND kind = 'parts' AND state != 'cancelled' AND {audience.sees("id")}
                GROUP BY parts ORDER BY latest DESC LIMIT 25"""
    return [flight.scoresheet for flight in rows.select(db, flights.Flight, query, audience.server_id)]


def recent_categories(db: Connection, audience: Audience) -> list[str | None]:
    """The categories of the tastings that they may see, the latest first. None stands for having none."""
    query = f"""SELECT category FROM full_flights WHERE server_id = ? AND state != 'cancelled'
                AND {audience.sees("id")} GROUP BY category ORDER BY max(held_at) DESC, max(id) DESC"""
    return [category for (category,) in db.execute(query, (audience.server_id,))]
