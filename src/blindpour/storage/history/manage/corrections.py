"""Putting an imported tasting's title, date and names right. A live one has its host's panel for that."""

import datetime
from sqlite3 import Connection

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.audience import Audience
from blindpour.storage.hosting import naming, refilling
from blindpour.storage.tasting import flights, items, samples, tastings, time_zones
from blindpour.storage.tasting.tasters import NOBODY, Member, require_manager


def _imported(db: Connection, manager: Member, audience: Audience, flight_id: int) -> PastFlight:
    require_manager(manager)
    past = archive.get(db, audience, flight_id)
    if past.channel_id:
        raise Refusal(_("That tasting was held here. Its host can correct it with `/tasting manage`."))
    return past


def load(
    db: Connection, manager: Member, audience: Audience, flight_id: int
) -> tuple[PastFlight, dict[int, str | None]]:
    """The imported tasting, and the name of each of its glasses."""
    past = _imported(db, manager, audience, flight_id)
    query = "SELECT glass, name FROM revealed_pours WHERE flight_id = ? ORDER BY glass"
    return past, dict(db.execute(query, (past.id,)).fetchall())


def set_occasion(
    db: Connection, manager: Member, audience: Audience, flight_id: int, title: str, date: str
) -> None:
    """Store a typed title and date. An empty date leaves the tasting without one."""
    past = _imported(db, manager, audience, flight_id)
    try:
        day = datetime.date.fromisoformat(date.strip()) if date.strip() else None
    except ValueError:
        raise Unchanged(_("Write the date as year-month-day, such as `2025-03-14`.")) from None
    rows.update(
        db, "tastings", past.tasting_id, title=tastings.tidy_title(title), held_at=time_zones.noon(day)
    )


def rename(
    db: Connection, manager: Member, audience: Audience, flight_id: int, glass: int, typed: str
) -> None:
    """Name the drink in a glass. If that changes a result that was fitted already, it gets a revision."""
    flight = flights.get(db, manager.server_id, _imported(db, manager, audience, flight_id).id)
    sample = samples.get(db, flight, glass)
    # A sheet's name can be longer than the form takes, and is then shown cut short.
    if limits.one_line(typed) == (sample.name or "")[: limits.NAME].strip():
        return
    name = limits.tidy(typed, limits.NAME)
    with refilling.changing(db, flight, [glass], [name or ""]):
        naming.rename(db, flight, NOBODY, {glass: name or ""}, in_form=samples.of_tasting(db, flight))
        item_id = items.find_or_add(db, flight.server_id, name) if name else None
        rows.update(db, "bottles", samples.bottle_in(db, samples.get(db, flight, glass)), item_id=item_id)
