"""Who may see, add and remove which bottle's photo. A photo is as secret as its bottle's name."""

import hashlib
import io
import secrets
import zipfile
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import photo_file, rows
from blindpour.storage.reveal import results
from blindpour.storage.tasting import bottles, bringers, flights, samples, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


class Pictured(Struct, frozen=True):
    """A bottle whose photo is this member's to change."""

    bottle_id: int
    name: str
    glass: int | None  # if they know one
    photo: str | None

    @property
    def handle(self) -> int:
        """What stands for it in a button. It changes with the name, which may be another drink's."""
        return int.from_bytes(hashlib.sha256(f"{self.bottle_id}:{self.name}".encode()).digest()[:6])


def load(db: Connection, member: Member, flight_id: int) -> dict[int, Pictured]:
    """By handle: bottles that the member brought or named, and revealed ones that they entered or host."""
    flight, taster_id = flights.get(db, member.server_id, flight_id), tasters.find(db, member)
    is_host = flights.may_host(db, member, flight)
    found: dict[int, Pictured] = {}
    for home in flights.of_tasting(db, flight.tasting_id):
        entered = {glass for bringer, glass in bringers.credited(db, home) if bringer == taster_id}
        for glass, sample in samples.by_glass(db, home).items():
            is_open = samples.is_public(home, sample) and (is_host or glass in entered)
            if sample.name and sample.bottle_id and (is_open or sample.is_typed_by(taster_id)):
                found.setdefault(
                    sample.bottle_id, Pictured(sample.bottle_id, sample.name, glass, sample.photo)
                )
    for bottle in bottles.brought(db, flight):
        if bottle.listed_by == taster_id:
            found.setdefault(bottle.id, Pictured(bottle.id, bottle.name or "", None, bottle.photo))
    return {one.handle: one for one in found.values()}


def keys(db: Connection, member: Member, flight_id: int) -> set[str]:
    """The keys of the photos that `load` finds."""
    return {one.photo for one in load(db, member, flight_id).values() if one.photo}


def get(db: Connection, member: Member, flight_id: int, handle: int) -> Pictured:
    if pictured := load(db, member, flight_id).get(handle):
        return pictured
    raise Unchanged(_("That bottle has changed or is not yours."))


def require_room(db: Connection, member: Member, flight_id: int, handle: int) -> None:
    """Refuse unless the member may give this bottle a photo, and the server can keep it."""
    query = (
        """SELECT count(photo) FROM tastings JOIN bottles ON tasting_id = tastings.id WHERE server_id = ?"""
    )
    is_new = not get(db, member, flight_id, handle).photo
    if is_new and db.execute(query, (member.server_id,)).fetchone()[0] >= limits.PHOTOS:
        raise Unchanged(
            _(
                "This server keeps {most} photos at most. A manager can make room by removing some, "
                "or by deleting an old tasting.",
                most=grouped(limits.PHOTOS),
            )
        )


def set_photo(db: Connection, member: Member, flight_id: int, handle: int, jpeg: bytes) -> None:
    require_room(db, member, flight_id, handle)
    bottle_id = get(db, member, flight_id, handle).bottle_id
    photo_file.add(db, key := secrets.token_hex(8), jpeg)
    _change(db, flights.get(db, member.server_id, flight_id), bottle_id, key, tasters.enrol(db, member))


def remove_photo(db: Connection, member: Member, flight_id: int, handle: int) -> None:
    if (bottle := get(db, member, flight_id, handle)).photo:
        _change(db, flights.get(db, member.server_id, flight_id), bottle.bottle_id, None, None)


def _change(db: Connection, flight: Flight, bottle_id: int, key: str | None, added_by: int | None) -> None:
    rows.update(db, "bottles", bottle_id, photo=key, photo_by=added_by)
    homes = {one.flight_id for one in samples.of_tasting(db, flight).values() if one.bottle_id == bottle_id}
    for home in flights.of_tasting(db, flight.tasting_id):
        if home.id in homes and home.revision:
            results.mark_unposted(db, home)


def added_by(db: Connection, member: Member) -> list[str]:
    """The keys of the photos that the member has added in this server."""
    query = "SELECT photo FROM bottles WHERE photo_by = ? ORDER BY tasting_id, photo"
    return [key for (key,) in db.execute(query, (tasters.find(db, member),))]


def as_zip(db: Connection, member: Member, start: int, count: int) -> tuple[bytes, bool]:
    """Some of the member's photos for their copy of their data, and whether more follow."""
    own, archive = added_by(db, member), io.BytesIO()
    if start >= len(own):
        raise Refusal(_("There are no more photos of yours here."))
    with zipfile.ZipFile(archive, "w") as files:
        for number, key in enumerate(own[start : start + count], start + 1):
            files.writestr(f"photo-{number}.jpg", photo_file.read(db, key) or b"")
    return archive.getvalue(), len(own) > start + count
