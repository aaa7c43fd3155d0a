"""Who is at one tasting's table, and in what role."""

import random
from collections import Counter
from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.tasting import samples, tasters, tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting


class Seat(Struct, frozen=True):
    id: int
    taster_id: int
    name: str
    user_id: int | None
    sponsor_user_id: int | None
    sponsor: str | None
    twin_consent: bool
    alias: int | None
    cohost: bool
    excluded: bool
    knew_order: bool
    knows_some: bool
    done: int  # glasses scored or skipped
    bottles: int

    @property
    def phone_user_id(self) -> int | None:
        return self.user_id or self.sponsor_user_id

    def public_name(self, tasting: Tasting) -> str:
        """What stands beside their scores."""
        return f"Taster {self.alias}" if tasting.anonymous else self.name


def of(db: Connection, tasting: Tasting) -> list[Seat]:
    query = """
        SELECT seats.*, tasters.name, tasters.user_id, tasters.twin_consent,
            sponsors.user_id AS sponsor_user_id, sponsors.name AS sponsor,
            knows_bags AND knows_pours AS knew_order,
            (SELECT count(*) FROM scores JOIN samples ON samples.id = sample_id
             WHERE seat_id = seats.id AND NOT voided AND (score IS NOT NULL OR skipped)) AS done,
            (SELECT count(*) FROM bottles WHERE seat_id = seats.id) AS bottles
        FROM seats JOIN tasters ON tasters.id = taster_id
        LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
        WHERE tasting_id = ? ORDER BY seats.id"""
    return _told_apart(rows.select(db, Seat, query, tasting.id))


def _told_apart(seats: list[Seat]) -> list[Seat]:
    """Give namesakes different names: a guest by their sponsor, and others by the order they came in."""
    namesakes = Counter(seat.name.casefold() for seat in seats)
    given: Counter[str] = Counter()
    found = []
    for seat in seats:
        name = seat.name
        if seat.sponsor_user_id and namesakes[name.casefold()] > 1:
            name = f"{name} ({seat.sponsor}'s guest)"
        given[name.casefold()] += 1
        if (number := given[name.casefold()]) > 1:
            name = f"{name} ({number})"
        found.append(seat if name == seat.name else structs.replace(seat, name=name))
    return found


def take(db: Connection, tasting: Tasting, taster_id: int) -> int:
    """The id of this taster's seat. There is no joining step: the first thing they do seats them."""
    query = "SELECT id FROM seats WHERE tasting_id = ? AND taster_id = ?"
    if seat := db.execute(query, (tasting.id, taster_id)).fetchone():
        return int(seat["id"])
    # A host who only hosts takes nobody's place.
    query = "SELECT count(*) FROM seats WHERE tasting_id = ? AND taster_id IS NOT ?"
    (seated,) = db.execute(query, (tasting.id, tasting.host_id)).fetchone()
    if seated >= limits.TASTERS and taster_id != tasting.host_id:
        raise Refusal(f"This table is full: a tasting has room for {limits.TASTERS} tasters.")
    query = "INSERT INTO seats (tasting_id, taster_id) VALUES (?, ?) RETURNING id"
    return int(db.execute(query, (tasting.id, taster_id)).fetchone()["id"])


def give_aliases(db: Connection, tasting: Tasting) -> None:
    """Number the tasters for the result. A number, once given, stays."""
    seats = of(db, tasting)
    newcomers = [seat for seat in seats if seat.alias is None and seat.done]
    if tasting.anonymous:
        random.SystemRandom().shuffle(newcomers)
    for alias, seat in enumerate(newcomers, start=max((seat.alias or 0 for seat in seats), default=0) + 1):
        rows.update(db, "seats", seat.id, alias=alias)


def mark_knowers(db: Connection, tasting: Tasting) -> None:
    """Record who has typed names. All but one of them tell the whole order."""
    counted = [sample for sample in samples.of(db, tasting).values() if not sample.voided]
    authors = Counter(
        sample.authors["name"] for sample in counted if sample.name and "name" in sample.authors
    )
    for taster_id, named in authors.items():
        knows = "knows_bags = 1, knows_pours = 1" if named >= len(counted) - 1 else "knows_some = 1"
        db.execute(
            f"UPDATE seats SET {knows} WHERE tasting_id = ? AND taster_id = ?", (tasting.id, taster_id)
        )


def _appointed_by(db: Connection, member: Member, tasting_id: int) -> Tasting:
    tasting = tastings.hosted(db, member, tasting_id)
    if not member.is_manager and tasters.find(db, member) != tasting.host_id:
        raise Refusal("Only the host or a server manager can choose co-hosts.")
    return tasting


def set_cohosts(db: Connection, host: Member, tasting_id: int, cohosts: list[Member]) -> None:
    tasting = _appointed_by(db, host, tasting_id)
    db.execute("UPDATE seats SET cohost = 0 WHERE tasting_id = ?", (tasting.id,))
    for cohost in cohosts:
        rows.update(db, "seats", take(db, tasting, tasters.enrol(db, cohost)), cohost=True)


def take_over(db: Connection, manager: Member, tasting_id: int) -> None:
    """The former host stays on as a co-host, in case they come back."""
    tasting = tastings.get(db, manager.server_id, tasting_id)
    if not manager.is_manager:
        raise Refusal("Only a server manager can take over a tasting.")
    manager_id = tasters.enrol(db, manager)
    if tasting.host_id and tasting.host_id != manager_id:
        rows.update(db, "seats", take(db, tasting, tasting.host_id), cohost=True)
    tastings.change(db, tasting, host_id=manager_id)
