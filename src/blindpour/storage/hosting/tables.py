"""A tasting as anyone may see it before the reveal: who has done how much, and never what."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.hosting import closing
from blindpour.storage.reveal import results
from blindpour.storage.scoring import guesses
from blindpour.storage.tasting import bottles, samples, seats, tasters, tastings
from blindpour.storage.tasting.seats import Seat
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting


class Table(Struct, frozen=True):
    tasting: Tasting
    host: str | None
    pourer: str | None
    bagger: str | None
    glasses: list[int]
    voided: list[int]
    unnamed: list[int]
    seats: list[Seat]
    lineup: list[str]
    waiting_bottles: int
    any_scored: bool
    any_priced: bool

    @property
    def tasters(self) -> list[Seat]:
        """A guest was added in order to score, so they are awaited from the start."""
        return [seat for seat in self.seats if seat.done or seat.sponsor_user_id]

    @property
    def unfinished(self) -> list[Seat]:
        return [seat for seat in self.tasters if seat.done < len(self.glasses) and not seat.excluded]


class HostView(Struct, frozen=True):
    table: Table
    is_host: bool  # rather than a co-host or a server manager
    is_manager: bool
    can_reopen: bool
    can_cancel: bool
    fell_back: bool
    cancelled_before: Tasting | None


def load(db: Connection, server_id: int, tasting_id: int) -> Table:
    tasting = tastings.get(db, server_id, tasting_id)
    flight = samples.of(db, tasting).values()
    people = (tasting.host_id, tasting.pourer_id, tasting.bagger_id)
    names = dict(db.execute("SELECT id, name FROM tasters WHERE id IN (?, ?, ?)", people).fetchall())
    return Table(
        tasting,
        host=names.get(tasting.host_id),
        pourer=names.get(tasting.pourer_id),
        bagger=names.get(tasting.bagger_id),
        glasses=[sample.glass for sample in flight if not sample.voided],
        voided=[sample.glass for sample in flight if sample.voided],
        unnamed=[sample.glass for sample in flight if not sample.voided and not sample.name],
        seats=seats.of(db, tasting),
        lineup=guesses.lineup(db, tasting),
        waiting_bottles=len(bottles.waiting(db, tasting)),
        any_priced=any(sample.price for sample in flight),
        any_scored=samples.any_scored(db, tasting),
    )


def load_for_host(db: Connection, host: Member, tasting_id: int) -> HostView:
    tasting = tastings.hosted(db, host, tasting_id)
    result = results.latest(db, tasting).result if tasting.state == "revealed" else None
    return HostView(
        load(db, host.server_id, tasting_id),
        is_host=tasting.host_id is not None and tasters.find(db, host) == tasting.host_id,
        is_manager=host.is_manager,
        can_reopen=closing.can_reopen(db, host, tasting),
        can_cancel=closing.can_cancel(db, tasting),
        fell_back=result is not None and result.model is None,
        cancelled_before=closing.cancelled_before(db, host, tasting),
    )
